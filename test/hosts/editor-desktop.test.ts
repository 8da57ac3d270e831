import { spawn } from 'node:child_process';
import { afterAll, expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';
import { installGandiStandIn } from './support/gandi-desktop.ts';
import { serveScratchEditor } from './support/scratch-editor.ts';

const site = await serveScratchEditor();
afterAll(site.close);

test('doctor --live starts the desktop app, passes in a tab of its own, and closes that through the shell', async () => {
  const { appPath, port, pages, shellCalls } = await installGandiStandIn(`${site.origin}/?cloud=42`);
  const agent = agentIn(tempFolder(), { appPath, port, launchTimeoutMs: 150_000, browserPath: 'none' });
  expect((await agent('status')).editor).toBe('notRunning');

  const { text, failure } = await agent('doctor', { live: true });
  expect(failure, text).toBeUndefined();
  expect(text).toMatch(/^ok +editor save:/m);
  expect(site.uploads).toEqual([]);
  await expect.poll(pages, { timeout: 30_000 }).toHaveLength(1);
  expect(await shellCalls()).toEqual(['addView', 'beforeSwitchView', 'switchView', 'removeView']);
  expect((await agent('status')).editor).toBe('noTab');
}, 400_000);

test('an app that runs without a debug port is told apart, and is left running', async () => {
  const { appPath, port, isRunning } = await installGandiStandIn(site.origin);
  spawn(appPath, { stdio: 'ignore' });
  await expect.poll(isRunning, { timeout: 30_000 }).toBe(true);
  const agent = agentIn(tempFolder(), { appPath, port });
  expect((await agent('status')).editor).toBe('noDebugPort');
  await expect(agent('launch')).rejects.toThrow('without the debug port');
  expect(isRunning()).toBe(true);
});

test('with autoLaunch a call starts the app, and a tab that shows no editor is explained and closed', async () => {
  const { appPath, port, shellCalls } = await installGandiStandIn(`${site.origin}/projects/no-editor?`);
  const agent = agentIn(tempFolder(), { appPath, port, autoLaunch: true, launchTimeoutMs: 15_000 });
  await expect(agent('inspect', { path: 'editor' })).rejects.toThrow('online and signed in');
  expect((await shellCalls()).at(-1)).toBe('removeView');
});
