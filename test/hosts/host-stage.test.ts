import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { decodePicture, unlikeShare } from '../../src/stage/index.ts';
import { APPLES, NEVER_YIELDS, under } from '../support/apples.ts';
import { AFTER_EVERY_CONTROL, CONTROLS, EVERY_CONTROL } from '../support/controls.ts';
import { tempFolder } from '../support/folders.ts';
import { COMMAND, envFor, targetIn } from '../support/gandi.ts';
import { GUARDED } from '../support/guarded.ts';
import { agentIn } from '../support/tools.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

let editor: Awaited<ReturnType<typeof startScratchEditor>>;
let page: Page;

beforeAll(async () => {
  editor = await startScratchEditor();
  page = await editor.visit();
});
afterAll(() => editor?.close());

const ON_STAGE = { runner: 'host-stage', screenshot: false };
const BOX = { 'sprites/Box/costumes/box.svg': APPLES['sprites/Basket/costumes/basket.svg'] };

async function inEditor(files: Record<string, string>) {
  const folder = tempFolder(under('game', files));
  const settings = { port: editor.port, launchTimeoutMs: 90_000 };
  const agent = agentIn(folder, settings);
  await agent('open', { path: 'game', editor: true, force: true });
  return { agent, folder, cancellable: (signal: AbortSignal) => agentIn(folder, settings, undefined, { signal }) };
}

test('catch-the-apples plays the same on fast and on host-stage, and continues', async () => {
  const { agent, folder } = await inEditor(APPLES);
  const { targets } = await agent('run', { frames: 2, includeClones: true, screenshot: false });
  const appleX = targets.at(-1).x;
  const key = appleX > 0 ? 'right arrow' : 'left arrow';
  const input = [
    { frame: 0, key },
    { frame: Math.ceil(Math.abs(appleX) / 8), key, isDown: false },
  ];
  const play = (runner: string) =>
    agent('run', { runner, frames: 140, input, includeClones: true, screenshot: `${runner}.png` });
  const [fast, live] = [await play('fast'), await play('host-stage')];
  expect(Number(targetIn(fast, 'Stage').variables.score)).toBeGreaterThan(0);
  expect(live.targets).toEqual(fast.targets);
  const [ours, theirs] = await Promise.all(
    ['fast', 'host-stage'].map((name) => decodePicture(readFileSync(join(folder, `${name}.png`)))),
  );
  expect(unlikeShare(ours!, theirs!)).toBeLessThan(0.002);

  const later = await agent('run', { frames: 100, greenFlag: false, screenshot: false });
  expect(later).toMatchObject({ runner: 'host-stage', totalFrames: 240, clones: {} });
  expect(later.targets).toEqual((await agent('run', { frames: 240, input, screenshot: false })).targets);
});

test.each(['host-stage', 'browser'])('keys repeat, and a drag, the wheel and sliders work on %s', async (runner) => {
  const { agent } = await inEditor(CONTROLS);
  expect(await agent('run', { ...EVERY_CONTROL, runner })).toMatchObject(AFTER_EVERY_CONTROL);
});

test('a game-second is 30 frames, even after the person has pressed the green flag', async () => {
  const { agent } = await inEditor({
    ...BOX,
    'stage/main.js': 'let frames = 0;\nlet seconds = 0;',
    'sprites/Box/main.js':
      'onFlag(() => { frames = 0; while (true) { turnRight(1); frames += 1; seconds = timer(); } });',
  });
  await page.click('[class*="green-flag_green-flag"]');
  await page.waitForFunction('editorVm.runtime.targets[1].direction !== 90');
  const played = async (seconds: number) => targetIn(await agent('run', { ...ON_STAGE, seconds }), 'Stage').variables;
  expect(await played(1)).toEqual({ frames: '30', seconds: String((29 * 33) / 1000) });
  expect((await played(300)).frames).toBe('9000');
});

test("an extension's blocks are edited as pages and played, with clicks, answers and conditions", async () => {
  const { agent, folder } = await inEditor(BOX);
  const content = `onClick(() => {
  setPenColor("#ff0000");
  setPenSize(40);
  penDown();
  goToXY(150, 0);
  goToXY(150, 100);
  playDrum("cowbell", 0.25);
  ask("Name?");
  say(answer());
});
`;
  await agent('write', { file: 'sprites/Box/main.js', content });
  expect((await agent('read', { file: 'sprites/Box/main.js' })).text).toBe(content.trim());
  expect((await agent('extension', { words: 'pen' })).extensions[0]).toMatchObject({ id: 'pen', loaded: true });
  const input = [{ frame: 0, x: 30, y: 0, click: true }];
  const asked = await agent('run', { ...ON_STAGE, input, screenshot: 'pen.png' });
  expect(asked.question).toEqual({ target: 'Box', text: 'Name?' });
  const { data, width } = await decodePicture(readFileSync(join(folder, 'pen.png')));
  expect([...data.slice((180 * width + 320) * 4).slice(0, 3)]).toEqual([255, 0, 0]);
  const answered = await agent('run', {
    greenFlag: false,
    input: [{ frame: 0, answer: 'Ada' }],
    until: 'said("Ada") && !Box.touching("edge")',
  });
  expect(answered).toMatchObject({ said: ['Ada'], until: { reached: true } });
});

