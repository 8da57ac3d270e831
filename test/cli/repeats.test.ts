import { expect, it } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, targetIn } from '../support/gandi.ts';

it.each([
  ['test --tests a.yaml --tests b.yaml', '--tests is given twice'],
  ['run --input [] --input=[{}]', '--input is given twice'],
  ['run --setup {"score":1} --setup {}', '--setup is given twice'],
  ['explore --invariant score<1 --invariant score<9', '--invariant is given twice'],
  ['place --x 1 --x 2', '--x is given twice'],
  ['run --screenshot a.png --no-screenshot', 'Both --screenshot and --no-screenshot'],
  ['assert score==0 --always --never', 'given twice'],
])('gandi %s drops no option', (words, message) => {
  const { status, stderr } = cli(tempFolder(APPLES))(...words.split(' '));
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

it('takes a list, or the same value, more than once', () => {
  const words = ['run', '--frames', 2, '--frames', 2, '--hold', 'right arrow', '--hold', 'a', '--json'];
  expect(targetIn(cli(tempFolder(APPLES)).json(...words), 'Basket').x).toBe(16);
});
