// Values that one step of a scenario keeps for the later ones.
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { isName } from '../../driver/stored/show.ts';
import { namesOf, type Scope } from './names.ts';
import { Parser } from './parser.ts';
import { node } from './term.ts';
import { RAW } from './types.ts';

/** The value, and the scope in which `name` stands for it. */
export function parseRemembered(name: string, text: string, scope: Scope): [Expression, Scope] {
  const names = namesOf(scope);
  const parser = new Parser(text, names);
  if (!isName(name)) parser.fail(`${JSON.stringify(name)} cannot be a name. Use one word, such as firstScore.`);
  if (names.dataOf(names.stage).has(name) || names.sprites.has(name))
    parser.fail(`The game has the name ${name} too. Remember this under another, such as ${name}Then.`);
  const found = parser.term(parser.root);
  const value = parser.primitive(parser.root, found);
  const known = value.op === 'listText' ? { kind: 'value' as const, type: RAW } : found;
  const remembered = new Map(scope.remembered).set(name, { ...known, expression: node('remembered', literal(name)) });
  return [value, Object.assign(Object.create(scope) as Scope, { remembered })];
}
