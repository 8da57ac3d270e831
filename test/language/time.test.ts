import { expect, test } from 'vitest';
import { played } from './pages.ts';

/** How many frames the statements take. Another script counts them. */
async function framesOf(statements: string, functions = ''): Promise<number> {
  const page = `let frames = 0;
    let done = 0;
    let n = 0;
    ${functions}
    onFlag(() => { while (done == 0) frames += 1; });
    onFlag(() => { const start = frames; ${statements}; out.push(frames - start); done = 1; });`;
  return Number((await played(page))[0]);
}

test.each([
  ['while (n < 5) n++', 5],
  ['repeat(5, () => { n++; })', 5],
  ['for (n = 0; n < 5; n++) move(1)', 5],
  ['for (let i = 0; i < 5; i++) move(1)', 0],
  ['for (const step of [1, 2, 3]) move(step)', 0],
  ['[1, 2, 3].map((it) => it * 2).forEach((it) => move(it))', 0],
  ['for (let i = 0; i < 3; i++) { let j = 0; while (j < 3) j++; }', 0],
  ['say("7".padStart(9, "0") + (1 / 3).toFixed(5))', 0],
  ['let left = 4; while (left > 0) { for (let i = 0; i < 9; i++) move(i); left--; }', 4],
])('%s takes %i frames', async (statements, frames) => {
  expect(await framesOf(statements)).toBe(frames);
});

test('a function that gives a value takes no frames, and one that gives none has the loops that it wrote', async () => {
  const functions = `function gives() { let i = 0; while (i < 5) i++; return i; }
    function acts() { let i = 0; while (i < 5) i++; }`;
  expect([await framesOf('move(gives())', functions), await framesOf('acts()', functions)]).toEqual([0, 5]);
});

test('a loop that holds a block that waits, even through a call, lets frames pass', async () => {
  const functions = 'function pause() { waitUntil(frames > n); n = frames; }';
  expect(await framesOf('for (let i = 0; i < 4; i++) pause()', functions)).toBeGreaterThanOrEqual(4);
});

test('waitUntil asks a function again in each frame', async () => {
  const functions = 'function isLate() { let limit = 3; limit *= 2; return frames > limit; }';
  expect(await framesOf('waitUntil(isLate())', functions)).toBe(7);
});
