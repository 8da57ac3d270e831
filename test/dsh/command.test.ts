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
