// Godot's input. Conditions, scenarios and exploring know only keys, the mouse, answers and sliders. So an action or a
// button travels as a key such as "action:jump", typed text as an answer, and a joypad's axis as a slider.
import { suggest } from '../../base/nearest.ts';
import { domKey, SCRATCH_KEYS, scratchKey, TURBOWARP_KEYS } from '../../blocks/keys.ts';
import type { InputEvent } from '../../driver/recipe.ts';
import { checkFields, type Fail, type Fields } from '../../runner/input.ts';

/** In the order of Godot's JoyButton, JoyAxis and MouseButton. */
const JOYPAD =
  'a b x y back guide start left_stick right_stick left_shoulder right_shoulder dpad_up dpad_down dpad_left dpad_right'.split(
    ' ',
  );
const AXES = ['left_x', 'left_y', 'right_x', 'right_y', 'trigger_left', 'trigger_right'];
const MOUSE = ['left', 'right', 'middle', 'wheel_up', 'wheel_down'];

/** Those that Scratch does not have. */
const MORE_KEYS = ['tab', 'alt', 'meta', ...Array.from({ length: 12 }, (_, at) => `f${at + 1}`)];
const BUILT_IN = 'accept select cancel focus_next focus_prev left right up down page_up page_down home end'.split(' ');

const SIGNS =
  " Space|'Apostrophe|,Comma|-Minus|.Period|/Slash|;Semicolon|=Equal|[BracketLeft|\\BackSlash|]BracketRight|`QuoteLeft|+Plus|*Asterisk";
const GODOT_NAMES = new Map(SIGNS.split('|').map((it) => [it[0]!, it.slice(1)]));

const KINDS = ['key', 'action', 'joypad', 'mouse', 'x', 'text', 'axis', 'wheel'];
const FIELDS = [...KINDS, 'y', 'value', 'isDown', 'click', 'frame', 'atSeconds', 'while', 'when', 'once'];
const FORMS =
  'Write {frame, key}, {frame, action}, {frame, x, y, click: true}, {frame, mouse}, {frame, wheel}, {frame, text}, {frame, joypad} or {frame, axis, value}.';

function among(noun: string, name: unknown, names: string[], fail: Fail): string {
  if (typeof name === 'string' && names.includes(name)) return name;
  return fail(`has the unknown ${noun} ${JSON.stringify(name)}. ${suggest(String(name), names)}`);
}

export const withBuiltIn = (actions: string[]): string[] => [
  ...new Set([...actions, ...BUILT_IN.map((it) => `ui_${it}`)]),
];

/** Also takes the name of an action, as `hold` gives it. */
export function keyOf(key: unknown, actions: string[], fail: Fail): string {
  const typed = String(key);
  if (/^(action|joypad|mouse):./.test(typed)) return typed;
  const name = domKey(typed) ?? MORE_KEYS.find((it) => it === typed.toLowerCase());
  return (
    name ??
    `action:${among('key or action', typed, [...actions, ...SCRATCH_KEYS, ...TURBOWARP_KEYS, ...MORE_KEYS], fail)}`
  );
}

export function sharedFields(written: unknown, actions: string[], fail: Fail): Fields {
  if (typeof written !== 'object' || !written || Array.isArray(written))
    fail(`is ${JSON.stringify(written)}. ${FORMS}`);
  checkFields(written, FIELDS, fail);
  const { action, joypad, mouse, text, axis, ...rest } = written as Fields;
  if (KINDS.filter((kind) => kind in written).length !== 1) fail(`must be of one kind. ${FORMS}`);
  if (String(rest.key).includes(':') && rest.key !== ':')
    fail(`has the unknown key ${JSON.stringify(rest.key)}. ${FORMS}`);
  if (action !== undefined) return { ...rest, key: `action:${among('action', action, actions, fail)}` };
  if (joypad !== undefined) return { ...rest, key: `joypad:${among('joypad button', joypad, JOYPAD, fail)}` };
  if (mouse !== undefined) return { ...rest, key: `mouse:${among('mouse button', mouse, MOUSE.slice(0, 3), fail)}` };
  if (text !== undefined) return { ...rest, answer: text, ...(('when' in rest || 'while' in rest) && { once: true }) };
  if (axis === undefined) return rest;
  if (!(Math.abs(rest.value as number) <= 1))
    fail(`has value ${JSON.stringify(rest.value)}. Give a number from -1 to 1.`);
  return { ...rest, slider: among('axis', axis, AXES, fail) };
}

/** As a user would write it. */
export function writtenEvent(event: InputEvent): Fields {
  const { frame } = event;
  if ('answer' in event) return { frame, text: event.answer };
  if ('slider' in event) return { frame, axis: event.slider, value: event.value };
  if (!('key' in event)) return event;
  const [, kind = 'key', name = scratchKey(event.key) ?? event.key] = /^(\w+):(.+)/.exec(event.key) ?? [];
  return { frame, [kind]: name, isDown: event.isDown };
}

/** As devices.gd takes it. */
export function sentEvents(event: InputEvent): Fields[] {
  if ('wheel' in event)
    return [true, false].map((isDown) => ({ mouse: MOUSE.indexOf(`wheel_${event.wheel}`) + 1, isDown }));
  const { key, joypad, mouse, axis, ...rest } = writtenEvent(event) as Record<string, string | undefined>;
  if (joypad) return [{ ...rest, joypad: JOYPAD.indexOf(joypad) }];
  if (axis) return [{ ...rest, axis: AXES.indexOf(axis) }];
  if (mouse || 'x' in event) return [{ ...rest, mouse: MOUSE.indexOf(mouse ?? 'left') + 1 }];
  if (!key || !('key' in event)) return [rest];
  return [{ ...rest, key: GODOT_NAMES.get(event.key) ?? event.key.replace(/^Arrow/, '').replace('Control', 'Ctrl') }];
}
