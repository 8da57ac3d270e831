import { z } from 'zod';
import type { Expression } from '../../driver/conditions/expression.ts';
import { PARTS, SETTERS, type Setting } from '../../driver/conditions/setup.ts';
import { OBJECT } from '../../pages/kinds.ts';
import type { Value } from '../../project/model.ts';
import { isState } from '../source.ts';
import { namesOf, type Scope } from './names.ts';
import { Parser } from './parser.ts';
import { typeOf, UNKNOWN } from './types.ts';

/** Names with their values. Not zod's record, which would drop a variable named `__proto__`. */
export const setupSchema = z
  .unknown()
  .refine(
    (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
    'expected names with their values',
  )
  .meta({ type: 'object' }) as z.ZodType<Record<string, unknown>, Record<string, unknown>>;

const isValue = (value: unknown): value is Value =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

function settingOf(text: string, value: unknown, scope: Scope): Setting {
  const names = namesOf(scope);
  const parser: Parser = new Parser(text, names);
  if (scope.dialect) return scope.dialect.setting(parser, parser.term(parser.root), value);
  if (text === 'broadcast') return { broadcast: parser.choice(String(value), 'message', names.messages) };
  const found = parser.term(parser.root);
  const { kind, expression, choices } = found;
  const place = { ...expression, source: text };
  const refuse = (wanted: string) => parser.fail(`It cannot be set to ${JSON.stringify(value)}. Give ${wanted}.`);
  const { stored } = place;
  // What the condition itself has made, such as a slice, is no part of the game.
  const isPart = PARTS.includes(place.op) && [...PARTS, 'read', 'item', 'method', 'chain'].includes(place.args[0]!.op);
  if (!isPart && !Object.hasOwn(SETTERS, place.op)) {
    parser.fail(
      "A setup sets variables and lists, their items and fields, the backdrop, and a sprite's x, y, direction, size, visible and costume.",
    );
  }
  let root: Expression = place;
  while (!root.stored && root.args[0]) root = root.args[0];
  if (root.stored && !isState(root.stored))
    parser.fail(
      `${root.text ?? text} is a constant that no script changes, so a setup cannot either. Change the page.`,
    );
  if (stored?.isConst && !(stored.type.kinds & OBJECT)) parser.fail(`${text} is a constant. Declare it with let.`);
  if (isPart && typeOf(found).isRaw && typeOf(found) !== UNKNOWN)
    return isValue(value) ? { place, value } : refuse('one value');
  // The run checks these against what the game keeps there.
  if (stored || isPart || found.type === UNKNOWN) return { place, value };
  if (kind === 'list')
    return Array.isArray(value) && value.every(isValue) ? { place, value } : refuse('a list of values');
  if (!isValue(value)) return refuse('one value');
  if (choices) return { place, value: parser.choice(String(value), choices.noun, choices.names) };
  const type = kind === 'boolean' ? 'boolean' : 'number';
  return place.op === 'read' || typeof value === type ? { place, value } : refuse(`a ${type}`);
}

/** From `{ "score": 4, "Basket.x": 100, "items": [1, 2], "broadcast": "start" }`. */
export const parseSetup = (setup: Record<string, unknown>, scope: Scope): Setting[] =>
  Object.entries(setup).map(([text, value]) => settingOf(text, value, scope));
