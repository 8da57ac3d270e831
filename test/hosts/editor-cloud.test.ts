// A signed-in Scratch editor that saves to a mock project server a second after each change.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { DebugPort } from '../../src/editor/devtools/transport.ts';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

const editor = await startScratchEditor();
afterAll(editor.close);
const page = await editor.visit('?cloud=42');
beforeEach(() => void editor.uploads.splice(0));

const settings = { port: editor.port, launchTimeoutMs: 150_000, autoLaunch: false };
const SCRIPT = { file: 'sprites/Dot/main.js', content: 'onFlag(() => { say("from the agent"); });' };
const pastAutosave = () => sleep(2500);
const uploaded = () => editor.uploads.map(({ path }) => path);

/** A client whose links have the cloud right, as the bridge's consent page gives it. */
function clientWithRight(cloud: string) {
  const debugPort = new DebugPort(settings);
  const links = async () => (await debugPort.links()).map((link) => ({ ...link, rights: { ...link.rights, cloud } }));
  return agentIn(tempFolder(), settings, [{ links, close: () => debugPort.close() }]);
}

test("the person's cloud project is read-only, and no tool makes it upload", async () => {
  const agent = agentIn(tempFolder(under('game', APPLES)), settings);
  await agent('open', { path: 'editor' });
  const changes = {
    write: SCRIPT,
    sprite: { action: 'create', name: 'New' },
    place: { x: 9 },
    variable: { action: 'create', name: 'made' },
    new: { editor: true },
    open: { path: 'game', editor: true },
    restore: { from: 'game' },
    verify: { path: 'game', live: true },
  };
  for (const [tool, input] of Object.entries(changes))
    await expect(agent(tool, input), tool).rejects.toMatchObject({ code: 'E_READ_ONLY' });
  for (const tool of ['inspect', 'run', 'screenshot', 'verify']) await agent(tool);
  await agent('save', { path: 'copy.sb3' });
  expect((await agent('status')).editors).toMatchObject([{ readOnly: expect.stringContaining('saves its project') }]);
  await agent('lease', { action: 'release' });

  await pastAutosave();
  expect(uploaded()).toEqual([]);
  expect(await page.evaluate('editorState.store.getState().scratchGui.projectChanged')).toBe(false);
});

test('the cloud right holds for its one project only', async () => {
  const write = { ...SCRIPT, path: 'editor', force: true };
  await expect(clientWithRight('43')('write', write)).rejects.toMatchObject({ code: 'E_READ_ONLY' });
  const agent = clientWithRight('42');
  await agent('write', write);
  await agent('lease', { action: 'release', path: 'editor' });
  await expect.poll(uploaded, { timeout: 30_000 }).toEqual(['/projects/42']);
  expect(editor.uploads[0]!.body).toContain('from the agent');
});

test('a tab that saves online is never given another project to try, even with the cloud right', async () => {
  const trial = clientWithRight('42')('verify', { path: 'editor', live: true });
  await expect(trial).rejects.toThrow('could upload the other project');
});

test.each([
  ['a saver that is not known', 'saver.storeProject = undefined', 'delete saver.storeProject', 'cannot be told'],
  ['a collaborative room', 'host.teamworkManager = {}', 'delete host.teamworkManager', 'collaborative room'],
])('%s means refusal, even with the cloud right', async (_, setUp, tidy, cause) => {
  await page.evaluate(`window.host = gandiStudioAgent.page.host;
    let fiber = root[Object.keys(root).find((key) => key.startsWith('__reactContainer'))].stateNode.current;
    while (!fiber.stateNode?.tryToAutoSave) fiber = fiber.child;
    window.saver = fiber.stateNode; ${setUp}`);
  onTestFinished(() => page.evaluate(tidy));
  await expect(clientWithRight('42')('place', { path: 'editor', x: 9, force: true })).rejects.toThrow(cause);
});

test("a copy in our own tab is edited with no upload, and the person's tab keeps its autosave", async () => {
  const agent = agentIn(tempFolder(), settings);
  const opening = editor.context.waitForEvent('page', { timeout: 150_000 });
  // Our tab opens at this address, where a signed-in editor uploads its blank project as soon as it shows.
  await page.evaluate(`history.replaceState(null, '', '?cloud=0')`);
  const { path } = await agent('launch', { copy: true });
  const ours = await opening;
  await agent('patch', { edits: [{ file: SCRIPT.file, old: 'from the agent', new: 'in the copy' }] });
  expect(await ours.evaluate('editorVm.toJSON()')).toContain('in the copy');
  expect(await ours.getByText('saving online is off here').isVisible()).toBe(true);
  expect(await agent('launch')).toMatchObject({ path, opened: false });
  await pastAutosave();
  expect(uploaded()).toEqual([]);

  expect(await page.getByText('saving online is off here').count()).toBe(0);
  await page.evaluate(`editorVm.renameSprite(editorVm.editingTarget.id, 'By hand')`);
  await expect.poll(uploaded, { timeout: 30_000 }).toEqual(['/projects/42']);
  expect(editor.uploads[0]!.body).not.toContain('in the copy');

  await ours.close();
  await expect(agent('read', { file: SCRIPT.file })).rejects.toMatchObject({ code: 'E_NO_EDITOR' });
});