test('a run that enlarges a costume does not change what the next run touches', async () => {
  const { agent } = await inEditor({
    'stage/main.js': 'let hits = "";',
    'sprites/Box/costumes/hair.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" width="20" height="20"><rect x="10.2" width="0.1" height="20"/></svg>',
    'sprites/Box/main.js': `onFlag(() => {
  setX(-3);
  repeat(6, () => { hits = join(hits, touching("mouse pointer")); changeX(1); });
  setSize(800);
  if (touching("mouse pointer")) hide();
});`,
  });
  const input = [{ frame: 0, x: 0, y: 0 }];
  const hits = async () => targetIn(await agent('run', { ...ON_STAGE, frames: 10, input }), 'Stage').variables.hits;
  const first = await hits();
  expect([first, await hits()]).toEqual([expect.stringContaining('true'), first]);
});

/** All that a run could disturb. Functions and objects are told apart by identity. */
const STATE = `(() => {
  const known = (window.known ??= new Map());
  const identity = (thing) => known.get(thing) ?? known.set(thing, known.size).size - 1;
  const { runtime } = editorVm;
  const { renderer, ioDevices } = runtime;
  renderer.draw();
  return {
    project: editorVm.toJSON(),
    picture: renderer.canvas.toDataURL(),
    targets: runtime.targets.map((it) => [identity(it), identity(it.sprite.soundBank), it.x, it.effects.ghost]),
    scripts: runtime.threads.filter((it) => !it.updateMonitor).map(identity),
    drawables: [renderer._drawList, Object.keys(renderer._allDrawables), Object.keys(renderer._allSkins)],
    listeners: runtime.eventNames().map((event) => [event, runtime.listeners(event).map(identity)]),
    globals: [Date, Date.now, Math.random, setTimeout, setInterval, clearTimeout, Function.prototype.bind].map(identity),
    parts: [runtime._step, runtime.startHats, runtime.sequencer.timer, runtime.audioEngine, editorVm.emit, renderer.draw].map(identity),
    keys: [Object.keys(runtime).sort(), ioDevices.keyboard._keysPressed, ioDevices.mouse.getIsDown()],
    timerStart: ioDevices.clock._projectTimer.startTime,
    clones: runtime._cloneCounter,
    dirty: editorState.store.getState().scratchGui.projectChanged,
    questions: document.querySelectorAll('[class*="question_question-input"]').length,
    sent: window.sent,
  };
})()`;

test("the person's own game is as it was after a run, a failed run and a cancelled one", async () => {
  const { agent, cancellable } = await inEditor({
    ...BOX,
    'stage/main.js': 'let best = 0;\nlet log = [];\nlet reply = "";',
    'sprites/Box/main.js': `${NEVER_YIELDS.replace('onFlag(', 'onKey("x", ')}
onFlag(() => {
  eraseAll();
  penDown();
  goToXY(random(20, 200), random(20, 150));
  createClone("myself");
  setEffect("ghost", 30);
  best += 1;
  log.add(best);
  showVariable(best);
  ask("Ready?");
  reply = answer();
});`,
  });
  await page.evaluate(`window.sent = [];
    editorVm.runtime.getTargetForStage().lookupVariableByNameAndType('best').isCloud = true;
    editorVm.setCloudProvider({ updateVariable: (name) => sent.push(name), requestCloseConnection() {} });
    editorVm.greenFlag();
    editorVm.postIOData('keyboard', { key: 'a', isDown: true });`);
  await page.waitForSelector('[class*="question_question-input"]');
  await page.evaluate(
    `editorState.store.dispatch({ type: 'scratch-gui/project-changed/SET_PROJECT_CHANGED', changed: false })`,
  );
  await agent('files');
  const before = await page.evaluate(STATE);
  expect(before).toMatchObject({ targets: { length: 3 }, dirty: false, questions: 1, sent: ['best'] });

  const input = [
    { frame: 0, key: 'b' },
    { frame: 1, x: 5, y: 5, isDown: true },
    { frame: 5, answer: 'ours' },
  ];
  const played = await agent('run', { ...ON_STAGE, input, screenshot: true });
  expect(targetIn(played, 'Stage').variables.reply).toBe('ours');
  expect(await page.evaluate(STATE)).toEqual(before);

  await expect(agent('run', { ...ON_STAGE, input: [{ frame: 3, key: 'x' }], deadline: 2 })).rejects.toMatchObject({
    code: 'E_RUNNER_TIMEOUT',
    message: expect.stringContaining('sprites/Box/main.js:1'),
  });
  expect(await page.evaluate(STATE)).toEqual(before);

  const cancel = new AbortController();
  const endless = cancellable(cancel.signal)('run', { ...ON_STAGE, path: 'editor', frames: 10_000_000 });
  await page.waitForFunction('gandiStudioAgent.page.progress');
  cancel.abort();
  await expect(endless).rejects.toMatchObject({ code: 'E_CANCELLED' });
  await page.waitForFunction('!gandiStudioAgent.page.progress');
  expect(await page.evaluate(STATE)).toEqual(before);

  await page.evaluate(`editorVm.runtime.emit('ANSWER', 'theirs')`);
  await page.waitForFunction(
    `editorVm.runtime.getTargetForStage().lookupVariableByNameAndType('reply').value === 'theirs'`,
  );
});

