import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { mockMarket, TALLY, TALLY_PAGE } from '../support/market.ts';
import { agentIn } from '../support/tools.ts';
import { loopbackChromium } from './support/loopback-chromium.ts';
import { startScratchEditor } from './support/scratch-editor.ts';
import { openInTurboWarp } from './support/turbowarp-stand-in.ts';

const FILE = 'sprites/Box/main.js';
const GAME = {
  ...under('game', { 'sprites/Box/costumes/box.svg': APPLES['sprites/Basket/costumes/basket.svg'] }),
  'tally.js': TALLY,
};
const ON_BROWSER = { runner: 'browser', frames: 5, screenshot: false };
const agree = { approve: async () => true };

test("a market's extension is installed, written in pages and played on browser, as it was pinned", async () => {
  const { marketUrl, requests, code } = await mockMarket();
  const folder = tempFolder(GAME);
  const agent = agentIn(folder, { marketUrl }, undefined, agree);
  await agent('open', { path: 'game' });
  const { blocks } = await agent('extension', { id: 'someoneTally', install: true });
  expect(blocks.slice(0, 2)).toEqual([
    'tallyCount("plus", 1)  // "count [SIGN] [N]"',
    'tallyTotal(10)  // "total in base [BASE]"',
  ]);
  const online = `\nonKey("a", () => {\n  say(tallyGet("${marketUrl}/code/greeting.js"));\n});\n`;
  await agent('write', { file: FILE, content: TALLY_PAGE + online });
  expect(await agent('verify')).toMatchObject({ errors: [], warnings: [], opensIn: ['turbowarp'] });

  code.someoneTally = TALLY.replace('-N', '+N');
  code.greeting = 'hello';
  requests.length = 0;
  const pressing = { ...ON_BROWSER, frames: 60, input: [{ frame: 3, key: 'a', click: true }] };
  expect(await agent('run', pressing)).toMatchObject({ said: ['110', 'no network'], notes: [{ kind: 'third-party' }] });
  await expect(agent('run', { runner: 'fast' })).rejects.toThrow(/"someoneTally". Runner "browser" plays/);
  expect(requests).toEqual([]);
  code.someoneTally = TALLY;
  const connected = agentIn(
    folder,
    { marketUrl, allowNetwork: true, browserPath: loopbackChromium() },
    undefined,
    agree,
  );
  await connected('extension', { path: 'game', id: 'someoneTally', install: true });
  expect((await connected('run', { ...pressing, path: 'game' })).said).toEqual(['110', 'hello']);

  await agent('save', { path: 'game.sb3' });
  expect((await agent('read', { path: 'game.sb3', file: FILE })).text).toBe((TALLY_PAGE + online).trim());

  const elsewhere = tempFolder();
  cpSync(join(folder, 'game'), join(elsewhere, 'game'), { recursive: true });
  rmSync(join(elsewhere, 'game/.gandi'), { recursive: true });
  requests.length = 0;
  expect((await agentIn(elsewhere)('verify', { path: 'game' })).errors).toEqual([]);
  await expect(agentIn(elsewhere)('run', { ...ON_BROWSER, path: 'game' })).rejects.toMatchObject({
    code: 'E_APPROVAL',
  });
  expect(requests).toEqual([]);
});

test('a file goes into an .sb3, and code that fails changes nothing', async () => {
  const folder = tempFolder({ ...GAME, 'broken.js': 'window.tempExt.missing();' });
  const agent = agentIn(folder, {}, undefined, agree);
  await agent('save', { from: 'game', path: 'game.sb3' });
  await agent('open', { path: 'game.sb3' });
  const before = readFileSync(join(folder, 'game.sb3'));
  await expect(agent('extension', { id: 'broken.js', install: true })).rejects.toMatchObject({
    code: 'E_EXTENSION',
    message: expect.stringContaining("reading 'missing'"),
  });
  expect(readFileSync(join(folder, 'game.sb3'))).toEqual(before);
  await agent('extension', { id: 'tally.js', install: true });
  await agent('write', { file: FILE, content: TALLY_PAGE });
  rmSync(join(folder, 'tally.js'));
  expect((await agentIn(folder)('run', { ...ON_BROWSER, path: 'game.sb3' })).said).toEqual(['110']);
});

test("on TurboWarp's VM in a stand-in editor: asked in the page, installed, and played on host-stage", async () => {
  const browser = await startScratchEditor();
  const { port } = browser;
  onTestFinished(browser.close);
  const folder = tempFolder({ ...GAME, 'slow.js': 'window.began = true;' });
  const agent = agentIn(folder, { port });
  await agent('save', { from: 'game', path: 'game.sb3' });
  const page = await openInTurboWarp(browser, join(folder, 'game.sb3'));
  await agent('open', { path: 'editor' });
  const install = { id: 'tally.js', install: true, path: 'editor', force: true };

  const refused = expect(agent('extension', install)).rejects.toThrow(/refused/);
  await page.click('dialog >> text=Refuse');
  await refused;

  const cancel = new AbortController();
  const cancelled = agentIn(folder, { port }, undefined, { ...agree, signal: cancel.signal })('extension', {
    ...install,
    id: 'slow.js',
  });
  await page.waitForFunction('window.began');
  cancel.abort();
  await expect(cancelled).rejects.toMatchObject({ code: 'E_CANCELLED', details: { began: true } });
  await page.waitForFunction('vm.extensionManager.loadingAsyncExtensions === 0');

  const approved = contentsOf(join(folder, 'approved-extensions'));
  const installed = agent('extension', install);
  await page.click('dialog >> text=Allow');
  expect((await installed).ids).toEqual(['someoneTally']);
  expect(contentsOf(join(folder, 'approved-extensions'))).toEqual(approved);

  const content = `${TALLY_PAGE}
onKey("a", () => {
  penDown();
  spin();
});

onKey("b", () => {
  count();
});

function spin() {
  "without screen refresh";
  while (true) turnRight(1);
}

function count() {
  "without screen refresh";
  repeat(200000, () => { tallyCount("plus", 1); });
  say(tallyTotal(10));
}`;
  await agent('write', { file: FILE, content });
  const before = await page.evaluate('vm.toJSON()');
  const onStage = { ...ON_BROWSER, runner: 'host-stage' };
  await expect(agent('run', { ...onStage, input: [{ frame: 2, key: 'a' }], deadline: 1 })).rejects.toMatchObject({
    code: 'E_RUNNER_TIMEOUT',
  });
  expect(
    (await agent('run', { ...onStage, input: [{ frame: 4, key: 'b', click: true }], screenshot: true })).said,
  ).toEqual(['110', '200006']);
  expect(await page.evaluate('vm.toJSON()')).toBe(before);
});
