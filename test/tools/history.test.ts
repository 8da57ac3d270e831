import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { gameAt, STORES, type Agent } from '../support/tools.ts';

const BASKET = 'sprites/Basket/main.js';
const APPLE = 'sprites/Apple/main.js';
const swap = (agent: Agent, file: string, old: string, text: string, more = {}) =>
  agent('patch', { edits: [{ file, old, new: text }], ...more });
const textOf = async (agent: Agent, file: string) => (await agent('read', { file })).content as string;

describe.each(STORES)('in %s', (path) => {
  test('undo walks back one edit at a time, to the very bytes, and can itself be undone', async () => {
    const { folder, agent } = await gameAt(path);
    const original = contentsOf(folder);
    await swap(agent, BASKET, 'changeX(8)', 'changeX(9)');
    const afterOne = contentsOf(folder);
    await agent('write', { file: 'sprites/Bee/main.js', content: 'onFlag(() => { say("buzz"); });' });
    await agent('undo');
    expect(contentsOf(folder)).toEqual(afterOne);
    const { turn } = await agent('undo');
    expect(contentsOf(folder)).toEqual(original);
    await expect(agent('undo')).rejects.toMatchObject({ code: 'E_NOT_FOUND' });
    await agent('undo', { turn });
    expect(contentsOf(folder)).toEqual(afterOne);
  });

  test('undo takes back a whole turn, but skips a file that someone else has changed since', async () => {
    const { agent, newAgent } = await gameAt(path);
    await agent('turn', { action: 'begin', label: 'tuning' });
    await swap(agent, BASKET, 'changeX(8)', 'changeX(9)');
    await swap(agent, APPLE, 'speed = 6', 'speed = 7');
    await swap(await newAgent(), APPLE, 'wait(1)', 'wait(2)');
    const { skipped, text } = await agent('undo');
    expect(skipped).toContainEqual({ file: APPLE, reason: 'it has been changed since' });
    expect(text).toContain(`Left ${APPLE} alone`);
    expect(await textOf(agent, BASKET)).toContain('changeX(8)');
    expect(await textOf(agent, APPLE)).toMatch(/speed = 7[^]*wait\(2\)/);
  });

  test("an edit by someone else in the middle of a turn survives the turn's undo", async () => {
    const { agent, newAgent } = await gameAt(path);
    await agent('turn', { action: 'begin' });
    await swap(agent, APPLE, 'speed = 6', 'speed = 7');
    await swap(await newAgent(), APPLE, 'wait(1)', 'wait(2)');
    await swap(agent, APPLE, 'speed = 7', 'speed = 8');
    await expect(agent('undo')).rejects.toThrow('during the turn');
    expect(await textOf(agent, APPLE)).toContain('wait(2)');
  });

  test('undo keeps a variable, and a sprite, that later work needs', async () => {
    const { agent, newAgent } = await gameAt(path);
    await agent('turn', { action: 'begin' });
    await swap(agent, 'stage/main.js', 'let score', 'let lives = 3;\nlet score');
    await swap(agent, BASKET, 'changeX(8)', 'changeX(9)');
    await agent('write', { file: 'sprites/Bee/costumes/bee.svg', content: APPLES['sprites/Apple/costumes/apple.svg'] });
    await (
      await newAgent()
    )('write', { file: 'sprites/Bee/main.js', content: 'onFlag(() => { say(lives); });' });
    const { skipped } = await agent('undo');
    expect(skipped.map(({ file }: { file: string }) => file)).toEqual(
      expect.arrayContaining(['stage/main.js', 'sprites/Bee/costumes/bee.svg']),
    );
    expect(await textOf(agent, BASKET)).toContain('changeX(8)');
    expect((await agent('verify')).errors).toEqual([]);
  });

  test("undo never picks another client's turn by itself", async () => {
    const { agent, newAgent } = await gameAt(path);
    await swap(await newAgent(), BASKET, 'changeX(8)', 'changeX(9)');
    await expect(agent('undo')).rejects.toThrow('give its number');
  });

  test('restore keeps what it replaces, and refuses damaged bytes', async () => {
    const { folder, agent } = await gameAt(path);
    const original = contentsOf(folder);
    const { turn } = await swap(agent, BASKET, 'changeX(8)', 'changeX(9)');
    await swap(agent, APPLE, 'speed = 6', 'speed = 7');
    const edited = contentsOf(folder);
    await agent('restore', { turn });
    expect(contentsOf(folder)).toEqual(original);
    await agent('undo');
    expect(contentsOf(folder)).toEqual(edited);

    const objects = join(folder, path === 'game' ? 'game/.gandi' : '.gandi/files/game.sb3', 'objects');
    writeFiles(objects, Object.fromEntries(readdirSync(objects).map((name) => [name, 'rot'])));
    await expect(agent('restore', { turn })).rejects.toThrow('missing or damaged');
    writeFiles(folder, { 'bad.sb3': 'PK rot' });
    await expect(agent('restore', { from: 'bad.sb3' })).rejects.toMatchObject({ code: 'E_BAD_PROJECT' });
    expect(contentsOf(folder)).toMatchObject(edited);
  });

  test('the lease keeps others out until it is released, forced or idle', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { agent, newAgent } = await gameAt(path);
    const other = await newAgent();
    const refused = { code: 'E_LEASE' };
    await agent('lease', { action: 'take' });
    await expect(swap(other, APPLE, 'speed = 6', 'speed = 7')).rejects.toMatchObject(refused);
    await expect(other('lease', { action: 'release' })).rejects.toMatchObject(refused);
    await swap(other, APPLE, 'speed = 6', 'speed = 7', { force: true });
    await expect(swap(agent, APPLE, 'speed = 7', 'speed = 8')).rejects.toMatchObject(refused);
    vi.advanceTimersByTime(61_000);
    await swap(agent, APPLE, 'speed = 7', 'speed = 8');
    expect((await agent('lease')).holder).toBeNull();
  });
});

test('packing over an .sb3 can be undone, and a damaged one can be restored', async () => {
  const { folder, agent } = await gameAt('game.sb3');
  const { turn } = await swap(agent, BASKET, 'changeX(8)', 'changeX(9)');
  await agent('pack', { path: 'game', output: 'game.sb3' });
  await agent('undo');
  expect(await textOf(agent, BASKET)).toContain('changeX(9)');
  writeFiles(folder, { 'game.sb3': 'PK cut off' });
  await agent('restore', { turn });
  expect(await textOf(agent, BASKET)).toContain('changeX(8)');
});

test('a binding fails once another project is opened', async () => {
  const { agent } = await gameAt('game.sb3');
  await agent('bind');
  await expect(swap(agent, BASKET, 'changeX(8)', 'changeX(9)', { path: 'game' })).rejects.toMatchObject({
    code: 'E_BINDING',
  });
  await agent('open', { path: 'game' });
  await expect(swap(agent, BASKET, 'changeX(8)', 'changeX(9)')).rejects.toMatchObject({ code: 'E_BINDING' });
  await agent('bind');
  expect((await swap(agent, BASKET, 'changeX(8)', 'changeX(9)')).changed).toContain(BASKET);
});
