import { expect, test } from 'vitest';
import { compiled, partsOf, played, sprite, stage } from './pages.ts';

const COUNTER = {
  'lib/counter.js': `import { STEP } from "./steps.js";
    export let count = 0;
    const seen = [];
    export function next() { seen.push(count); return (count += STEP); }
    export const history = () => seen.join("-");
    export function jump(by) { changeX(by); }`,
  'lib/steps.js': 'export const STEP = 2 + 3;',
};

test("a module's variables exist once, for all sprites", async () => {
  const first = 'import { next } from "../../lib/counter.js";\nonFlag(() => { next(); });';
  const second = `import * as counter from "../../lib/counter.js";
    onFlag(() => { wait(0); counter.next(); out.push(counter.count, counter.history()); });`;
  expect(await played(first, { ...COUNTER, ...sprite('Other', second) })).toEqual(['10', '0-5']);
});

test('an imported function is a custom block of each sprite that uses it, and acts on that sprite', async () => {
  const page = (by: number) =>
    `import { jump as go } from "../../lib/counter.js";\nonFlag(() => { go(${by}); out.push(xPosition()); });`;
  const more = { ...COUNTER, ...sprite('Other', page(7)) };
  expect((await played(page(3), more)).toSorted()).toEqual(['3', '7']);
  for (const name of ['Main', 'Other']) expect(partsOf(compiled(page(3), more), name).labels).toEqual(['jump %s']);
});

test("sprites see the stage's constants, classes and tables", async () => {
  const globals = stage(`const LIMIT = 3;
    class Point { constructor(x) { this.x = x; } twice() { return this.x * 2; } }
    const POINTS = [new Point(1), new Point(LIMIT)];`);
  expect(await played('onFlag(() => { out.push(POINTS[1].twice(), new Point(LIMIT + 1).x); });', globals)).toEqual([
    '6',
    '4',
  ]);
});

test.each([
  ['import { next } from "./counter.js";', 'Write "../../lib/counter.js"'],
  ['import { nxt } from "../../lib/counter.js";', 'exports no nxt. Did you mean "next"?'],
  ['import { count } from "../../lib/counter.js";\nonFlag(() => { count = 1; });', 'count is a constant'],
])('%s is refused', (page, message) => {
  expect(() => compiled(page, COUNTER)).toThrow(message);
});

test('an error in a module has its file and line', () => {
  const page = 'import { f } from "../../lib/f.js";\nonFlag(() => { f(); });';
  expect(() => compiled(page, { 'lib/f.js': 'export function f() {\n  mvoe(1);\n}' })).toThrow(
    /^lib\/f.js:2:3: .*"move"/,
  );
});
