import { expect, test } from 'vitest';
import { check, explain } from './random/check.ts';
import { randomCase } from './random/program.ts';
import { FEATURES } from './random/types.ts';

test.each([
  ['the plain core', 1, []],
  ...[1, 51, 101, 151].map((first) => ['the whole language', first, FEATURES] as const),
])('random programs in %s, from seed %i, report what Node does', async (_name, first, features) => {
  for (let seed = first; seed < first + 50; seed++) {
    const one = randomCase(seed, features);
    const failure = await check(one);
    expect(failure && (await explain(one, failure)), `seed ${seed}`).toBeUndefined();
  }
});
