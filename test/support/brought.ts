// Pictures as programs write them. A browser shows each as the same flag: 64×32, blue, with a red top left quarter.
import { readFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';

function flagSheet(width = 64, height = 32, [x, y] = [0, 0]) {
  const sheet = createCanvas(width, height);
  const pen = sheet.getContext('2d');
  Object.assign(pen, { fillStyle: 'blue' }).fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: 'red' }).fillRect((x * width) / 2, (y * height) / 2, width / 2, height / 2);
  return sheet;
}

export const FLAG_PNG = flagSheet().encodeSync('png');

/** For each orientation from 2, the corner of the stored pixels that a viewer puts at the top left. */
const CORNERS: [number, number][] = [
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];

/** As a camera stores the flag. */
export function photo(orientation: number, width = 64, height = 32): Buffer {
  const [across, down] = orientation > 4 ? [height, width] : [width, height];
  const jpeg = flagSheet(across, down, CORNERS[orientation - 2]).encodeSync('jpeg', 100);
  const exif = `ffe10022 457869660000 4d4d002a00000008 0001 0112000300000001000${orientation}0000 00000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif.replaceAll(' ', ''), 'hex'), jpeg.subarray(2)]);
}

function bmp(): Buffer {
  const file = Buffer.alloc(54 + 64 * 32 * 3);
  file.write('BM');
  for (const [at, value] of [
    [2, file.length],
    [10, 54],
    [14, 40],
    [18, 64],
    [22, 32],
    [26, 0x180001],
  ])
    file.writeUInt32LE(value!, at);
  // Rows go up, and blue comes first.
  for (let at = 0; at < 64 * 32; at++) file[54 + 3 * at + (at % 64 < 32 && at >= 64 * 16 ? 2 : 0)] = 255;
  return file;
}

const WEBP = flagSheet().encodeSync('webp', 100);
const NAMES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
const svg = (body: string, root = 'viewBox="0 0 64 32"') => `<svg ${NAMES} ${root}>${body}</svg>`;
const field = (more = 'fill="blue"') => `<rect width="64" height="32" ${more}/>`;
const corner = (more = 'fill="red"') => `<rect width="32" height="16" ${more}/>`;
const FLAG = field() + corner();
const SMALL = '<rect width="16" height="8" fill="blue"/><rect width="8" height="4" fill="red"/>';
const HALVES = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>';

/** The file, and words of the cause that `check` gives if it is put in by hand. */
export const BROUGHT: Record<string, [content: string | Buffer, cause?: string]> = {
  'plain.svg': [svg(FLAG)],
  'icon.svg': [svg(SMALL, 'width="64" height="32" viewBox="0 0 16 8"'), 'differ from its viewBox'],
  'millimetres.svg': [
    svg(
      `<g transform="translate(-5,-5)"><g transform="translate(5,5)">${SMALL}</g></g>`,
      'width="16.9334mm" height="8.4667mm" viewBox="0 0 16 8"',
    ),
    'differ from its viewBox',
  ],
  'percentages.svg': [
    svg(
      '<rect width="100%" height="100%" fill="blue"/><rect width="50%" height="50%" fill="red"/>',
      'width="64" height="32" viewBox="0 0 16 8"',
    ),
    'differ from its viewBox',
  ],
  'symbol.svg': [
    svg(`<symbol id="s" viewBox="0 0 16 8">${SMALL}</symbol><use href="#s" width="64" height="32"/>`),
    'removes <use>',
  ],
  'no-xlink.svg': [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 32"><defs><g id="f">${FLAG}</g></defs><use xlink:href="#f"/></svg>`,
    'unbound namespace prefix',
  ],
  'image-fill.svg': [
    svg(`${field('fill="url(#p)"')}<defs><pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">
      <use xlink:href="#i" transform="scale(0.015625 0.03125)"/></pattern>
      <image id="i" width="64" height="32" xlink:href="data:image/png;base64,${FLAG_PNG.toString('base64')}"/></defs>`),
    'removes <use>',
  ],
  'embedded-webp.svg': [
    svg(`<image width="64" height="32" href="data:image/webp;base64,${WEBP.toString('base64')}"/>`),
  ],
  'shadow.svg': [
    svg(`<filter id="f" width="3"><feDropShadow dx="32" dy="0" stdDeviation="0" flood-color="blue"/></filter>
      <rect y="16" width="64" height="16" fill="blue"/>${corner('fill="red" filter="url(#f)"')}`),
    '<filter>',
  ],
  'alpha-mask.svg': [
    svg(
      `${field()}<mask id="m" style="mask-type:alpha">${corner('fill="#111"')}</mask><g mask="url(#m)">${field('fill="red"')}</g>`,
    ),
  ],
  'entities.svg': [
    `<!DOCTYPE svg [\n<!ENTITY ns_svg "http://www.w3.org/2000/svg">\n<!ENTITY st0 "fill:red">\n]>
<svg xmlns="&ns_svg;" width="64" height="32" viewBox="0 0 64 32">${field()}${corner('style="&st0;"')}</svg>`,
    'namespace is an entity',
  ],
  'ampersand.svg': [svg(`<title>Red & blue</title>${FLAG}`), '"&amp;"'],
  'no-break-space.svg': [svg(`<title>A&#160;flag</title>${FLAG}`), 'no-break space'],
  'id.svg': [
    svg(
      `<linearGradient id="body">${HALVES}</linearGradient>${field()}<rect width="64" height="16" fill="url(#body)"/>`,
    ),
    'the id "body"',
  ],
  'variables.svg': [
    svg(`<style>:root{--a:blue} .a{fill:var(--a)} rect+rect{fill:var(--b,rgb(255 0 0))!important}
      @media (prefers-color-scheme:dark){.a{fill:black}}</style>${field('class="a"')}${corner('style="fill:lime"')}`),
  ],
  'colours.svg': [svg(field('fill="hsl(240deg 100% 50%)"') + corner('fill="oklch(62.8% 0.2577 29.23)"'))],
  'diagram.svg': [
    svg(
      `<switch><foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml" style="opacity:0">Hi</p></foreignObject><g/></switch>
      ${corner('style="fill: light-dark(rgb(255, 0, 0), rgb(9, 9, 9))"')}
      <switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/><a>${field('fill="lime"')}</a></switch>`,
      'viewBox="0 0 64 32" style="background-color: blue"',
    ),
    '<foreignObject>',
  ],
  'css-transform.svg': [
    svg(`<style>#c{transform:rotate(.25turn);transform-origin:center;transform-box:fill-box}</style>${field()}
      <g transform="translate(-20)"><rect id="c" x="28" y="-8" width="16" height="32" fill="red"/></g>`),
    'CSS transform',
  ],
  'group-style.svg': [
    svg(`${field()}<g style="stroke:red;stroke-width:16"><path d="M0 8h32"/></g>`),
    'a group has from CSS',
  ],
  'arc.svg': [
    svg(`${corner()}<g transform="translate(32 16)"><path d="M0-16h32a17 17 0 0 1 0 16v16h-64V0H0z" fill="blue"/></g>`),
    'lose an arc',
  ],
  'gradient.svg': [
    svg(`<linearGradient id="g" gradientTransform="rotate(90)">${HALVES}</linearGradient>${field()}
      <path transform="translate(40 40)" d="M-40-40h32v32h-32z" fill="url(#g)"/>`),
    'gradient',
  ],
  'clip.svg': [
    svg(`<clipPath id="c"><rect x="-32" y="-16" width="32" height="16"/></clipPath>${field()}
      <g transform="translate(32 16)" clip-path="url(#c)"><rect x="-32" y="-16" width="64" height="32" fill="red"/></g>`),
    'clipping path',
  ],
  'stretched-stroke.svg': [
    svg(`${field()}<path transform="scale(1 8)" d="M0 1h32" stroke="red" stroke-width="2"/>`),
    'change a stroke',
  ],
  ...Object.fromEntries([2, 3, 4, 5, 6, 7, 8].map((turn) => [`photo${turn}.jpg`, [photo(turn)]])),
  'print.jpg': [readFileSync(new URL('cmyk.jpg', import.meta.url))],
  'web.webp': [WEBP],
  'paint.bmp': [bmp()],
};

export const broughtFiles = (folder: string) =>
  Object.fromEntries(Object.entries(BROUGHT).map(([name, [content]]) => [`${folder}/${name}`, content]));

/** Those that a project's folder takes as they are. */
export const BY_HAND = Object.keys(BROUGHT).filter((name) => /\.(svg|jpg)$/.test(name));
