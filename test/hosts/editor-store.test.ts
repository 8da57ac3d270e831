// The tools on the real Scratch editor, in a tab of the person's that cannot save online.
import { join } from 'node:path';
import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { readFileSync } from 'node:fs';
import { writeSb3, readSb3 } from '../../src/project/sb3.ts';
import type { Project } from '../../src/project/model.ts';
import { Editors } from '../../src/editor/editors.ts';
import { EditorStore } from '../../src/editor/store.ts';
import { loadSettings } from '../../src/tools/core/settings.ts';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { cli, targetIn } from '../support/gandi.ts';
import { agentIn } from '../support/tools.ts';
import { buildApples } from './support/build-apples.ts';
import { holdUp, startScratchEditor } from './support/scratch-editor.ts';

const editor = await startScratchEditor();
afterAll(editor.close);
const page = await editor.visit();
const pageErrors: Error[] = [];
page.on('pageerror', (error) => pageErrors.push(error));
await page.evaluate(`window.vm = editorVm; window.sprite = (name) => vm.runtime.getSpriteTargetByName(name)`);
afterEach(() => expect(pageErrors.splice(0)).toEqual([]));

const [BASKET, APPLE, STAGE] = ['sprites/Basket/main.js', 'sprites/Apple/main.js', 'stage/main.js'];
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" width="20" height="20"><circle r="9"/></svg>';
const inPage = <Value>(code: string) => page.evaluate<Value>(code);
const savedByEditor = async () => JSON.parse(await inPage<string>('vm.toJSON()'));

function client(folder: string, settings = {}) {
  const agent = agentIn(folder, { port: editor.port, ...settings });
  onTestFinished(async () => void (await agent('lease', { action: 'release', path: 'editor', force: true })));
  return agent;
}

async function withApples(files = {}, settings = {}) {
  const folder = tempFolder(under('game', { ...APPLES, ...files }));
  const agent = client(folder, settings);
  await agent('open', { path: 'game', editor: true });
  return { agent, folder };
}

/** Types into the field that shows `from`, as a person does. */
async function retype(name: string, from: string, to: string) {
  await inPage(`vm.setEditingTarget(sprite('${name}').id)`);
  await page.locator('.blocklyBlockCanvas').first().getByText(from, { exact: true }).click({ force: true });
  await page.keyboard.type(`${to}\n`);
  await page.waitForFunction(`vm.toJSON().includes('"${to}"')`);
}

test('catch-the-apples is built in the editor, saved, and played without moving the stage', async () => {
  const agent = client(tempFolder());
  await buildApples(agent, page);
  if (process.env.EDITOR_SCREENSHOT) await page.screenshot({ path: process.env.EDITOR_SCREENSHOT });

  const input = [{ frame: 0, key: 'right arrow', isDown: true }];
  expect(targetIn(await agent('run', { frames: 10, input }), 'Basket').x).toBe(80);
  expect(await inPage(`sprite('Basket').x`)).toBe(0);

  await inPage('vm.greenFlag()');
  await page.waitForFunction(`sprite('Apple').sprite.clones.some((it) => !it.isOriginal && it.visible && it.y < 150)`);
  await inPage('vm.stopAll()');
});

