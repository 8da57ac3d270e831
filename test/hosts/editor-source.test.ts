// Compiled scripts in the real Scratch editor: what a person does there wins, and the rest keeps its source.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { EXTRA, HERO, HUNT, MATHS, PAGES } from '../support/hunt.ts';
import { agentIn } from '../support/tools.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

const editor = await startScratchEditor();
afterAll(editor.close);
const page = await editor.visit();
await page.evaluate(`window.vm = editorVm; window.sprite = (name) => vm.runtime.getSpriteTargetByName(name)`);

/** Long enough to take several comments, with what XML and a text box might change. */
const LONG = Array.from({ length: 400 }, (_, at) => `const 词${at} = "<a & 'b'>  \t😀 ${at}";\n`).join('');
const FILES: Record<string, string> = { ...HUNT, 'sprites/Hero/words.js': LONG };

async function withHunt() {
  const folder = tempFolder(under('game', FILES));
  const agent = agentIn(folder, { port: editor.port });
  onTestFinished(async () => void (await agent('lease', { action: 'release', path: 'editor', force: true })));
  await agent('open', { path: 'game', editor: true });
  await page.evaluate(`vm.setEditingTarget(sprite('Hero').id)`);
  const read = async (file: string) => (await agent('read', { file })).content as string;
  return { agent, read };
}

async function playInEditor(): Promise<string[]> {
  await page.evaluate('vm.greenFlag()');
  await page.waitForFunction('vm.runtime.threads.length === 0');
  return page.evaluate(`vm.runtime.getTargetForStage().lookupVariableByNameAndType('out', 'list').value.map(String)`);
}

/** Saves with the editor's own code, and unpacks where nothing is known of the project. */
async function savedElsewhere() {
  const folder = tempFolder();
  writeFileSync(
    join(folder, 'saved.sb3'),
    Buffer.from(
      await page.evaluate<string>(
        `vm.saveProjectSb3().then(async (blob) => btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (it) => String.fromCharCode(it)).join('')))`,
      ),
      'base64',
    ),
  );
  const agent = agentIn(folder);
  const { text } = await agent('unpack', { path: 'saved.sb3', folder: 'game' });
  const out = async () =>
    (await agentIn(folder)('run', { path: 'game', frames: 3, screenshot: false })).targets[0].lists.out;
  return { text, out, read: (file: string) => readFileSync(join(folder, 'game', file), 'utf8') };
}

/** The editor's own blocks, on which its menus and its dragging work. */
const inWorkspace = (code: string) =>
  page.evaluate(`{
    const canvas = document.querySelector('.injectionDiv');
    let fiber = canvas.parentElement[Object.keys(canvas.parentElement).find((key) => key.startsWith('__react'))];
    while (!fiber.stateNode?.workspace) fiber = fiber.return;
    const { workspace } = fiber.stateNode;
    ${code};
    undefined;
  }`);

test('source comes back after the editor has shown, played and saved it', async () => {
  const { agent } = await withHunt();
  if (process.env.EDITOR_SCREENSHOT) await page.screenshot({ path: process.env.EDITOR_SCREENSHOT });
  await agent('patch', { edits: [{ file: MATHS, old: 'calls += 1', new: 'calls += 2' }] });
  await agent('undo');
  expect(await playInEditor()).toEqual(['0', '100:9', '200:8', '250:5']);
  const { read, text } = await savedElsewhere();
  for (const file of [...PAGES, 'sprites/Hero/words.js']) expect(read(file)).toBe(FILES[file]);
  expect(text).not.toContain('in an editor');
});

test('a block that is taken out of a compiled script stays out, and the other scripts keep their source', async () => {
  const { agent, read } = await withHunt();
  await inWorkspace(`workspace.getTopBlocks().find((it) => it.type === 'event_whenbroadcastreceived' && it.toString().includes('fight'))
    .getDescendants().find((it) => it.type === 'data_replaceitemoflist').dispose(true)`);
  await expect.poll(() => read(HERO)).toContain('changedInEditor("onMessage"');
  const reply = await agent('read', { file: HERO });
  expect(reply.aside).toContain('This script was changed in an editor, so it is printed from its blocks.');
  expect(reply.content.split('changedInEditor')[0]).toBe(HUNT[HERO]!.split('onMessage')[0]);
  expect(await read(EXTRA)).toBe(HUNT[EXTRA]);
  expect(await playInEditor()).toEqual(['0', '100:9', '200:8', '250:7']);

  await agent('patch', { edits: [{ file: HERO, old: 'hp: 10 - i', new: 'hp: 20 - i' }] });
  const theirs = ['0', '100:19', '200:18', '250:17'];
  expect(await playInEditor()).toEqual(theirs);
  const saved = await savedElsewhere();
  expect(saved.read(HERO)).toBe(await read(HERO));
  expect(await saved.out()).toEqual(theirs);
});

test('a typed number, a new name and a copy of a sprite reach the source', async () => {
  const { read } = await withHunt();
  await inWorkspace(
    `workspace.getAllBlocks().find((it) => it.getFieldValue('TEXT') === '250').setFieldValue('150', 'TEXT')`,
  );
  await expect.poll(() => read(HERO)).toBe(HUNT[HERO]!.replace('250', '150'));
  await page.evaluate(`vm.renameSprite(sprite('Bat').id, 'Moth')`);
  await expect.poll(() => read(MATHS)).toBe(HUNT[MATHS]!.replace('Bat', 'Moth'));
  await page.evaluate(`vm.duplicateSprite(sprite('Hero').id)`);
  await expect.poll(() => read('sprites/Hero2/main.js')).toBe(HUNT[HERO]!.replace('250', '150'));
});
