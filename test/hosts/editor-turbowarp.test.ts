import { afterAll, expect, onTestFinished, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { mockMarket, TALLY } from '../support/market.ts';
import { agentIn } from '../support/tools.ts';
import { startScratchEditor } from './support/scratch-editor.ts';
import { AS_GANDI, openInTurboWarp } from './support/turbowarp-stand-in.ts';

const browser = await startScratchEditor();
afterAll(browser.close);

const BASKET = 'sprites/Basket/main.js';
const ON_STAGE = { runner: 'host-stage', frames: 3, screenshot: false };
const saying = (word: string) => `onFlag(() => {\n  say("${word}");\n});\n`;

async function inTurboWarp(settings = {}, preparation = '') {
  const folder = tempFolder(under('game', APPLES));
  const agent = agentIn(folder, { port: browser.port, ...settings }, undefined, { approve: async () => true });
  await agent('pack', { path: 'game', output: 'game.sb3' });
  const page = await openInTurboWarp(browser, `${folder}/game.sb3`);
  onTestFinished(() => page.close());
  await page.evaluate(preparation);
  await agent('open', { path: 'editor' });
  return { agent, page, folder };
}

test("edits are made in place in TurboWarp's VM, while its compiled scripts run", async () => {
  const { agent, page } = await inTurboWarp();
  expect((await agent('status')).editors).toMatchObject([{ kind: 'turbowarp', readOnly: null }]);
  const basket = `vm.runtime.getSpriteTargetByName('Basket')`;
  await page.evaluate(`vm.greenFlag(); window.steering = vm.runtime.threads.find((it) => it.target === ${basket}); 0`);
  await agent('sound', { target: 'Basket', name: 'beep' });
  await agent('sprite', { action: 'duplicate', target: 'Apple', name: 'Pear' });
  await agent('patch', {
    edits: [{ file: 'stage/main.js', old: '  score = 0;', new: 'score = 700; showVariable(score);' }],
  });
  expect(await page.evaluate('vm.runtime.threads.includes(steering) && steering.isCompiled')).toBe(true);

  await page.evaluate('vm.greenFlag()');
  await page.waitForFunction(`/score\\s*70\\d/.test(document.body.innerText)`);
  await page.evaluate('vm.stopAll()');
  await agent('verify', { path: 'game.sb3', live: true });
  await agent('save', { path: 'saved.sb3' });
  expect((await agent('verify', { path: 'saved.sb3' })).errors).toEqual([]);
  expect((await agent('inspect', { path: 'saved.sb3' })).targets).toMatchObject([
    { name: 'Stage' },
    { name: 'Apple' },
    { name: 'Basket', sounds: ['beep'] },
    { name: 'Pear' },
  ]);
});

test('a new script stays last once the workspace is drawn again, and undo takes it back', async () => {
  const { agent, page } = await inTurboWarp();
  await agent('write', { file: BASKET, content: saying('a') });
  await agent('apply', { target: 'Basket', mode: 'append', page: saying('b') });
  await page.evaluate('new Promise((resolve) => setTimeout(resolve))');
  expect((await agent('run', ON_STAGE)).said).toEqual(['a', 'b']);
  await agent('undo');
  expect((await agent('run', ON_STAGE)).said).toEqual(['a']);
});

test("a tab's project, and a new one that replaces what was read, take that editor's blocks", async () => {
  const { agent, page } = await inTurboWarp();
  const content = 'onFlag(() => { say(twice(2)); }); function twice(n) { return n * 2; }';
  await agent('write', { file: BASKET, content });
  expect(await page.evaluate('vm.toJSON()')).toContain('procedures_return');

  await agent('read', { file: BASKET });
  await agent('new', { editor: true, sprite: 'Basket' });
  await agent('write', { file: BASKET, content });
  expect(await page.evaluate('vm.toJSON()')).toContain('procedures_return');
});

test('a file that Gandi saved loads with no dialog', async () => {
  const { agent, folder } = await inTurboWarp();
  const meta = { semver: '3.0.0', platform: { name: 'Gandi', url: 'https://getgandi.com/' } };
  writeFiles(folder, { 'game/gandi.json': JSON.stringify({ format: 2, meta }) });
  expect((await agent('open', { path: 'game', editor: true })).completed).toBe(true);
});

test('host-stage hears no loudness, and leaves a paused game ready to go on', async () => {
  const { agent, page } = await inTurboWarp();
  await agent('write', { file: BASKET, content: 'onFlag(() => { say(loudness()); while (true) turnRight(1); });' });
  await page.evaluate('vm.greenFlag(); setPaused(true)');
  expect((await agent('run', ON_STAGE)).said).toEqual(['-1']);
  expect(await page.evaluate('isPaused')).toBe(true);
  await page.evaluate('setPaused(false)');
  await page.waitForFunction(`vm.runtime.getSpriteTargetByName('Basket').direction !== 90`);
});

test("with Gandi's loader an extension comes from its address, and a file is refused before it runs", async () => {
  const { marketUrl } = await mockMarket();
  const { agent, page, folder } = await inTurboWarp({ marketUrl }, AS_GANDI);
  await page.evaluate('gandiStudioAgent.page.host.teamworkManager = null');
  writeFiles(folder, { 'tally.js': TALLY });
  await expect(agent('extension', { id: 'tally.js', install: true })).rejects.toThrow('only the web address');
  expect((await agent('extension', { id: 'someoneTally', install: true })).ids).toEqual(['someoneTally']);
});
