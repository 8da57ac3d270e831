import { GandiError } from '../base/errors.ts';
import { suggest } from '../base/nearest.ts';
import { domKey, SCRATCH_KEYS, TURBOWARP_KEYS } from '../blocks/keys.ts';
import { type InputEvent, type SliderEvent, type Untimed, type WheelEvent } from '../driver/recipe.ts';

export const FIELDS = ['frame', 'atSeconds', 'key', 'x', 'y', 'isDown', 'click', 'answer', 'wheel', 'slider', 'value'];
export const KINDS = 'a key, a mouse position, an answer, a turn of the wheel or a move of a slider';
const FORMS =
  'Write {frame, key, isDown}, {frame, x, y, isDown}, {frame, x, y, click: true}, {frame, answer}, {frame, wheel} or {frame, slider, value}.';

export type Fields = Record<string, unknown>;
export type Fail = (cause: string) => never;

const show = (value: unknown) => JSON.stringify(value) ?? 'nothing';
const isNumber = (value: unknown): value is number => Number.isFinite(value);

export const failAt =
  (number: number): Fail =>
  (cause) => {
    throw new GandiError('E_INPUT', `Input event ${number} ${cause}`, { event: number });
  };

export function checkFields(fields: object, known: string[], fail: Fail): void {
  const unknown = Object.keys(fields).find((name) => !known.includes(name));
  if (unknown !== undefined) fail(`has the unknown field ${show(unknown)}. ${suggest(unknown, known)}`);
}

export function keyOf(key: unknown, fail: Fail): string {
  const typed = typeof key === 'string' ? key : show(key);
  return (
    domKey(typed) || fail(`has the unknown key ${show(key)}. ${suggest(typed, [...SCRATCH_KEYS, ...TURBOWARP_KEYS])}`)
  );
}

export function frameOf({ frame, atSeconds }: Fields, frames: number, frameRate: number, fail: Fail): number {
  if (frame !== undefined && atSeconds !== undefined) fail('has both frame and atSeconds. Keep one.');
  if (atSeconds !== undefined && !(isNumber(atSeconds) && atSeconds >= 0))
    fail(`has atSeconds ${show(atSeconds)}. Give a number from 0.`);
  if (frame === undefined && atSeconds === undefined && frames > 0)
    fail('has no time. Give frame or atSeconds, or a condition such as when: "asking()".');
  const at = isNumber(atSeconds) ? Math.round(atSeconds * frameRate) : (frame ?? 0);
  if (!isNumber(at) || !Number.isInteger(at)) fail(`has frame ${show(at)}. Give a whole number.`);
  // The very end counts, so that a key can be held for a whole run and then let go.
  if (at < 0 || at > frames)
    fail(`is at frame ${at}, outside this call's ${frames} frames. Frames count from 0 in each call.`);
  return at;
}

export function wheelOrSliderOf(fields: Fields, fail: Fail): Untimed<WheelEvent | SliderEvent> {
  const { wheel, slider, value } = fields;
  if (fields.click || fields.isDown !== undefined)
    fail('has isDown or click, which are for a key or the mouse button.');
  if (wheel === 'up' || wheel === 'down') return { wheel };
  if (wheel !== undefined) fail(`has wheel ${show(wheel)}. Give "up" or "down".`);
  if (typeof slider !== 'string') fail(`has slider ${show(slider)}. Give its label, such as "speed" or "Cat: speed".`);
  return isNumber(value) ? { slider, value } : fail(`has value ${show(value)}. Give a number.`);
}