test('the structure tools change what the editor itself saves, and undo takes it all back', async () => {
  const { agent } = await withApples();
  const outline = (await agent('inspect')).targets;
  await agent('turn', { action: 'begin' });
  await agent('sprite', { action: 'duplicate', target: 'Apple', name: 'Pear' });
  await agent('sprite', { action: 'rename', target: 'Basket', name: 'Bowl' });
  await agent('costume', { target: 'Bowl', name: 'dot', svg: DOT });
  await agent('costume', { action: 'delete', target: 'Bowl', name: 'basket' });
  await agent('sound', { target: 'Bowl', name: 'beep' });
  await agent('variable', { action: 'create', name: '__proto__', type: 'list', value: ['a', 'b'] });
  await agent('variable', { action: 'rename', name: 'score', newName: 'points' });
  await agent('place', { target: 'Apple', x: 400, size: 50, layer: 'front' });
  const content = 'let lives = 3;\n// Hello\nonFlag(() => { showVariable(lives); penDown(); broadcast("go"); });';
  await agent('write', { file: 'sprites/Pear/extra.js', content });
  await agent('apply', { target: 'stage', mode: 'append', xml: '<block type="event_whenstageclicked"/>' });

  const { targets, monitors, extensions } = await savedByEditor();
  const [stage, apple, bowl, pear] = ['Stage', 'Apple', 'Bowl', 'Pear'].map((name) =>
    targets.find((it: { name: string }) => it.name === name),
  );
  expect(Object.values(stage.variables)).toEqual([['points', 0]]);
  expect(Object.values(stage.lists)).toEqual([['__proto__', ['a', 'b']]]);
  expect(Object.values(stage.broadcasts)).toEqual(['go']);
  expect(JSON.stringify(stage.blocks)).toContain('event_whenstageclicked');
  expect(apple).toMatchObject({ x: 400, size: 50, layerOrder: 3 });
  expect(JSON.stringify(apple.blocks)).toContain('"Bowl"');
  expect(bowl).toMatchObject({ costumes: [{ name: 'dot' }], sounds: [{ name: 'beep' }] });
  expect(Object.values(pear.comments)).toContainEqual(expect.objectContaining({ text: 'Hello' }));
  expect(monitors).toMatchObject([{ params: { VARIABLE: 'lives' }, spriteName: 'Pear', visible: false }]);
  expect(extensions).toEqual(['pen']);
  expect(await inPage(`vm.renderer.getCurrentSkinSize(sprite('Bowl').drawableID)`)).toEqual([20, 20]);
  expect(
    await inPage(`Boolean(sprite('Bowl').sprite.soundBank.getSoundPlayer(sprite('Bowl').sprite.sounds[0].soundId))`),
  ).toBe(true);
  expect((await agent('read', { file: 'sprites/Pear/extra.js' })).content).toContain('penDown');

  await agent('undo');
  expect((await agent('inspect')).targets).toEqual(outline);
  expect((await savedByEditor()).monitors).toEqual([]);
});

test('a block that is edited by hand between read and write gives E_CONFLICT, and undo leaves it alone', async () => {
  const { agent } = await withApples();
  const edits = [
    { file: BASKET, old: 'changeX(8)', new: 'changeX(9)' },
    { file: APPLE, old: 'repeat(5', new: 'repeat(7' },
  ];
  await agent('patch', { edits });
  const { content } = await agent('read', { file: BASKET });
  await retype('Basket', '-150', '-123');

  await expect(agent('write', { file: BASKET, content })).rejects.toMatchObject({ code: 'E_CONFLICT' });
  expect((await agent('undo')).skipped).toContainEqual({ file: BASKET, reason: 'it has been changed since' });
  expect((await agent('read', { file: BASKET })).content).toContain('goToXY(0, -123)');
  expect((await agent('read', { file: APPLE })).content).toContain('repeat(5');
});

test('a running game makes no conflict, keeps its values, and its untouched scripts run on', async () => {
  const counting =
    'let score = 0;\nonFlag(() => { while (true) { score += 1; wait(0); } });\nonFlag(() => { wait(900); });';
  const { agent } = await withApples({ [STAGE]: counting });
  const score = `Object.values(vm.runtime.getTargetForStage().variables)[0].value`;
  const threads = `vm.runtime.threads.filter((it) => it.target.isStage && !it.isKilled)`;
  const { content } = await agent('read', { file: STAGE });
  await inPage('vm.greenFlag()');
  await page.waitForFunction(`${score} > 5`);
  const reached = await inPage<number>(`window.counter = ${threads}[0]; ${score}`);

  await agent('write', { file: STAGE, content: content.replace('900', '901') });
  expect(await inPage(`${threads}.map((it) => it === counter)`)).toEqual([true]);
  expect(await inPage(score)).toBeGreaterThanOrEqual(reached);
  expect(await inPage(`sprite('Basket').y`)).toBe(-150);

  await agent('variable', { action: 'set', name: 'score', value: -9000 });
  expect(await inPage(score)).toBeLessThan(0);
  await agent('sprite', { action: 'delete', target: 'Apple' });
  expect(await inPage('vm.runtime.targets.map((it) => it.getName())')).toEqual(['Stage', 'Basket']);
  await inPage('vm.stopAll()');
});

