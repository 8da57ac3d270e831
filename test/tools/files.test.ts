import { describe, expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { agentIn, gameAt, STORES } from '../support/tools.ts';

const BASKET = 'sprites/Basket/main.js';
const APPLE = 'sprites/Apple/main.js';
const LONG_LIST = Array.from({ length: 200 }, (_, at) => at);
const faster = { file: BASKET, old: 'changeX(8)', new: 'changeX(12)' };

describe.each(STORES)('in %s', (path) => {
  test('a patch of several files lands whole or not at all', async () => {
    const { folder, agent } = await gameAt(path);
    const before = contentsOf(folder);
    const useLives = { file: APPLE, old: 'score += 1', new: 'lives += 1' };
    await expect(agent('patch', { edits: [faster, useLives] })).rejects.toMatchObject({ code: 'E_SOURCE' });
    expect(contentsOf(folder)).toEqual(before);

    await agent('patch', {
      edits: [faster, useLives, { file: 'stage/main.js', old: 'let score', new: 'let lives = 3;\nlet score' }],
    });
    expect((await agent('search', { text: 'LIVES' })).matches.map(({ file }: { file: string }) => file)).toEqual([
      APPLE,
      'stage/main.js',
    ]);
  });

  test('text to replace must stand exactly once', async () => {
    const { agent } = await gameAt(path);
    await expect(agent('patch', { edits: [{ ...faster, old: 'changeX' }] })).rejects.toThrow('2 times');
    await expect(agent('patch', { edits: [{ ...faster, old: 'goToXY(0, -15);' }] })).rejects.toThrow(
      'goToXY(0, -150);',
    );
  });

  test('a dry run reports and writes nothing', async () => {
    const { folder, agent } = await gameAt(path);
    const before = contentsOf(folder);
    expect((await agent('patch', { edits: [faster], dryRun: true })).changed).toContain(BASKET);
    expect(contentsOf(folder)).toEqual(before);
  });

  test('a stale write is refused, with the part that changed', async () => {
    const { agent, newAgent } = await gameAt(path);
    const { revision, content } = await agent('read', { file: BASKET });
    const { revisions } = await (await newAgent())('patch', { edits: [faster] });
    const conflict = {
      code: 'E_CONFLICT',
      details: { expected: revision, actual: revisions[BASKET], changed: ['file'] },
    };
    await expect(agent('write', { file: BASKET, content, revision })).rejects.toMatchObject(conflict);
    await expect(agent('write', { file: BASKET, content })).rejects.toMatchObject(conflict);

    expect((await agent('read', { file: BASKET })).content).toContain('changeX(12)');
    await agent('write', { file: BASKET, content });
    expect((await agent('read', { file: BASKET })).content).toBe(content);
  });

  test("a client's own edits, and others' edits to other files, are no conflict", async () => {
    const { agent, newAgent } = await gameAt(path);
    const { content } = await agent('read', { file: BASKET });
    await agent('patch', { edits: [faster] });
    await (
      await newAgent()
    )('patch', { edits: [{ file: APPLE, old: 'speed = 6', new: 'speed = 7' }] });
    expect((await agent('write', { file: BASKET, content })).changed).toContain(BASKET);
  });

  test('a revision is the same for the client that wrote the page and for a new one', async () => {
    const { agent, folder } = await gameAt(path);
    const { revisions } = await agent('patch', { edits: [{ file: APPLE, old: 'score += 1', new: 'score += 2' }] });
    expect((await agentIn(folder)('read', { path, file: APPLE })).revision).toBe(revisions[APPLE]);
  });

  test("a slip in a sprite's folder name is pointed out", async () => {
    const { agent } = await gameAt(path);
    const { text } = await agent('write', { file: 'sprites/Baskett/main.js', content: 'onFlag(() => { say(1); });' });
    expect(text).toContain('"Baskett" is a new sprite, with no picture yet. If you meant "Basket"');
    expect((await agent('patch', { edits: [faster] })).text).not.toContain('new sprite');
  });

  test("no project is put among another one's files", async () => {
    const { agent, folder } = await gameAt(path);
    const before = contentsOf(folder);
    await expect(agent('new', { path: 'game/sprites/Bee' })).rejects.toThrow('lies among the files of the project');
    await expect(agent('save', { path: 'game/Stage/old/copy.sb3' })).rejects.toThrow('lies among');
    expect(contentsOf(folder)).toEqual(before);
    await agent('save', { path: 'game/copies/copy.sb3' });
  });

  test("a variable cannot be taken from under another sprite's propertyOf", async () => {
    const spy = 'sprites/Basket/spy.js';
    const { agent } = await gameAt(path, { ...APPLES, [spy]: 'onFlag(() => { say(propertyOf("speed", "Apple")); });' });
    await expect(agent('write', { file: APPLE, content: 'onFlag(() => { hide(); });' })).rejects.toThrow(
      /Basket.*"speed"/,
    );
  });

  test('renaming a declaration does not drop what no page shows', async () => {
    const { agent } = await gameAt(path);
    await agent('variable', { action: 'create', name: 'cells', value: LONG_LIST, visible: true });
    const swap = (text: string) =>
      agent('patch', { edits: [{ file: 'stage/main.js', old: 'list("cells")', new: text }] });
    await expect(swap('list("grid")')).rejects.toThrow(/200 items of "cells" would be lost.*variable rename/);
    expect((await swap('list("grid", [])')).text).toContain(
      'No page declares "cells" now, so the stage no longer shows it',
    );
  });

  test('a write that leaves fewer scripts says so', async () => {
    const { agent } = await gameAt(path);
    const { text } = await agent('write', { file: APPLE, content: 'onFlag(() => { hide(); });' });
    expect(text).toContain('"Apple" had 3 scripts, and now has 1.');
  });

  test("a page's revision covers the globals that it uses", async () => {
    const show = { ...APPLES, [APPLE]: 'onFlag(() => { say(score); });', 'stage/main.js': 'let score = 0;\n' };
    const { agent, newAgent } = await gameAt(path, show);
    const { revision, content } = await agent('read', { file: APPLE });
    await (
      await newAgent()
    )('write', { file: 'stage/main.js', content: 'let score = [];\n' });
    await expect(agent('write', { file: APPLE, content, revision })).rejects.toMatchObject({
      // From blocks, the page now prints with score.contents.
      details: { changed: path === 'game' ? ['variables'] : ['file', 'variables'] },
    });
  });

  test('a path in other letter case is the same file', async () => {
    const { agent } = await gameAt(path);
    await agent('write', { file: 'Sprites\\basket\\extra.js', content: 'onClone(() => { hide(); });' });
    expect((await agent('files', { kind: 'page', under: 'sprites/Basket' })).text).toBe(
      `sprites/Basket/extra.js\n${BASKET}`,
    );
  });
});

test('a patch finds its text in a file with CRLF, and keeps the line endings', async () => {
  const { folder, agent } = await gameAt('game', { ...APPLES, [BASKET]: APPLES[BASKET].replaceAll('\n', '\r\n') });
  await agent('patch', { edits: [{ file: BASKET, old: '-150);\n  while', new: '-140);\n  while' }] });
  expect(contentsOf(folder)[`game/${BASKET}`]).toBe(APPLES[BASKET].replace('-150', '-140').replaceAll('\n', '\r\n'));
});

describe('the scenarios of an .sb3', () => {
  const file = 'tests/a.yaml';
  const scenario = (expected: string) => `version: 2\nscenarios: [{ name: a, frames: 1, expect: ${expected} }]\n`;

  test('are written, read, patched and played beside it', async () => {
    const { agent, folder } = await gameAt('game.sb3');
    await agent('write', { file, content: scenario('score == 9') });
    expect((await agent('test')).passed).toBe(false);
    await agent('patch', { edits: [{ file, old: '9', new: '0' }] });
    expect((await agent('test')).passed).toBe(true);
    expect((await agent('files', { kind: 'test' })).text).toBe(file);
    expect((await agent('read', { file })).content).toBe(contentsOf(folder)[file]);
    await expect(agent('patch', { edits: [faster, { file, delete: true }] })).rejects.toThrow('a call of their own');
  });

  test('are replaced or deleted only by a client that has read them', async () => {
    const { agent, folder } = await gameAt('game.sb3');
    writeFiles(folder, { [file]: 'mine' });
    for (const edit of [{ content: '' }, { delete: true }])
      await expect(agent('patch', { edits: [{ file, ...edit }] })).rejects.toMatchObject({ code: 'E_CONFLICT' });
    await expect(agent('write', { file: 'tests/../../a.yaml', content: '' })).rejects.toThrow('cannot be');
    await agent('read', { file });
    await agent('patch', { edits: [{ file, delete: true }] });
    expect(contentsOf(folder)[file]).toBeUndefined();
  });

  test("that fail are told from another game's", async () => {
    const { agent, folder } = await gameAt('game.sb3');
    writeFiles(folder, { 'game-2.sb3': '', 'tests/game-goal.yaml': scenario('score == 9') });
    expect((await agent('test')).text).not.toContain('named for');
    writeFiles(folder, { 'tests/game-2-goal.yaml': scenario('lives == 9') });
    expect((await agent('test')).text).toContain('named for game-2.sb3');
  });
});

test('the command line says when it has cut a page, and gives it whole if asked', async () => {
  const page = 'onFlag(() => { changeX(8); });\n'.repeat(1000);
  const { folder, agent } = await gameAt('game', { ...APPLES, [BASKET]: page });
  const { stdout, stderr } = cli(folder)('read', 'game', BASKET);
  expect(stderr).toMatch(/Cut after line \d+ of 1000/);
  await expect(agent('write', { file: BASKET, content: stdout })).rejects.toThrow('only a part');
  expect(cli(folder)('read', 'game', BASKET, '--whole').stdout).toBe(page);
});

test('a script that another client has moved to a new page of an .sb3 is read there', async () => {
  const { agent, newAgent } = await gameAt('game.sb3');
  const { content } = await agent('read', { file: BASKET });
  const moved = 'sprites/Basket/moving.js';
  await agent('patch', { edits: [faster] });
  const edits = [
    { file: BASKET, content: '' },
    { file: moved, content: content.replace(faster.old, faster.new) },
  ];
  await (
    await newAgent()
  )('patch', { edits });
  expect((await agent('read', { file: moved })).content).toContain(faster.new);
});

test('scripts with the same text stay apart, each on its own line', async () => {
  const { agent } = await gameAt('game', { ...APPLES, [BASKET]: 'onFlag(() => { changeX(8); });\n\n'.repeat(3) });
  const { targets } = await agent('inspect', { target: 'Basket' });
  expect(targets[0].scripts.map(({ line }: { line: number }) => line)).toEqual([1, 3, 5]);
  expect((await agent('run', { screenshot: false })).text).toContain('Basket: x 24');
});
