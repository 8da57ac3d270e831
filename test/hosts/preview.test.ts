import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { chromium, type Browser, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { withCatPage } from '../support/pages.ts';

const LOOPBACK_ONLY = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  '--no-proxy-server',
];
const BASKET = 'sprites/Basket/main.js';
const PATIENCE = { timeout: 60_000 };

let browser: Browser;
beforeAll(async () => {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...LOOPBACK_ONLY];
  browser = await chromium.launch({ executablePath: findBrowser(undefined), args });
});
afterAll(() => browser.close());

async function newPage(url: string): Promise<Page> {
  const page = await browser.newPage({ locale: 'en' });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(PATIENCE.timeout);
  await page.goto(url);
  return page;
}

function previewAt(folder: string, path: string) {
  const gandi = cli(folder, { env: { GANDI_CLI_HTTP_PORT: '0' } });
  onTestFinished(() => void gandi('stop'));
  return { game: join(folder, path), gandi, url: gandi.json('preview', path).url as string };
}

const previewOf = (files: Record<string, string>) => previewAt(tempFolder(under('game', files)), 'game');

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const shownOnStage = (page: Page, text: string) =>
  page.frameLocator('iframe:not([inert])').getByText(text, { exact: true }).waitFor();
const scoring = (score: number) => `let score = 0;\nonFlag(() => { score = ${score}; showVariable(score); });\n`;

test('an edit reloads the game, an error leaves the last good one, and undo takes the edit back', async () => {
  const { game, gandi, url } = previewOf({ 'stage/main.js': scoring(111) });
  const page = await newPage(url);
  await press(page, 'Go');
  await shownOnStage(page, '111');
  gandi.json('write', 'stage/main.js', '--path', 'game', '--content', scoring(222));
  await shownOnStage(page, '222');

  writeFiles(game, { 'stage/more.js': 'onFlag(() => { noSuchBlock(); });' });
  await page.getByRole('alert').getByText('noSuchBlock').waitFor();
  await shownOnStage(page, '222');
  writeFiles(game, { 'stage/more.js': '' });

  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.getByText('+onFlag(() => { score = 222;').waitFor();
  await press(page, 'Undo');
  await shownOnStage(page, '111');
  expect(readFileSync(join(game, 'stage/main.js'), 'utf8')).toBe(scoring(111));
});

test('a recorded play passes under gandi test, and once it fails its replay can be scrubbed', async () => {
  const luck =
    'let luck = 0;\nonKey("space", () => { luck = random(1, 1000000); score = 77; showVariable(score); });\n';
  const { game, gandi, url } = previewOf({ ...APPLES, 'stage/main.js': `let score = 0;\n${luck}` });
  const page = await newPage(url);
  await press(page, 'Record a test');
  await page.getByText('Recording.').waitFor();
  await page.keyboard.down('ArrowRight');
  await page.keyboard.press('Space');
  await shownOnStage(page, '77');
  await page.keyboard.up('ArrowRight');
  await press(page, 'Finish');
  for (const name of ['Basket x', 'luck', 'Apple number of clones']) await page.getByRole('checkbox', { name }).check();
  for (const name of ['Basket x =', 'luck ='])
    expect(Number(await page.getByRole('textbox', { name }).inputValue())).toBeGreaterThan(0);
  for (const box of await page.getByRole('checkbox').all()) await box.check();
  expect(await page.getByText('Left out').count()).toBe(0);
  await press(page, 'Save test');
  await page.getByText('It passes.').waitFor();
  expect(gandi.json('test', 'game')).toMatchObject({ passed: true, total: 1 });

  await press(page, 'Close');
  writeFiles(game, { [BASKET]: APPLES[BASKET].replace('changeX(8)', 'changeX(-8)') });
  const basketY = page.locator('.values div', { hasText: 'Basket y' }).locator('dd');
  await expect.poll(() => basketY.textContent(), PATIENCE).toBe('-150');
  await page.getByRole('slider').press('Home');
  await expect.poll(() => basketY.textContent(), PATIENCE).toBe('0');
  await press(page, 'One frame on');
  await expect.poll(() => basketY.textContent(), PATIENCE).toBe('-150');
});

test('a sprite named with HTML stays text, and a script in its costume never runs', async () => {
  const name = '<img src=x onerror=alert(1)><b>';
  const { gandi, url } = previewOf({
    'sprites/Odd/sprite.json': JSON.stringify({ name }),
    'sprites/Odd/main.js': `onFlag(() => { say(${JSON.stringify(name)}); });`,
    'sprites/Odd/costumes/odd.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="console.log(`ran`)"><script>console.log(`ran`)</script><rect width="9" height="9"/></svg>',
  });
  gandi.json('place', '--path', 'game', '--target', name, '--x', 5);
  const page = await newPage('about:blank');
  const said: string[] = [];
  page.on('console', (message) => said.push(message.text()));
  await page.goto(url);
  await press(page, name);
  await page.locator('svg text', { hasText: name }).waitFor();
  await press(page, 'Go');
  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.locator('.fact', { hasText: `${name} x: 0 → 5` }).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
  expect(said).not.toContain('ran');
});

test('a game with a third-party extension is refused, and its code never runs', async () => {
  const extensionURLs = { stranger: 'data:text/javascript,console.log("ran")' };
  const { json, assets } = withCatPage('').project;
  const hat = { opcode: 'stranger_hat', topLevel: true, next: null, parent: null, inputs: {}, fields: {}, x: 0, y: 0 };
  const targets = json.targets.map((target) => ({ ...target, blocks: { hat } }));
  const files = Object.fromEntries([...assets].map(([name, bytes]) => [name, bytes()]));
  const project = Buffer.from(JSON.stringify({ ...json, targets, extensions: ['stranger'], extensionURLs }));
  const page = await newPage('about:blank');
  const said: string[] = [];
  page.on('console', (message) => said.push(message.text()));
  await page.goto(
    previewAt(tempFolder({ 'game.sb3': zipSync({ ...files, 'project.json': project }) }), 'game.sb3').url,
  );
  await page.getByText('no third-party extension, and this game uses stranger').waitFor();
  expect(said).not.toContain('ran');
});

test('another origin can neither read nor change anything, even with the key', async () => {
  const { game, gandi, url } = previewOf({ 'stage/main.js': scoring(1) });
  gandi.json('write', 'stage/main.js', '--path', 'game', '--content', scoring(2));
  const before = contentsOf(game);
  const other = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<body>'));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close());
  const statusOf = (page: Page, action: string, key: string, mode: RequestMode = 'cors') =>
    page.evaluate(
      ([address, key, mode, body]) =>
        fetch(address, { method: 'POST', mode, headers: { authorization: `Bearer ${key}` }, body }).then(
          ({ status }) => status,
          () => 0,
        ),
      [new URL(action, url).href, key, mode, action === 'undoTurn' ? '{"id":1}' : '{}'] as const,
    );
  const key = new URL(url).hash.slice(1);
  const stranger = await newPage(`http://127.0.0.1:${(other.address() as AddressInfo).port}`);
  for (const action of ['overview', 'undoTurn'])
    for (const mode of ['cors', 'no-cors'] as const) expect(await statusOf(stranger, action, key, mode)).toBe(0);
  await stranger.setContent(`<iframe src="${url}"></iframe>`);
  expect(await stranger.frames()[1]!.locator('[data-player]').count()).toBe(0);

  const own = await newPage(url.replace(key, 'wrong'));
  expect([await statusOf(own, 'undoTurn', 'wrong'), await statusOf(own, 'overview', key)]).toEqual([401, 200]);
  expect(contentsOf(game)).toEqual(before);
});