function eventsOf(fields: Fields, frame: number, fail: Fail, nameOf: typeof keyOf): InputEvent[] {
  const { key, x, y, answer, wheel, isDown, click } = fields;
  const slider = fields.slider ?? fields.value;
  const kinds = [key, x ?? y, answer, wheel, slider].filter((part) => part !== undefined).length;
  if (kinds !== 1) fail(`must be one of ${KINDS}. ${FORMS}`);
  if (wheel !== undefined || slider !== undefined) return [{ frame, ...wheelOrSliderOf(fields, fail) }];
  if (isDown !== undefined && typeof isDown !== 'boolean') fail(`has isDown ${show(isDown)}. Give true or false.`);
  if (click !== undefined && typeof click !== 'boolean') fail(`has click ${show(click)}. Give true or false.`);
  if (click && isDown !== undefined) fail('has both click and isDown. Keep one.');
  const pressAndRelease = (what: { key: string } | { x: number; y: number }) => [
    { frame, ...what, isDown: true },
    { frame: frame + 1, ...what, isDown: false },
  ];

  if (answer !== undefined) {
    if (typeof answer !== 'string' && !isNumber(answer)) fail(`has answer ${show(answer)}. Give text or a number.`);
    if (click || isDown !== undefined) fail(`is an answer, which takes no isDown or click. ${FORMS}`);
    return [{ frame, answer: String(answer) }];
  }
  if (key !== undefined) {
    const name = nameOf(key, fail);
    return click ? pressAndRelease({ key: name }) : [{ frame, key: name, isDown: isDown ?? true }];
  }
  if (!isNumber(x) || !isNumber(y)) fail(`has x ${show(x)} and y ${show(y)}. Give both as numbers.`);
  return click ? pressAndRelease({ x, y }) : [{ frame, x, y, ...(isDown !== undefined && { isDown }) }];
}

/** What an event settles for its frame, as pairs of a subject and its value. */
function claimsOf(event: InputEvent): [subject: string, value: unknown][] {
  if ('key' in event) return [[`whether the key ${show(event.key)} is down`, event.isDown]];
  if ('answer' in event) return [['the answer', event.answer]];
  if ('wheel' in event) return [['which way the wheel turns', event.wheel]];
  if ('slider' in event) return [[`the slider ${show(event.slider)}`, event.value]];
  const place: [string, unknown] = ['where the mouse is', `${event.x},${event.y}`];
  return event.isDown === undefined ? [place] : [place, ['whether the mouse is down', event.isDown]];
}

/** Checks events as a user writes them, and gives them as a recipe holds them, in order of time. */
export function scheduleInput(
  events: unknown,
  frames: number,
  frameRate: number,
  isLeftOut?: (event: unknown) => boolean,
  nameOf = keyOf,
): InputEvent[] {
  if (events === undefined) return [];
  if (!Array.isArray(events)) throw new GandiError('E_INPUT', `The input must be a list of events. ${FORMS}`);
  const claims = new Map<string, { value: unknown; number: number }>();
  const scheduled = events.flatMap((fields: unknown, index) => {
    const number = index + 1;
    const fail: Fail = failAt(number);
    if (isLeftOut?.(fields)) return [];
    if (typeof fields !== 'object' || !fields || Array.isArray(fields)) fail(`is ${show(fields)}. ${FORMS}`);
    checkFields(fields, FIELDS, fail);
    const frame = frameOf(fields as Fields, frames, frameRate, fail);
    const made = eventsOf(fields as Fields, frame, fail, nameOf);
    if (frames > 0 && frame === frames && !made.every((event) => 'isDown' in event && !event.isDown))
      fail(`is at frame ${frame}, but the last of this call's frames is ${frames - 1}. Play more frames.`);
    for (const event of made) {
      for (const [subject, value] of claimsOf(event)) {
        const earlier = claims.get(`${event.frame} ${subject}`);
        if (earlier && earlier.value !== value)
          fail(
            `and event ${earlier.number} disagree on ${subject} at frame ${event.frame}. Move one to a later frame.`,
          );
        claims.set(`${event.frame} ${subject}`, { value, number });
      }
    }
    return made;
  });
  // With no frames to spread over, a click's two halves follow one another at once.
  return scheduled
    .sort((a, b) => a.frame - b.frame)
    .map((event) => (event.frame > frames ? { ...event, frame: frames } : event));
}
