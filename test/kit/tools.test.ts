// What the tools say of a project that uses the kit.
import { expect, test, vi } from 'vitest';
import { kitGame } from './project.ts';

const release = vi.hoisted(() => ({ isLater: false }));

/** A later release has other blocks, variables and helpers behind the same calls. */
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const readFileSync = (...given: Parameters<typeof fs.readFileSync>) => {
    const read = fs.readFileSync(...given);
    if (!release.isLater || !/kit[\\/]camera\.js$/.test(String(given[0]))) return read;
    const text = String(read).replaceAll('shaking', 'tremor').replaceAll('keepInBounds', 'limit');
    return text.replace('x - camera.x;', '(x - camera.x) * zoom;\nlet zoom = 1;');
  };
  return { ...fs, readFileSync };
});

const PAGE = `import { follow, shake, toScreenX } from "gandi/camera";
import { tween } from "gandi/tween";

let shaking = 0;

onFlag(() => {
  follow(100, 0, 0.5);
  shaking = toScreenX(60);
  if (shaking > 999) shake();
  tween(0, 10, 0.1, (x) => setX(x));
});
`;

test('results show what the kit exports, and hide the rest', async () => {
  const { targets } = await (await kitGame(PAGE)).agent('run');
  expect(targets[0]).toMatchObject({ values: { camera: { x: 50, y: 0 } } });
  expect([targets[0].variables, targets[0].lists, targets[1].variables]).toEqual([{}, {}, { shaking: '10' }]);
});

test("coverage counts only the project's statements, and a trace gives the line that called the kit", async () => {
  const scenario = 'version: 2\nscenarios:\n  - { name: moves, expect: Main.x == 10 }';
  const { agent } = await kitGame(PAGE, { 'tests/a.yaml': scenario });
  expect((await agent('test', { coverage: true })).text).toContain('4 of 5 statements');
  expect((await agent('trace', { changes: ['camera.x'] })).text).toContain('main.js:7');
});

test.each([
  ['camera', 'follow(0, 0, 5)', 'share of the way'],
  ['camera', 'shake()', 'needs follow'],
  ['camera', 'setBounds(0, 100, 0, 100)', 'in that order'],
  ['camera', 'stampAt("wal", 0, 0)', 'no costume "wal"'],
  ['animation', 'playAnimation("walk", 4)', 'no costume "walk4"'],
  ['input', 'keyJustPressed(join("le", answer()))', 'no key "le"'],
  ['particles', 'burst(0, 0, { color: "red" })', 'written like "#ffcc00"'],
  ['random', 'setSeed("cave")', 'whole number'],
  ['random', 'chance(25)', 'from 0 to 1'],
  ['save', 'makeCode([1.5])', 'whole numbers'],
  ['tilemap', 'tileAt(0, 0)', 'Call loadMap first'],
  ['tilemap', 'loadMap(["##", "#"])', 'has 2 tiles'],
  ['timers', 'every(2, "spawn")', 'number of seconds'],
  ['tween', 'ease(0, "quad")', 'Choose linear'],
])('gandi/%s stops the game at %s', async (module, call, cause) => {
  const { agent } = await kitGame(
    `import { ${call.split('(')[0]} } from "gandi/${module}";\nonFlag(() => {\n${call};\n});`,
  );
  const { message } = await agent('run').catch((error) => error);
  expect(message).toContain(cause);
  expect(message).toContain('sprites/Main/main.js:3');
});

test('an .sb3 keeps its source, also after the kit has changed', async () => {
  const { newAgent, agent } = await kitGame(PAGE, {}, 'game.sb3');
  const file = 'sprites/Main/main.js';
  expect((await agent('read', { file })).content).toBe(PAGE);
  release.isLater = true;
  try {
    const later = await newAgent();
    expect((await later('read', { file })).content).toBe(PAGE);
    await later('write', { file, content: PAGE.replace('60', '70') });
    expect(await later('verify')).toMatchObject({ errors: [], warnings: [] });
    expect((await later('run')).targets[1].variables).toEqual({ shaking: '20' });
    expect((await later('inspect', { target: 'Main', format: 'xml' })).text).toContain('camera zoom');
  } finally {
    release.isLater = false;
  }
});
