import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { dependencyFile } from '../../src/base/package.ts';
import { APPLES, HOLD_RIGHT, under } from '../support/apples.ts';
import { computer, mcpWith } from '../support/bridge.ts';
import { buildApples } from './support/build-apples.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

const SOON = { timeout: 30_000 };

let editor: Awaited<ReturnType<typeof startScratchEditor>>;
beforeAll(async () => void (editor = await startScratchEditor()));
afterAll(() => editor.close());

/** Set SCREENSHOTS to a folder to look at them. */
async function keepScreenshot(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  await page.bringToFront();
  await page.screenshot({ path: join(folder, `${name}.png`) });
}

const CUT_AFTER_NEXT_EDIT = `{
  const [{ answer }, { send }] = [gandiStudioAgent, WebSocket.prototype];
  let method;
  gandiStudioAgent.answer = (...given) => answer(...given).finally(() => (method = given[0]));
  WebSocket.prototype.send = function (message) {
    if (method !== 'apply' || window.wasCut) return send.call(this, message);
    window.wasCut = true;
    this.close();
  };
  null;
}`;

const badgeOf = (page: Page) => page.locator('#gandi-studio-badge .badge');
const noticeOf = (page: Page) => page.locator('#gandi-studio-badge [role=status]').textContent();
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

const COLORS = { grey: 'rgb(154, 161, 173)', green: 'rgb(46, 204, 113)', yellow: 'rgb(245, 197, 24)' };
const expectDot = (page: Page, color: keyof typeof COLORS) =>
  expect
    .poll(() => badgeOf(page).evaluate((badge) => getComputedStyle(badge, '::before').backgroundColor), SOON)
    .toBe(COLORS[color]);

async function openConsent(page: Page, button: string) {
  await badgeOf(page).click();
  const opening = editor.context.waitForEvent('page');
  await press(page, button);
  const consent = await opening;
  onTestFinished(() => consent.close());
  await consent.locator('form').waitFor();
  return consent;
}

async function allow(consent: Page, page: Page, button = 'Allow') {
  await press(consent, button);
  await page.bringToFront();
  await expectDot(page, 'green');
}

/** Each test's tab leaves no key for the next, whose service has another port. */
function forOneTest(page: Page): Page {
  onTestFinished(() => page.evaluate('localStorage.clear()').then(() => page.close()));
  return page;
}

test('in Scratch, a person allows their site, and a game is built and kept through a restart and a reload', async () => {
  const pc = await computer();
  const { userscript } = await pc.json('start');
  const page = forOneTest(await editor.visit());
  await page.addScriptTag({ url: userscript });
  await expectDot(page, 'grey');
  const { call, attempt } = await mcpWith(pc, []);
  expect(await attempt('use')).toMatch(/^E_NO_EDITOR: .*press Connect/);

  const consent = await openConsent(page, 'Connect');
  expect(await consent.locator('.origin b').textContent()).toBe(editor.origin);
  await consent.getByLabel('Use the network').check();
  await allow(consent, page);
  // For five seconds after a click, an edit leaves the workspace on the person's sprite.
  await page.waitForTimeout(5000);
  await buildApples(call, page);
  await keepScreenshot(page, 'bridge');
  const [{ id, rights }] = (await pc.json('editors')).editors;
  expect(rights).toEqual({ project: true, extensions: false, network: true });
  await pc.json('use', id);
  await pc.json('bind');

  await pc.json('stop');
  await expectDot(page, 'yellow');
  expect(await noticeOf(page)).toContain('was lost');
  await pc.json('start');
  await expectDot(page, 'green');
  expect(await call('run', { frames: 10, input: HOLD_RIGHT })).toContain('Basket: x 80');
  // The edit goes through, and the connection breaks before its answer is sent.
  await page.evaluate(CUT_AFTER_NEXT_EDIT);
  await pc.json('variable', 'create', 'lives', '--force');
  expect(await page.evaluate('wasCut && editorVm.toJSON().includes("lives")')).toBe(true);
  await pc.json('undo');
  expect(await pc.json('read', 'stage/main.js')).toMatchObject({ content: expect.not.stringContaining('lives') });

  await page.reload();
  await page.addScriptTag({ url: userscript });
  await expectDot(page, 'green');
  expect((await pc.json('editors')).editors).toMatchObject([{ id, rights }]);
  // Scratch starts again with its cat, which is another project.
  expect((await pc.gandi(['files'])).stderr).toMatch(/^E_BINDING/);
  await call('restore', { from: 'apples.sb3', force: true });
  expect(await page.evaluate('editorVm.runtime.targets.length')).toBe(3);

  await pc.json('revoke', editor.origin);
  await expectDot(page, 'grey');
  expect([await noticeOf(page), await page.evaluate('localStorage.getItem("gandi-studio.key")')]).toEqual([
    expect.stringContaining('revoked'),
    null,
  ]);

  const paired = await mcpWith(pc, ['--pair', '--editor-only']);
  const { port, code } = await paired.pairing();
  await badgeOf(page).click();
  await page.getByLabel('Port', { exact: true }).fill(String(port));
  await page.getByLabel('Pairing code').fill(code);
  await keepScreenshot(page, 'panel');
  await press(page, 'Pair');
  await expectDot(page, 'green');
  await paired.call('sprite', { action: 'rename', target: 'Basket', name: 'Bowl', force: true });
  expect(await page.evaluate('editorVm.runtime.getSpriteTargetByName("Bowl") !== undefined')).toBe(true);
}, 400_000);

