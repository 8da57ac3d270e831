import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { FastHost, type Recipe } from '../../src/runner/index.ts';
import { start } from '../runner/projects.ts';
import { programOf, randomPage } from '../vm/programs.ts';
import { RULE_CASES, RULE_FRAMES } from '../vm/rule-cases.ts';
import { officialVm, outcomeOf, playOnVm } from './support/other-vm.ts';

const host = new FastHost();
afterAll(() => host.close());
const Scratch = officialVm();

test.each(RULE_CASES)('on the official VM, %s', async (_, page, said) => {
  const result = await playOnVm(new Scratch(), programOf(page), { seed: 1, ticks: 50, steps: [start(RULE_FRAMES)] });
  expect(result.said.join()).toBe(said);
});

test('random programs end the same on fast as on the official VM', async () => {
  const property = fc.asyncProperty(randomPage('scratch'), fc.constantFrom(2, 9, 40), async (page, ticks) => {
    const project = programOf(page);
    const recipe: Recipe = { seed: 1, ticks, steps: [start(12, [{ frame: 3, key: 'a', isDown: true }])] };
    const { result } = await host.play(project, recipe, { includeClones: true, coverage: ticks === 9 });
    expect(result.notes.map(({ kind }) => kind)).not.toContain('uncompiled');
    expect(outcomeOf(result)).toEqual(outcomeOf(await playOnVm(new Scratch(), project, recipe)));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
