import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { BAT, EXTRA, HERO, HUNT, MATHS, PAGES, STAGE } from '../support/hunt.ts';
import { languageServer } from '../support/language-server.ts';
import { agentIn, personIn } from '../support/tools.ts';

const GAME = {
  ...HUNT,
  [STAGE]: `import { clamp } from "../lib/maths.js";
${HUNT[STAGE]}let player = { hp: 3, name: "Ada" };
let timer = 0;
function onlyOnStage() { score = clamp(timer, 0, 1); }
`,
  // Two sprites may declare one name.
  [BAT]: `let lives = 1;\n${HUNT[BAT]}`,
};

const STEPS = ['next costume', 'previous costume'];

async function saved() {
  const folder = tempFolder(under('source', GAME));
  const agent = agentIn(folder);
  await agent('save', { from: 'source', path: 'game' });
  await agent('open', { path: 'game' });
  return { agent, at: (file: string) => join(folder, 'game', file) };
}

test("TypeScript's server completes and explains blocks and each page's own names, with no errors", async () => {
  const { at } = await saved();
  const { completions, hover, errors, configErrors } = languageServer();
  for (const page of PAGES) expect(await errors(at(page))).toEqual([]);
  expect(configErrors).toEqual([]);

  expect(await completions(at(HERO), 'switchCostume("|")')).toEqual([...STEPS, 'stand', 'walk']);
  expect(await completions(at(BAT), 'switchCostume("|")')).toEqual([...STEPS, 'bat']);
  expect(await completions(at(BAT), 'onMessage("|")')).toEqual(['fight']);
  expect(await completions(at(BAT), 'touching("|")')).toEqual(expect.arrayContaining(['Hero', 'edge']));
  expect(await completions(at(BAT), 'keyPressed("|")')).toContain('right arrow');
  expect(await completions(at(BAT), 'player.|')).toEqual(['hp', 'name']);
  expect(await completions(at(BAT), 'out.|')).toEqual(expect.arrayContaining(['push', 'itemNumber']));

  const inBat = await completions(at(BAT), 'onFlag(() => { | });');
  expect(inBat).toEqual(expect.arrayContaining(['goToXY', 'score', 'timer', 'sqrt']));
  for (const name of ['onlyOnStage', 'weakest', 'speed', 'document']) expect(inBat).not.toContain(name);
  expect(await completions(at(EXTRA), 'onFlag(() => { | });')).toEqual(expect.arrayContaining(['weakest', 'speed']));

  expect(await hover(at(BAT), 'goT|oXY(1, 2)')).toMatch(
    /^function goToXY\(x: number, y: number\): void\ngo to x.*移到/s,
  );
  expect(await hover(at(BAT), 'sc|ore')).toMatch(/^let score: number\nof this round\s+stage\/main.js:3/);
  expect(await hover(at(HERO), 'import { clamp } from "../../lib/maths.js"; cl|amp')).toContain('clamp(value');
  expect(await completions(at(BAT), 'import { | } from "gandi/random";')).toContain('randomInt');
  expect(await completions(at(MATHS), 'switchCostume("|")')).toEqual(expect.arrayContaining(['bat', 'walk']));
}, 120_000);

test('the declarations follow an edit by a tool, and one by hand', async () => {
  const { agent, at } = await saved();
  await agent('write', { file: 'sprites/Bat/costumes/flap.svg', content: HUNT['sprites/Bat/costumes/bat.svg'] });
  expect(readFileSync(at('.gandi/completion/lib.d.ts'), 'utf8')).toContain('"flap"');
  // A page with an error still has names.
  writeFileSync(at(STAGE), `${GAME[STAGE]}let coins = 0;\nonFlag(() => { nonsense( });\n`);
  await agent('files');
  const { completions } = languageServer();
  expect(await completions(at(BAT), 'onFlag(() => { | });')).toContain('coins');
  expect(await completions(at(BAT), 'switchCostume("|")')).toEqual([...STEPS, 'bat', 'flap']);
}, 120_000);

test("the user's own configuration stays, and a folder means the same with ours or without", async () => {
  const folder = tempFolder({ 'one/jsconfig.json': '{}', 'two/tsconfig.json': '{}' });
  for (const path of ['one', 'two']) await agentIn(folder)('new', { path });
  expect(readFileSync(join(folder, 'one/jsconfig.json'), 'utf8')).toBe('{}');
  for (const path of ['two/jsconfig.json', 'one/.gandi/completion']) expect(existsSync(join(folder, path))).toBe(false);

  const { agent, at } = await saved();
  const files = await agent('files');
  rmSync(at('jsconfig.json'));
  rmSync(at('.gandi/completion'), { recursive: true });
  expect(await agentIn(at('.'))('files')).toEqual(files);
  expect(existsSync(at('.gandi/completion'))).toBe(false);

  await personIn(at('.'))('setup', { host: 'vscode' });
  expect(existsSync(at('.gandi/completion/all.json'))).toBe(true);
  await personIn(at('.'))('setup', { host: 'vscode', remove: true });
  expect(existsSync(at('jsconfig.json'))).toBe(false);
});
