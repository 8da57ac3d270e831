import { expect, test } from 'vitest';
import { compiled, partsOf, played, sprite, stage } from '../language/pages.ts';

test('only the functions that a sprite uses become its blocks', () => {
  const page = 'import { randomFloat, randomInt } from "gandi/random";\nonFlag(() => { out.push(randomFloat()); });';
  expect(partsOf(compiled(page), 'Main').labels).toEqual(['randomFloat %s %s']);
});

test("the stage's names do not reach into the kit", async () => {
  const page = 'import { randomInt } from "gandi/random";\nonFlag(() => { out.push(randomInt(4, 4)); });';
  expect(await played(page, stage('const Math = 1;\nconst fail = () => 2;'))).toEqual(['4']);
});

const inFlag = (code: string) => `import * as view from "gandi/camera";
  import { burst } from "gandi/particles";
  import { loadMap } from "gandi/tilemap";
  onFlag(() => { ${code} });`;

test.each([
  ['import { a } from "gandi/dice";', /The kit has no "gandi\/dice". It has .*gandi\/random/],
  ['import { a } from "gandi";', /It has .*gandi\/random/],
  ['import { grid } from "gandi/shared/grid";', /The kit has no/],
  ['import { dice } from "gandi/random";', /exports no dice. It has setSeed, .*randomInt/],
  ['import { clamp } from "gandi/random";', /Import it from "gandi\/math"/],
  [inFlag('view.follow({ x: 1, y: 2 });'), /main.js:4:.*needs more arguments. Write follow\(x, y, share\)/],
  [inFlag('view.follow(1, 2, { speed: 1 });'), /follow takes no options/],
  [inFlag('view.shake(8, 0.5);'), /too many arguments/],
  [inFlag('burst(0, 0, { colour: "#ff0000" });'), /no option colour. Write burst\(x, y, { count, color, /],
  [
    'import { follow } from "gandi/camera";\nonFlag(() => { const at = { x: 1 };\nfollow(at, 0); });',
    /^sprites\/Main\/main.js:3:.*A call of follow gives it a kind of value/,
  ],
  [inFlag('burst(0, 0, 20);'), /Options go in a record/],
  [`${inFlag('')}\nloadMap("##");`, /main.js:5:.*Call loadMap inside onFlag/],
])('%s is refused', (page, message) => {
  expect(() => compiled(page)).toThrow(message);
});

test("a page's own function may hide one of the kit", async () => {
  expect(await played(inFlag('const burst = (n) => n + 1; out.push(burst(1));'))).toEqual(['2']);
});

const ADD = (by: number) => `onFlag(() => { camera.x += ${by}; wait(0); out.push(camera.x); });`;
const IMPORT = 'import { camera } from "gandi/camera";\n';

test.each(['flag', 'stop'] as const)('after the %s, the kit is reset once, before any flag script', async (by) => {
  const others = {
    ...sprite('Other', `import { camera } from "../../lib/view.js";\n${ADD(10)}`),
    ...stage(IMPORT + ADD(100)),
    'lib/view.js': 'export { camera } from "gandi/camera";',
  };
  const restarts = [1, 5].map((after) => ({ after, by }));
  expect(await played(IMPORT + ADD(1), others, { restarts })).toEqual(['111', '111', '111']);
});

test('a module with no state adds no script', () => {
  const json = compiled('import { lerp } from "gandi/math";\nonFlag(() => { out.push(lerp(0, timer(), 2)); });');
  expect(partsOf(json, 'Stage').opcodes).toEqual([]);
});
