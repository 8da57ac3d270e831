import { expect, test } from 'vitest';
import { gameInput } from '../../src/dsh/command.ts';

test('/game takes its options from anywhere in the line, and leaves the request as it was typed', () => {
  expect(
    gameInput(` debug --path=my-game the cat's "jump" is 5--3 --scope tests --done "it can't fly" --scope 'a b'`),
  ).toEqual({
    action: 'debug',
    words: `the cat's "jump" is 5--3`,
    scope: ['tests', 'a b'],
    done: ["it can't fly"],
    path: 'my-game',
  });
});

test('/game refuses a mistyped option, and one with no value', () => {
  expect(() => gameInput('debug it jumps twice --scop tests')).toThrow('--scop is no option');
  expect(() => gameInput('debug it jumps twice --scope')).toThrow('has no value');
  expect(gameInput('build read "--fast" -- soon').words).toBe('read "--fast" -- soon');
});