test('the first edit takes the lease, even from a client in another folder', async () => {
  await withApples();
  const other = client(tempFolder());
  const move = { path: 'editor', target: 'Basket', x: 5 };
  await expect(other('place', move)).rejects.toMatchObject({ code: 'E_LEASE' });
  await other('place', { ...move, force: true });
  expect(await inPage(`sprite('Basket').x`)).toBe(5);
});

test('when the person opens another project, a binding fails and undo does not reach into it', async () => {
  const { agent } = await withApples();
  await agent('sprite', { action: 'delete', target: 'Apple' });
  await agent('bind');
  await inPage(
    `vm.saveProjectSb3().then((it) => it.arrayBuffer()).then((it) => vm.loadProject(it)).then(() => sprite('Basket').setXY(7, 7))`,
  );

  await expect(agent('place', { target: 'Basket', x: 5 })).rejects.toMatchObject({ code: 'E_BINDING' });
  await agent('bind');
  await expect(agent('undo')).rejects.toThrow('another project');
});

test('replacing the project is accepted, reported by status, and keeps unsaved work for a later command', async () => {
  const { folder } = await withApples();
  const gandi = cli(folder, { env: { GANDI_PORT: String(editor.port) } });
  const { accepted, operationId, turn } = gandi.json('new', '--editor', '--sprite', 'Fresh', '--force');
  expect(accepted).toBe(true);
  expect(gandi.json('status').projectReplacements.at(-1)).toEqual({ operationId, state: 'completed' });
  expect(await inPage(`Boolean(sprite('Fresh'))`)).toBe(true);

  gandi.json('restore', '--turn', turn);
  expect(await inPage('vm.runtime.targets.map((it) => it.getName())')).toEqual(['Stage', 'Apple', 'Basket']);
});

const FAIL_NEXT_LOAD = `vm.installTargets = () => { delete vm.installTargets; throw new Error('out of order'); }; 0`;

test('check --live, and a load that the editor refuses, put the old project back', async () => {
  const { agent, folder } = await withApples();
  await agent('bind');
  await agent('place', { target: 'Basket', x: 33 });
  await agent('pack', { path: 'game', output: 'good.sb3' });
  expect(await agent('verify', { path: 'good.sb3', live: true })).toMatchObject({ ok: true, loaded: true });
  expect(await inPage(`sprite('Basket').x`)).toBe(33);

  await inPage(FAIL_NEXT_LOAD);
  const refused = await agent('verify', { path: 'good.sb3', live: true });
  expect(refused).toMatchObject({ ok: false, errors: [{ message: 'out of order' }] });
  expect(await inPage(`sprite('Basket').x`)).toBe(33);
  await inPage(FAIL_NEXT_LOAD);
  await expect(agent('restore', { from: 'good.sb3' })).rejects.toThrow('out of order');
  expect((await agent('status')).projectReplacements.at(-1).state).toBe('failed');
  await agent('undo');
  expect(await inPage(`sprite('Basket').x`)).toBe(0);

  const { json, assets } = readSb3(readFileSync(join(folder, 'good.sb3')), 'good') as Project;
  const extensionURLs = { mine: `${editor.origin}/mine.js` };
  writeFiles(folder, { 'foreign.sb3': writeSb3({ json: { ...json, extensionURLs }, assets }) });
  await expect(agent('open', { path: 'foreign.sb3', editor: true })).rejects.toThrow('third-party code');
});

test('an edit that the editor fails half way leaves the project as it was', async () => {
  const { agent } = await withApples();
  const before = await agent('inspect');
  await inPage(`sprite('Basket').blocks.createBlock = () => { throw new Error('out of order'); }; 0`);
  const edits = [
    { file: APPLE, old: 'repeat(5', new: 'repeat(7' },
    { file: BASKET, old: 'changeX(8)', new: 'changeX(9)' },
  ];
  await expect(agent('patch', { edits })).rejects.toMatchObject({ code: 'E_EDITOR_FAILED' });
  expect((await agent('inspect')).targets).toEqual(before.targets);
  expect((await agent('read', { file: APPLE })).content).toContain('repeat(5');
});

