// CSS values that a browser knows and resvg does not, in the words of SVG 1.1.
import { pixels, type Box } from '../project/media/svg.ts';
import { cssLibraries } from './native.ts';

/** A call with no other call inside it. */
const CALL = /\b(var|light-dark|color-mix|color|rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\(([^()]*)\)/gi;
const MAX_NESTING = 12;
const MAX_LENGTH = 10_000;

function mixed([space = '', ...parts]: string[]): string | undefined {
  const { formatHex8, mixColors, parseColor } = cssLibraries();
  const [one, other] = parts.map((part) => ({
    color: parseColor(part.replace(/[\d.]+%/, '').trim()),
    share: parseFloat(/[\d.]+%/.exec(part)?.[0] ?? '') / 100,
  }));
  if (!one?.color || !other?.color) return undefined;
  const share = [other.share / (one.share + other.share), other.share, 1 - one.share, 0.5].find(Number.isFinite)!;
  const mode = (['oklab', 'oklch', 'lab', 'lch', 'hsl', 'hwb'] as const).find((it) => space.includes(it)) ?? 'rgb';
  return formatHex8(mixColors([one.color, other.color], mode)(share));
}

/** Fills in variables, and writes each colour as `rgb()` or `rgba()`. Empty if a variable has no value. */
export function plainValue(value: string, variables: Record<string, string>): string {
  const { formatHex8, formatRgb, parseColor } = cssLibraries();
  if (!value.includes('(')) return value.replace(/^rebeccapurple$/i, '#639');
  let isUnset = false;
  const evaluate = (call: string, name: string, inside: string) => {
    const [first = '', ...rest] = inside.split(',').map((part) => part.trim());
    if (name === 'light-dark') return first;
    if (name === 'color-mix') return mixed([first, ...rest]) ?? call;
    if (name !== 'var') return formatHex8(parseColor(call.toLowerCase())) ?? call;
    isUnset ||= !(first in variables) && !rest.length;
    return variables[first] ?? rest.join();
  };
  for (let depth = 0; depth < MAX_NESTING && value.length < MAX_LENGTH; depth++) value = value.replace(CALL, evaluate);
  return isUnset ? '' : value.replace(/(?<!url\(["']?)#[\da-f]{8}\b/g, (hex) => formatRgb(hex)!);
}

const DEGREES = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };

function degrees(angle: string): number {
  const unit = /[a-z]+$/.exec(angle)?.[0] ?? 'deg';
  return parseFloat(angle) * (DEGREES[unit as keyof typeof DEGREES] ?? NaN);
}

const along = (length: string, whole: number) =>
  length.endsWith('%') ? (parseFloat(length) * whole) / 100 : pixels(length);

function plainStep(name: string, [a = '0', b, ...rest]: string[], { width, height }: Box): string {
  const steps: Record<string, string> = {
    matrix: `matrix(${[a, b, ...rest].join(' ')})`,
    translate: `translate(${along(a, width)} ${along(b ?? '0', height)})`,
    translatex: `translate(${along(a, width)} 0)`,
    translatey: `translate(0 ${along(a, height)})`,
    scale: `scale(${along(a, 1)} ${along(b ?? a, 1)})`,
    scalex: `scale(${along(a, 1)} 1)`,
    scaley: `scale(1 ${along(a, 1)})`,
    rotate: `rotate(${degrees(a)})`,
    skew: `matrix(1 ${[b ?? '0', a].map((it) => Math.tan(degrees(it) / DEGREES.rad)).join(' ')} 1 0 0)`,
    skewx: `skewX(${degrees(a)})`,
    skewy: `skewY(${degrees(a)})`,
  };
  return steps[name.toLowerCase().replace(/3d$|(?<=rotate)z$/, '')] ?? '';
}

/** A CSS transform as the attribute writes it. Percentages are of `box`. */
export const plainTransform = (value: string, box: Box): string =>
  [...value.matchAll(/(\w+)\(([^)]*)\)/g)]
    .map(([, name, inside]) => plainStep(name!, inside!.trim().split(/[\s,]+/), box))
    .filter((step) => step && !step.includes('NaN'))
    .join(' ');

const KEYWORDS: Record<string, string> = { left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' };

/** The same transform about a `transform-origin` in `box`. */
export function about(transform: string, origin: string, box: Box): string {
  const words = [...origin.trim().split(/\s+/), 'center'].slice(0, 2);
  if (/top|bottom/.test(words[0]!) || /left|right/.test(words[1]!)) words.reverse();
  const [across, down] = words.map((word) => KEYWORDS[word] ?? word) as [string, string];
  const [x, y] = [box.x + along(across, box.width), box.y + along(down, box.height)];
  return x || y ? `translate(${x} ${y}) ${transform} translate(${-x} ${-y})` : transform;
}

const FONT = /^((?:[a-z-]+\s+|\d00\s+)*)([\d.]+(?:[a-z]+|%))(?:\s*\/\s*\S+)?\s*(.+)$/i;

/** The properties that the short form `font` sets. */
export function fontParts(font: string): Record<string, string> {
  const [, words = '', size, family] = FONT.exec(font) ?? [];
  if (!size) return {};
  return {
    'font-style': /italic|oblique/.exec(words)?.[0] ?? 'normal',
    'font-weight': /bold(er)?|lighter|\d00/.exec(words)?.[0] ?? 'normal',
    'font-size': size,
    'font-family': family!,
  };
}