test('a run whose caller has gone ends by itself, and the loop goes on', async () => {
  await inEditor({ ...BOX, 'sprites/Box/main.js': 'onFlag(() => { while (true) turnRight(1); });' });
  const during = await page.evaluate(`(async () => {
    const ask = async (method, params) => (await gandiStudioAgent.answer(method, params)).result;
    editorVm.greenFlag();
    const { generation, revision } = await ask('read', { waitMs: 5000 });
    const recipe = { seed: 1, ticks: 1000, steps: [{ kind: 'play', greenFlag: true, frames: 1e7, input: [] }] };
    const job = { recipe, wanted: {}, notes: [], limitMs: 60000 };
    await ask('beginRun', { id: 'lost', generation, revision, frameRate: 30, job, startBy: Date.now() + 5000 });
    window.pausedAt = editorVm.runtime.targets[1].direction;
    await ask('continueRun', { id: 'lost' });
    await new Promise((resolve) => setTimeout(resolve, 300));
    return [gandiStudioAgent.page.progress, editorVm.runtime.targets[1].direction === pausedAt];
  })()`);
  expect(during).toEqual(['playing a run', true]);
  await page.waitForFunction('!gandiStudioAgent.page.progress && editorVm.runtime.targets[1].direction !== pausedAt');
});

test('explore saves a scenario for the editor where test finds it, and --watch sees an edit', async () => {
  const { agent, folder } = await inEditor({
    ...BOX,
    'stage/main.js': 'let won = 0;',
    'sprites/Box/main.js': 'onKey("q", () => { won = 1; });',
  });
  const { goal } = await agent('explore', { goal: 'won == 1', frames: 5000 });
  expect(goal.scenario).toBe(join('tests', 'editor-goal.yaml'));
  expect(await agent('test')).toMatchObject({ passed: true, total: 1 });

  const env = { ...envFor(folder), GANDI_PORT: String(editor.port) };
  const child = spawn(process.execPath, [COMMAND, 'test', 'editor', '--watch'], { cwd: folder, env });
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const sees = (text: string) => vi.waitFor(() => expect(output).toContain(text), 30_000);
  await sees('1 of 1 scenario passed');
  await agent('write', { file: 'sprites/Box/main.js', content: 'onKey("q", () => { won = 2; });' });
  await sees('0 of 1 scenario passed');
});

test('what it cannot honour is refused, and another project ends a run', async () => {
  const { agent } = await inEditor(APPLES);
  await expect(agent('run', { ...ON_STAGE, coverage: true })).rejects.toThrow(/cannot give coverage/);
  await expect(agent('run', { ...ON_STAGE, path: 'game' })).rejects.toThrow(/only the project in a live editor/);
  await expect(agent('extension', { id: 'tally.js', install: true })).rejects.toThrow(/takes no third-party/);

  const ended = expect(agent('run', { ...ON_STAGE, frames: 10_000_000 })).rejects.toMatchObject({ code: 'E_BINDING' });
  await page.waitForFunction('gandiStudioAgent.page.progress');
  await page.evaluate(
    'editorVm.saveProjectSb3().then((file) => file.arrayBuffer()).then((bytes) => editorVm.loadProject(bytes)).then(() => {})',
  );
  await ended;
  expect((await agent('run', ON_STAGE)).clones).toEqual({ Apple: 1 });

  await page.evaluate(`gandiStudioAgent.page.host.teamworkManager = {}`);
  onTestFinished(() => page.evaluate<void>('delete gandiStudioAgent.page.host.teamworkManager'));
  await expect(agent('run', ON_STAGE)).rejects.toMatchObject({ code: 'E_READ_ONLY' });
});

test('a run has its own username, and tells where it stopped all', async () => {
  const { agent } = await inEditor(GUARDED);
  const stopped = await agent('run', { ...ON_STAGE, frames: 3 });
  expect(stopped.stops).toMatchObject([{ frame: 0, file: 'stage/main.js', line: 6 }]);
  const named = await agent('run', { ...ON_STAGE, frames: 3, username: 'Ada', watch: 'who' });
  expect(named.stops).toBeUndefined();
  expect(named.watched).toEqual([{ text: 'who', value: 'Ada' }]);
  expect((await agent('run', { ...ON_STAGE, frames: 3 })).stops).toEqual(stopped.stops);
});
