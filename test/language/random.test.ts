import { expect, test } from 'vitest';
import { check, explain } from './random/check.ts';
import { randomCase } from './random/program.ts';
import { FEATURES } from './random/types.ts';

test.each([
  ['the plain core', 100, []],
  ['the whole language', 300, FEATURES],
])('random programs in %s report what Node does', async (_name, count, features) => {
  for (let seed = 1; seed <= count; seed++) {
    const one = randomCase(seed, features);
    const failure = await check(one);
    expect(failure && (await explain(one, failure)), `seed ${seed}`).toBeUndefined();
  }
});
