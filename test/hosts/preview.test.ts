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
import { CONTROLS, square } from '../support/controls.ts';
import { extensionCode, gameWith, inside } from '../support/extensions.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { withCatPage } from '../support/pages.ts';
import { DONE, JUMPER, MEND, objects, repositoryWith, scriptedAgent } from '../support/studio.ts';

const LOOPBACK_ONLY = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  '--no-proxy-server',
];
const BASKET = 'sprites/Basket/main.js';
const PATIENCE = { timeout: 60_000 };

let browser: Browser;
beforeAll(async () => {
  const asOnADesktop = '--autoplay-policy=document-user-activation-required';
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', asOnADesktop, ...LOOPBACK_ONLY];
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

function previewAt(folder: string, path: string, env = {}) {
  const gandi = cli(folder, { env: { GANDI_CLI_HTTP_PORT: '0', ...env } });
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

test('a scenario that passes shows its notes', async () => {
  const scenario = { name: 'answers', input: [{ frame: 1, answer: 'yes' }], frames: 3, expect: 'score == 0' };
  const { url } = previewOf({ ...APPLES, 'tests/a.yaml': JSON.stringify({ version: 2, scenarios: [scenario] }) });
  const page = await newPage(url);
  await page.getByRole('tab', { name: 'Tests' }).click();
  const row = page.getByRole('listitem').filter({ has: page.getByRole('img', { name: 'Passed' }) });
  expect(await row.textContent()).toContain('No question was waiting');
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

test("a game with an extension plays and records in the sealed browser, and its code stays out of the person's", async () => {
  const code = extensionCode('own', { next: '() => ++count * 10' }, 'let count = 0; console.log("ran")');
  const files = gameWith({ own: inside(code) }, 'onKey("space", () => {\n  setX(ownNext());\n});\n');
  const { gandi, url } = previewAt(tempFolder(files), 'game');
  const page = await newPage('about:blank');
  const said: string[] = [];
  page.on('console', (message) => said.push(message.text()));
  await page.goto(url);
  await page.getByText('plays in a sealed browser').waitFor();
  await press(page, 'Record a test');
  await page.getByText('Recording.').waitFor();
  const picture = () => page.locator('.stage img').getAttribute('src');
  const before = await picture();
  await page.keyboard.press('Space');
  await expect.poll(picture, PATIENCE).not.toBe(before);
  await press(page, 'Finish');
  await page.getByRole('checkbox', { name: 'Box x' }).check();
  expect(await page.getByRole('textbox', { name: 'Box x =' }).inputValue()).toBe('10');
  await press(page, 'Save test');
  await page.getByText('It passes.').waitFor();
  expect(gandi.json('test', 'game')).toMatchObject({ passed: true, total: 1 });
  expect([said.includes('ran'), page.frames().length]).toEqual([false, 1]);
});

function withUnloadableBlock(): Uint8Array {
  const { json, assets } = withCatPage('').project;
  const hat = {
    opcode: 'ccw_hat_parameter',
    topLevel: true,
    next: null,
    parent: null,
    inputs: {},
    fields: {},
    x: 0,
    y: 0,
  };
  const targets = json.targets.map((target) => ({ ...target, blocks: { hat } }));
  const files = Object.fromEntries([...assets].map(([name, bytes]) => [name, bytes()]));
  return zipSync({ ...files, 'project.json': Buffer.from(JSON.stringify({ ...json, targets })) });
}

test('a version that the player refuses leaves the last good one playing', async () => {
  const folder = tempFolder(under('game', { 'stage/main.js': scoring(111) }));
  cli(folder).json('pack', 'game', 'game.sb3');
  const page = await newPage(previewAt(folder, 'game.sb3').url);
  await press(page, 'Go');
  await shownOnStage(page, '111');
  writeFiles(folder, { 'game.sb3': withUnloadableBlock() });
  await page.getByRole('alert').getByText('"ccw"').waitFor();
  await shownOnStage(page, '111');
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

/** Set SCREENSHOTS to a folder to look at them. */
async function keepScreenshot(page: Page, name: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

test('a new version of the game brings its own costumes, monitors and stage size', async () => {
  const { game, url } = previewOf({
    'stage/main.js': 'let old = 111;\nonFlag(() => { showVariable(old); });',
    'sprites/Box/costumes/box.svg': square(40, '#ff0000'),
    'sprites/Dot/costumes/dot.svg': square(10, '#00ff00'),
  });
  const page = await newPage(url);
  await press(page, 'Go');
  await shownOnStage(page, '111');
  const looking = (kind: string) => `let seen = "";
onFlag(() => { while (true) { if (touchingColor("#0000ff")) seen = "${kind} blue"; showVariable(seen); } });`;
  writeFiles(game, {
    'stage/main.js': '',
    'sprites/Box/costumes/box.svg': square(40, '#0000ff'),
    'sprites/Dot/main.js': looking('now'),
  });
  await shownOnStage(page, 'now blue');
  writeFiles(game, { 'sprites/Dot/main.js': looking('still') });
  await shownOnStage(page, 'still blue');
  expect(await page.frameLocator('iframe').locator('.sc-monitor-root').count()).toBe(1);

  const shape = () => page.locator('.stage').evaluate((stage) => Math.round(stage.clientWidth / stage.clientHeight));
  writeFiles(game, { 'stage/main.js': '// {"width":900,"height":300} // _twconfig_\n' });
  await expect.poll(shape, PATIENCE).toBe(3);
  writeFiles(game, { 'stage/main.js': '' });
  await expect.poll(shape, PATIENCE).toBe(1);
});

test('clicks on a stage of any size on the screen are recorded where they land', async () => {
  const { game, gandi, url } = previewOf({
    'stage/main.js': 'let hits = 0;\nlet clock = "010";',
    'sprites/Box/costumes/box.svg': square(20, '#ff0000'),
    'sprites/Box/main.js': `onFlag(() => { goToXY(180, -120); showVariable(hits); });
onClick(() => { hits += 1; goToXY(-200, 100); });`,
  });
  const page = await newPage(url);
  await page.setViewportSize({ width: 1800, height: 900 });
  await press(page, 'Record a test');
  await page.getByText('Recording.').waitFor();
  await shownOnStage(page, '0');
  const { x, y, width } = (await page.locator('.stage').boundingBox())!;
  expect(width).toBeGreaterThan(600);
  const click = (right: number, up: number) =>
    page.mouse.click(x + ((240 + right) * width) / 480, y + ((180 - up) * width) / 480);
  await click(0, 0);
  await click(180, -120);
  await shownOnStage(page, '1');
  await click(-200, 100);
  await shownOnStage(page, '2');
  await keepScreenshot(page, 'recording');
  await press(page, 'Finish');
  for (const name of ['hits', 'clock']) await page.getByRole('checkbox', { name }).check();
  await keepScreenshot(page, 'readings');
  await press(page, 'Save test');
  await page.getByText('It passes.').waitFor();
  const [{ file }] = gandi.json('test', 'game').scenarios;
  expect(readFileSync(join(game, '..', file), 'utf8')).toContain('variable("hits") == 2');
});

test('a held key, a drag, the wheel and a slider are recorded', async () => {
  const watcher =
    'onFlag(() => { waitUntil(steps > 3 && zoom == 1 && speed > 4); clicks += 77; showVariable(clicks); });';
  const { game, gandi, url } = previewOf({ ...CONTROLS, 'stage/watch.js': watcher });
  const page = await newPage(url);
  await press(page, 'Record a test');
  await page.getByText('Recording.').waitFor();
  await shownOnStage(page, 'speed');
  const { x, y, width } = (await page.locator('.stage').boundingBox())!;
  const moveTo = (right: number, up: number) =>
    page.mouse.move(x + ((240 + right) * width) / 480, y + ((180 - up) * width) / 480, { steps: 3 });
  await moveTo(0, 0);
  await page.mouse.down();
  await moveTo(100, -50);
  await page.mouse.up();
  await page.mouse.wheel(0, -100);
  // The second one is the keyboard's own repeat.
  await page.keyboard.down('a');
  await page.keyboard.down('a');
  await page.frameLocator('iframe:not([inert])').getByRole('slider').first().click();
  await shownOnStage(page, '77');
  await page.keyboard.up('a');
  await press(page, 'Finish');
  const reading = async (name: string) => Number(await page.getByRole('textbox', { name }).inputValue());
  expect(Math.hypot((await reading('Box x =')) - 100, (await reading('Box y =')) + 50)).toBeLessThan(3);
  expect(await page.getByText('Left out').count()).toBe(0);
  for (const box of await page.getByRole('checkbox').all()) await box.check();
  await press(page, 'Save test');
  await page.getByText('It passes.').waitFor();
  const { passed, scenarios } = gandi.json('test', 'game');
  const text = readFileSync(join(game, '..', scenarios[0].file), 'utf8');
  expect(passed).toBe(true);
  expect(text).toMatch(/wheel: up[^]*slider: speed, value: 5/);
  expect(text.match(/key: a, isDown: true/g)).toHaveLength(1);
});

test('a game is played, recorded and undone with the keyboard alone, and the focus is never lost', async () => {
  const { gandi, url } = previewOf({
    'stage/main.js': 'let score = 0;\nonFlag(() => { showVariable(score); });\nonKey("a", () => { score = 77; });',
  });
  const page = await newPage(url);
  const focused = () =>
    page.evaluate(() => {
      const { activeElement: it, body } = document;
      return it === body || it?.matches(':disabled')
        ? 'nothing'
        : (it!.ariaLabel ?? (it!.textContent || it!.localName));
    });
  const expectFocus = (name: string) => expect.poll(focused, { timeout: 15_000 }).toBe(name);
  async function tabTo(name: string, key = 'Tab') {
    for (let left = 12; left && (await focused()) !== name; left--) await page.keyboard.press(key);
    await expectFocus(name);
  }
  const enter = () => page.keyboard.press('Enter');
  async function play() {
    await shownOnStage(page, '0');
    await expectFocus('iframe');
    await page.keyboard.press('a');
    await shownOnStage(page, '77');
  }
  await page.getByText('Press Go').waitFor();
  await tabTo('Go').then(enter);
  await play();
  await tabTo('Record a test', 'Shift+Tab').then(enter);
  await page.getByText('Recording.').waitFor();
  await play();
  await tabTo('Finish', 'Shift+Tab').then(enter);
  await page.getByRole('checkbox').waitFor();
  await expect.poll(() => page.locator('[type=checkbox]:focus').count(), PATIENCE).toBe(1);
  await page.keyboard.press('Space');
  await tabTo('Save test').then(enter);
  await expectFocus('Close').then(enter);
  await expectFocus('Record a test');
  await page.getByText('1 of 1 passed').waitFor();

  gandi.json('write', 'stage/more.js', '--path', 'game', '--content', 'onFlag(() => { wait(1); });');
  await tabTo('Tests');
  await page.keyboard.press('ArrowLeft');
  await page.getByText('+onFlag(() => { wait(1); });').waitFor();
  await tabTo('Undo').then(enter);
  await page.getByText('Undid change').waitFor();
  await keepScreenshot(page, 'undone');
  await expectFocus('Undone');
});

/** Counts the sounds that start while the browser lets them be heard. */
const LISTEN = `const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...given) {
  start.apply(this, given);
  if (this.buffer?.duration > 0.05) setTimeout(() => console.log('sound', this.context.state), 300);
};`;

test('sounds are heard after Go, after an edit and while recording', async () => {
  const folder = tempFolder(under('game', { 'stage/main.js': '' }));
  const { game, gandi, url } = previewAt(folder, 'game');
  gandi.json('sound', '--path', 'game', '--target', 'stage', '--name', 'beep');
  const beeping = (pause: number) => ({ 'stage/main.js': `onFlag(() => { wait(${pause}); playSound("beep"); });` });
  writeFiles(game, beeping(0.1));
  const page = await newPage('about:blank');
  await page.addInitScript(LISTEN);
  await page.goto(url);
  for (const act of [
    () => press(page, 'Go'),
    () => writeFiles(game, beeping(0.2)),
    () => press(page, 'Record a test'),
  ]) {
    const heard = page.waitForEvent('console', (message) => message.text().startsWith('sound'));
    await act();
    expect((await heard).text()).toBe('sound running');
  }
});

test('the Studio view follows a task, with each gate and its evidence', async () => {
  const objection = 'It still jumps <b>twice</b>.';
  const { folder } = repositoryWith(JUMPER);
  const { env } = scriptedAgent({
    specialist: [{ files: MEND, reply: DONE }],
    verifier: [{ reply: objects(objection) }],
  });
  const { gandi, url } = previewAt(folder, '.', { ...env, GANDI_VERIFY: '{"maxRepairRounds":0}' });
  const page = await newPage(url);
  await page.getByRole('tab', { name: 'Studio' }).click();
  await page.getByText('The studio has no task.').waitFor();

  expect(gandi('game', 'debug', 'The player can jump twice').status).toBe(2);
  await page.getByRole('heading', { name: 'The player can jump twice' }).waitFor();
  await page.getByText('Blocked', { exact: true }).waitFor();
  await page.locator('.notice', { hasText: 'game resume' }).waitFor();
  expect(await page.getByRole('listitem').first().textContent()).toContain('A verifier agrees');
  const gate = (name: string) => page.getByRole('listitem').filter({ hasText: name });
  await gate('The tests pass').getByRole('img', { name: 'Passed' }).waitFor();
  await gate('A verifier agrees').getByRole('img', { name: 'Failed' }).waitFor();
  await gate('A verifier agrees').getByText(objection).waitFor();
  await page.getByText('The game plays without a fault').click();
  await gate('The game plays').locator('img').first().waitFor();
  await keepScreenshot(page, 'studio');

  writeFiles(folder, { 'notes.md': 'More.\n' });
  await page.getByText('their results no longer hold').waitFor();
  await gate('The tests pass').getByRole('img', { name: 'Not run yet' }).waitFor();

  gandi.json('game', 'cancel');
  await page.getByText('Cancelled', { exact: true }).waitFor();
});
