import { expect, test } from 'vitest';
import { compiled, partsOf, played, stage } from '../language/pages.ts';

test('only the functions that a sprite uses become its blocks', () => {
  const page = 'import { randomFloat, randomInt } from "gandi/random";\nonFlag(() => { out.push(randomFloat()); });';
  expect(partsOf(compiled(page), 'Main').labels).toEqual(['randomFloat %s %s']);
});

test("the stage's names do not reach into the kit", async () => {
  const page = 'import { randomInt } from "gandi/random";\nonFlag(() => { out.push(randomInt(4, 4)); });';
  expect(await played(page, stage('const Math = 1;\nconst fail = () => 2;'))).toEqual(['4']);
});

test.each([
  ['import { a } from "gandi/dice";', /The kit has no "gandi\/dice". It has .*gandi\/random/],
  ['import { a } from "gandi";', /It has .*gandi\/random/],
  ['import { dice } from "gandi/random";', /exports no dice. .*randomInt/],
])('%s lists the right names', (page, message) => {
  expect(() => compiled(page)).toThrow(message);
});
