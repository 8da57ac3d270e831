import { literal } from '../../driver/conditions/expression.ts';
import type { Reaction } from '../../driver/conditions/reactions.ts';
import {
  checkFields,
  failAt,
  FIELDS,
  frameOf,
  keyOf,
  KINDS,
  wheelOrSliderOf,
  type Fail,
  type Fields,
} from '../../runner/input.ts';
import { parseCondition, parseValue } from './index.ts';
import type { Scope } from './names.ts';

const OWN_FIELDS = ['while', 'when', 'once', 'answerWith'];
const FORMS =
  'Write {key, while}, {key, when}, {x, y, while}, {x, y, click: true, when}, {answer, when}, {answerWith}, {wheel, when} or {slider, value, when}.';

/** Whether an event looks at the game. One with no time can mean nothing else, so a misspelt `while` is caught here. */
export function reacts(event: unknown): event is Fields {
  const fields = Object(event) as Fields;
  const isTimed = 'frame' in fields || 'atSeconds' in fields;
  const hasStrangeField =
    !isTimed &&
    !Array.isArray(event) &&
    typeof event === 'object' &&
    Object.keys(fields).some((name) => !FIELDS.includes(name));
  return (
    hasStrangeField ||
    OWN_FIELDS.some((name) => name in fields) ||
    typeof fields.x === 'string' ||
    typeof fields.y === 'string'
  );
}

export function parseReaction(
  fields: Fields,
  number: number,
  frames: number,
  frameRate: number,
  scope: Scope,
): Reaction {
  const fail: Fail = failAt(number);
  checkFields(fields, [...FIELDS, ...OWN_FIELDS], fail);
  const given = (...names: string[]) => names.filter((name) => fields[name] !== undefined);
  const textOf = (name: string) => {
    const value = fields[name];
    return /^(string|number|boolean)$/.test(typeof value)
      ? String(value)
      : fail(`needs text or a number as its ${name}.`);
  };
  const flag = (name: string) =>
    (fields[name] ?? true) === true ? name in fields : fail(`has ${name}, which here can only be true.`);

  const [trigger, rival] = given('while', 'when', 'frame', 'atSeconds');
  if (rival) fail(`has both ${trigger} and ${rival}. Keep one. A condition can ask about frame or time.`);
  const isTimed = trigger === 'frame' || trigger === 'atSeconds';
  const frame = isTimed ? frameOf(fields, frames, frameRate, fail) : undefined;
  if (frame === frames) fail(`is at frame ${frame}, after this call's last. Play more frames.`);
  const [click, isDown] = [flag('click'), flag('isDown')];
  if (isDown && trigger !== 'while') fail('has isDown, which holds. Give it a while, or write click: true.');
  const condition = trigger && !isTimed ? parseCondition(textOf(trigger), scope) : literal(true);
  const common = { number, condition, ...(isTimed && { frame }), ...(flag('once') && { once: true }) };

  switch (given('key', 'x', 'y', 'answer', 'answerWith', 'wheel', 'slider', 'value').join()) {
    case 'key':
      if (!trigger) fail(`has no while or when. ${FORMS}`);
      return { ...common, key: (scope.dialect?.keyOf ?? keyOf)(fields.key, fail), taps: click || trigger !== 'while' };
    case 'x,y':
      return {
        ...common,
        x: parseValue(textOf('x'), scope),
        y: parseValue(textOf('y'), scope),
        press: click || isDown,
        taps: click,
      };
    case 'answer':
      return { ...common, answer: literal(textOf('answer')) };
    case 'answerWith':
      return { ...common, answer: parseValue(textOf('answerWith'), scope) };
    case 'wheel':
    case 'slider,value':
      if (!trigger) fail(`has no while or when. ${FORMS}`);
      return { ...common, event: wheelOrSliderOf(fields, fail), taps: trigger !== 'while' };
    default:
      return fail(`must be one of ${KINDS}. ${FORMS}`);
  }
}
