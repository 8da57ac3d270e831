import { expect, it } from 'vitest';
import { domKey, scratchKey } from '../../src/blocks/keys.ts';

it.each([
  ['right arrow', 'right arrow', 'ArrowRight'],
  ['ArrowRight', 'right arrow', 'ArrowRight'],
  ['Up', 'up arrow', 'ArrowUp'],
  [' ', 'space', ' '],
  ['Space', 'space', ' '],
  ['PageDown', 'page down', 'PageDown'],
  ['A', 'a', 'a'],
  ['KeyW', 'w', 'w'],
  ['Digit1', '1', '1'],
  ['?', '?', '?'],
])('knows "%s" as "%s" in Scratch and "%s" in the DOM', (name, scratch, dom) => {
  expect([scratchKey(name), domKey(name)]).toEqual([scratch, dom]);
});

it.each(['', 'any', 'rigth arrow', 'F1', 'Key1', 'constructor'])('knows no key "%s"', (name) => {
  expect([scratchKey(name), domKey(name)]).toEqual([undefined, undefined]);
});