const FASTER = { edits: [{ file: BASKET, old: 'changeX(8)', new: 'changeX(987)' }] };

test('an edit by hand in the last moment before the commit wins', async () => {
  const { agent } = await withApples();
  const { reached } = await holdUp(page, '_addSprite3');
  const patching = agent('patch', FASTER).catch((error) => error);
  await reached;
  await retype('Basket', '-150', '-124');
  await inPage('goOn()');
  expect(await patching).toMatchObject({ code: 'E_CONFLICT' });
  expect(await inPage('vm.toJSON()')).not.toContain('"987"');
});

test('an edit that times out says that nothing changed, and is never made later', async () => {
  const { folder } = await withApples();
  const agent = client(folder, { launchTimeoutMs: 3000 });
  const { reached } = await holdUp(page, '_addSprite3');
  await expect(agent('patch', { ...FASTER, path: 'editor', force: true })).rejects.toMatchObject({
    code: 'E_EDITOR_TIMEOUT',
    details: { outcome: 'unchanged' },
  });
  await reached;
  await inPage('goOn(); new Promise((resolve) => setTimeout(resolve, 500))');
  expect(await inPage('vm.toJSON()')).not.toContain('"987"');
});

test("test plays the working folder's scenarios on the editor's project", async () => {
  const { agent, folder } = await withApples();
  const scenarios = [{ name: 'moves', hold: 'right arrow', frames: 10, expect: 'Basket.x == 80' }];
  writeFiles(folder, { 'tests/a.yaml': JSON.stringify({ version: 2, scenarios }) });
  for (const runner of ['fast', 'host-stage'])
    expect(await agent('test', { path: 'editor', runner })).toMatchObject({ passed: true, total: 1 });
});

test('an edit that is still being put back when the wait ends is not reported as made', async () => {
  const { folder } = await withApples();
  await inPage(`sprite('Basket').blocks.createBlock = () => { throw new Error('out of order'); }; 0`);
  const { reached } = await holdUp(page, 'loadProject');
  await expect(
    client(folder, { launchTimeoutMs: 3000 })('patch', { ...FASTER, path: 'editor', force: true }),
  ).rejects.toMatchObject({ code: 'E_EDITOR_TIMEOUT', details: { outcome: 'unknown' } });
  await reached;
  await inPage('goOn()');
});

test("an edit by hand that another call has read is not taken back by the same client's edit", async () => {
  const { folder } = await withApples();
  const editors = new Editors(loadSettings({ port: editor.port }, { GANDI_CONFIG_DIR: folder }), () => undefined);
  onTestFinished(() => editors.close());
  const store = new EditorStore('editor', join(folder, '.gandi/editor'), editors);
  const { snapshot } = await store.load();
  await retype('Basket', '-150', '-125');
  await store.load();
  const edited = snapshot.withFiles(new Map([[STAGE, Buffer.from('let score = 3;')]]));
  await expect(store.commit(snapshot, edited)).rejects.toMatchObject({ code: 'E_CONFLICT' });
  expect(await inPage('vm.toJSON()')).toContain('"-125"');
});

test('scripts that only change their order are played in the new one', async () => {
  const [first, second] = [1, 2].map((score) => `onFlag(() => {\n  score = ${score};\n});\n`);
  const { agent } = await withApples({ [STAGE]: `let score = 0;\n${first}${second}` });
  await agent('read', { file: STAGE });
  await agent('write', { file: STAGE, content: `let score = 0;\n${second}${first}` });
  for (const runner of ['host-stage', 'fast'])
    expect(targetIn(await agent('run', { runner, frames: 1 }), 'Stage').variables.score, runner).toBe('1');
});

test('a block that a plugin changes without any event is read, and is not overwritten', async () => {
  const { agent } = await withApples();
  const { content } = await agent('read', { file: BASKET });
  await inPage(
    `Object.values(sprite('Basket').blocks._blocks).find((it) => it.fields.NUM?.value == -150).fields.NUM.value = '-126'`,
  );
  await expect(agent('write', { file: BASKET, content })).rejects.toMatchObject({ code: 'E_CONFLICT' });
  expect((await agent('read', { file: BASKET })).content).toContain('goToXY(0, -126)');
});
