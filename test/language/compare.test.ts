// The comparison with Node can fail. Each page here is in the plain core, and has a fault that a compiler might make.
import { expect, test } from 'vitest';
import { compare, compilePage, difference } from './compare.ts';
import { sourceOf } from './random/marks.ts';
import { MODES, randomCase } from './random/program.ts';
import { shrink } from './random/shrink.ts';
import { countBlocks, type Plan } from './vm.ts';

const outcome = async (source: string, plan: Partial<Plan> = {}) =>
  (await compare(source, { editor: 'scratch', ...plan }))?.kind ?? 'right';

test.each([false, true])('another value than in Node is wrong (compiled: %s)', async (isCompiled) => {
  expect(await outcome('onFlag(() => { out.push(7 % 3); });', { isCompiled })).toBe('right');
  expect(await outcome('onFlag(() => { out.push(-7 % 3); });', { isCompiled })).toBe('wrong');
});

test('missing and extra items and reports are differences, and the order of scripts is none', () => {
  expect(difference([[1], [2, 'a']], [['2', 'a'], ['1']])).toBeUndefined();
  expect(difference([[1, undefined]], [[1]])).toContain('item 2');
  expect(difference([[1]], [[1, 2]])).toContain('item 2');
  expect(difference([[1], [1]], [[1]])).toContain('is missing');
  expect(difference([[1]], [[1], [1]])).toContain('in Node missing');
  expect(difference([[0]], [['']])).toBeDefined();
});

test('a page that is refused fails', async () => {
  expect(await outcome('onFlag(() => { out.push(/a/.test("a")); });')).toMatch(/^refused/);
});

test('a page that ends only in Node fails', async () => {
  const source = 'let n = 0; onFlag(() => { n = -1 % 3; while (n > 0) n += 1; out.push(n); });';
  expect(await outcome(source, { mostTurns: 1000 })).toBe('failed: it does not end');
});

test("a list past Scratch's limit fails", async () => {
  const source = 'let all = []; onFlag(() => { repeat(200001, () => { all.push(1); }); out.push(1); });';
  expect(await outcome(source)).toMatch(/more items than Scratch allows/);
});

const sharing = (first: string, pause: string) => `let sum = 0;
  function triple(n) { ${first} sum = 0; repeat(3, () => { sum += n; ${pause} }); out.push(sum); }`;
const TWO_SCRIPTS = 'onFlag(() => { triple(1); }); onFlag(() => { triple(10); });';

test('scripts overlap, and clones have their own variables', async () => {
  const clones = 'onFlag(() => { createClone("myself"); triple(1); }); onClone(() => { triple(10); });';
  expect(await outcome(sharing('', 'wait(0);') + TWO_SCRIPTS)).toBe('wrong');
  expect(await outcome(sharing('', 'wait(0);') + clones)).toBe('right');
});

test('a break lets another script into a run without screen refresh', async () => {
  const source = sharing('"without screen refresh";', '') + TWO_SCRIPTS;
  expect(await outcome(source)).toBe('right');
  expect(await outcome(source, { breaks: { chance: 1, seed: 1 } })).toBe('wrong');
});

test.each(['flag', 'stop', 'key'] as const)('a restart by %s cuts a script short', async (by) => {
  const page = (first: string) => `let depth = 0;
    onFlag(() => { broadcast("go"); });
    onKey("space", () => { broadcast("go"); });
    onMessage("go", () => { ${first} depth += 1; repeat(9, () => { out.push(depth); }); depth -= 1; });`;
  expect(await outcome(page(''), { restarts: [{ after: 3, by }] })).toBe('wrong');
  expect(await outcome(page(''), { restarts: [{ after: 30, by }] })).toBe('right');
  expect(await outcome(page('depth = 0;'), { restarts: [{ after: 3, by }] })).toBe('right');
});

test('each turn of a loop adds its blocks to the count', async () => {
  const blocksOf = async (turns: number) => {
    const compiled = compilePage(`let n = 0; onFlag(() => { repeat(${turns}, () => { n = n * 2; }); });`, 'scratch');
    if ('kind' in compiled) throw new Error(compiled.detail);
    return (await countBlocks(compiled.json, { editor: 'scratch' })).blocks;
  };
  // The loop, the set block, the product and the variable.
  expect((await blocksOf(11)) - (await blocksOf(1))).toBe(40);
});

test('a seed gives one case, and the seeds give every mode', () => {
  expect(randomCase(7)).toEqual(randomCase(7));
  expect(new Set(Array.from({ length: 50 }, (_, seed) => randomCase(seed).mode))).toEqual(new Set(MODES));
});

test('shrinking leaves little but the cause', async () => {
  const hasCause = ({ marked }: { marked: string }) => marked.includes('.filter(');
  const large = Array.from({ length: 50 }, (_, seed) => randomCase(seed)).find(
    (one) => hasCause(one) && sourceOf(one.marked).length > 2000,
  )!;
  const small = await shrink(large, async (one) => hasCause(one));
  expect(hasCause(small)).toBe(true);
  expect(sourceOf(small.marked).length).toBeLessThan(500);
});
