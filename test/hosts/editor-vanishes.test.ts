// A tab of the real Scratch editor that goes while it is being worked on.
import type { Page } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { computer } from '../support/bridge.ts';
import { holdUp, startScratchEditor } from './support/scratch-editor.ts';

const editor = await startScratchEditor();
afterAll(editor.close);

const FASTER = ['patch', '--edits', '[{"file":"sprites/Basket/main.js","old":"changeX(8)","new":"changeX(9)"}]'];
const UNKNOWN = { status: 1, stderr: expect.stringMatching(/^E_EDITOR_GONE.*not known whether the change was made/) };

async function allowBridge(page: Page, userscript: string) {
  await page.addScriptTag({ url: userscript });
  await page.locator('#gandi-studio-badge .badge').click();
  const opening = editor.context.waitForEvent('page');
  await page.getByRole('button', { name: 'Connect', exact: true }).click();
  const consent = await opening;
  await consent.getByRole('button', { name: 'Allow', exact: true }).click();
  await page.locator('#gandi-studio-badge .connected').waitFor();
  await consent.close();
  // The next test's service has another port.
  await page.evaluate('localStorage.clear()');
}

async function applesOver(transport: string) {
  const page = await editor.visit();
  onTestFinished(() => page.close());
  const pc = await computer(under('game', APPLES), transport === 'bridge' ? {} : { GANDI_PORT: String(editor.port) });
  if (transport === 'bridge') await allowBridge(page, (await pc.json('start')).userscript);
  await pc.json('open', 'game', '--editor');
  return { page, ...pc };
}

describe.each(['debug port', 'bridge'])('over the %s', (transport) => {
  test('an edit whose tab closes has an unknown outcome, and its restore point is kept', async () => {
    const { page, gandi, json } = await applesOver(transport);
    const { reached } = await holdUp(page, '_addSprite3');
    const patching = gandi(FASTER);
    await reached;
    await page.close();
    expect(await patching).toMatchObject(UNKNOWN);
    expect((await json('turn')).turns[0].files).toContain('sprites/Basket/main.js');
  });

  test('a run whose tab closes fails', async () => {
    const { page, gandi } = await applesOver(transport);
    const running = gandi(['run', '--runner', 'host-stage', '--frames', '10000000']);
    await page.waitForFunction('gandiStudioAgent.page.progress');
    await page.close();
    expect(await running).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/^E_EDITOR_GONE/) });
  });

  test('a project whose tab closes while it loads is not said to be on its way', async () => {
    const { page, gandi } = await applesOver(transport);
    const { reached } = await holdUp(page, 'loadProject');
    const loading = gandi(['new', '--editor', '--force']);
    await reached;
    await page.waitForTimeout(500);
    await page.close();
    expect(await loading).toMatchObject(UNKNOWN);
  });
});

test('a tab that is reloaded in the middle of an edit cannot say that nothing was changed', async () => {
  const { page, gandi } = await applesOver('debug port');
  const { reached } = await holdUp(page, '_addSprite3');
  const patching = gandi(FASTER);
  await reached;
  await page.goto(`${editor.origin}/projects/no-editor`);
  expect(await patching).toMatchObject(UNKNOWN);
});