test('a cloud project is uploaded only once the person has ticked that right', async () => {
  const pc = await computer();
  const { userscript } = await pc.json('start');
  const page = forOneTest(await editor.visit('?cloud=42'));
  await page.addScriptTag({ url: userscript });
  const consent = await openConsent(page, 'Connect');
  await keepScreenshot(consent, 'consent');
  await allow(consent, page);
  const edit = () => pc.gandi(['variable', 'editor', 'create', 'lives']);
  expect((await edit()).stderr).toMatch(/^E_READ_ONLY/);
  expect(editor.uploads).toEqual([]);

  const again = await openConsent(page, 'Change rights');
  await again.getByRole('link', { name: '中文' }).click();
  await again.getByLabel('直接修改云端作品 42').check();
  await again.emulateMedia({ colorScheme: 'dark' });
  await keepScreenshot(again, 'consent-zh');
  await allow(again, page, '允许');
  expect(await edit()).toMatchObject({ status: 0 });
  await expect.poll(() => editor.uploads.find(({ path }) => path === '/projects/42')?.body, SOON).toContain('lives');

  await badgeOf(page).click();
  await press(page, 'Disconnect');
  await expect.poll(() => pc.json('grants'), SOON).toEqual({ grants: [] });
});

/** A page with TurboWarp's real VM as `vm`, and no editor around it. */
async function turboWarpVm(sb3: Buffer): Promise<Page> {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<body>'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const page = forOneTest(await editor.context.newPage());
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.addScriptTag({ path: dependencyFile('@turbowarp/packager/dist/scaffolding/scaffolding-full.js') });
  await page.evaluate(`const player = new Scaffolding.Scaffolding();
    player.setup();
    window.hostVm = player.vm;
    hostVm.securityManager.getSandboxMode = () => 'unsandboxed';
    player.loadProject(Uint8Array.fromBase64('${sb3.toString('base64')}').buffer).then(() => {})`);
  return page;
}

async function serviceAndGame() {
  const pc = await computer(under('game', APPLES));
  await pc.json('pack', 'game', 'game.sb3');
  return { pc, scripts: await pc.json('start'), page: await turboWarpVm(readFileSync(join(pc.folder, 'game.sb3'))) };
}

test("the extension connects TurboWarp's VM, and leaves nothing in its project", async () => {
  const { pc, scripts, page } = await serviceAndGame();
  const before = await page.evaluate('hostVm.toJSON()');
  await page.evaluate(`hostVm.extensionManager.loadExtensionURL('${scripts.extension}')`);
  expect(await page.evaluate(`hostVm.extensionManager.isExtensionLoaded('gandistudio')`)).toBe(true);
  await allow(await openConsent(page, 'Connect'), page);
  expect((await pc.json('read', 'editor', 'sprites/Basket/main.js')).content).toContain('goToXY(0, -150)');
  expect(await page.evaluate('hostVm.toJSON()')).toBe(before);
});

test("the plugin registers with a stand-in for Gandi's host, speaks Chinese, and survives being loaded again", async () => {
  const { pc, scripts, page } = await serviceAndGame();
  // Gandi starts a plugin before it disposes of the earlier one of that name.
  await page.evaluate(`Object.defineProperty(navigator, 'language', { value: 'zh-CN' });
    window.plugins = {};
    window.Scratch = { plugins: { register(plugin, name) {
      const started = plugin({ vm: hostVm, teamworkManager: {} });
      plugins[name]?.dispose();
      plugins[name] = started;
    } } }; null`);
  await page.addScriptTag({ url: scripts.plugin });
  await allow(await openConsent(page, '连接'), page, '允许');
  const { editors } = await pc.json('editors');
  await page.addScriptTag({ url: scripts.plugin });
  await expectDot(page, 'green');
  expect(await noticeOf(page)).toBe('已连接 gandi-studio。');
  expect(await pc.json('editors')).toMatchObject({ editors: [{ id: editors[0].id }] });
  expect((await pc.gandi(['variable', 'editor', 'create', 'lives'])).stderr).toMatch(
    /^E_READ_ONLY.*collaborative room/,
  );

  await page.evaluate(`plugins['gandi-studio'].dispose()`);
  expect([await badgeOf(page).count(), await pc.json('editors')]).toEqual([0, { editors: [] }]);
});
