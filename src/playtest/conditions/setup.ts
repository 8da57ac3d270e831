import { z } from 'zod';
import { SETTERS, type Setting } from '../../driver/conditions/setup.ts';
import type { Value } from '../../project/model.ts';
import { namesOf, type Scope } from './names.ts';
import { Parser } from './parser.ts';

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
  if (text === 'broadcast') return { broadcast: parser.choice(String(value), 'message', names.messages) };
  const { kind, expression, choices } = parser.term(parser.root);
  const place = { ...expression, source: text };
  const refuse = (wanted: string) => parser.fail(`It cannot be set to ${JSON.stringify(value)}. Give ${wanted}.`);
  if (!Object.hasOwn(SETTERS, place.op)) {
    parser.fail(
      "A setup sets variables, lists, the backdrop, and a sprite's x, y, direction, size, visible and costume.",
    );
  }
  if (kind === 'list' || (scope.isStandIn && place.op === 'read' && Array.isArray(value)))
    return Array.isArray(value) && value.every(isValue) ? { place, value } : refuse('a list of values');
  if (!isValue(value)) return refuse('one value');
  if (choices) return { place, value: parser.choice(String(value), choices.noun, choices.names) };
  const type = kind === 'boolean' ? 'boolean' : 'number';
  return place.op === 'read' || typeof value === type ? { place, value } : refuse(`a ${type}`);
}

/** From `{ "score": 4, "Basket.x": 100, "items": [1, 2], "broadcast": "start" }`. */
export const parseSetup = (setup: Record<string, unknown>, scope: Scope): Setting[] =>
  Object.entries(setup).map(([text, value]) => settingOf(text, value, scope));
