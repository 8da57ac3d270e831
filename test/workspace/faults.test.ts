import fs, { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import promises from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FileStore } from '../../src/workspace/stores/file.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { agentIn, gameAt, personIn, STORES } from '../support/tools.ts';

const EDITS = [
  { file: 'stage/main.js', old: 'let score = 0', new: 'let score = 777' },
  { file: 'sprites/Bee/main.js', content: 'onFlag(() => { say(777); });' },
];

/** A stand-in for a disk that refuses from its Nth write on. Gives a way to mend it, which tells whether it refused. */
function refuseFrom(write: number, code: string) {
  let left = write;
  const refusing = (real: (...given: unknown[]) => unknown) =>
    function (...given: unknown[]) {
      if (--left <= 0) throw Object.assign(new Error(code), { code });
      return real(...given);
    };
  const spies = [
    [fs, 'writeFileSync'],
    [fs, 'writeSync'],
    [promises, 'writeFile'],
  ].map(([owner, name]) => {
    const real = owner[name];
    return vi.spyOn(owner, name).mockImplementation(refusing(real));
  });
  syncBuiltinESMExports();
  const free = () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
    return left <= 0;
  };
  onTestFinished(() => void free());
  return free;
}

describe.each(STORES)('in %s', (path) => {
  const stateOf = (folder: string) => join(folder, path === 'game' ? 'game/.gandi' : '.gandi/files/game.sb3');

  test('a disk that fills at any write leaves the project as the answer says, and undo true to it', async () => {
    for (let write = 1, filled = true; filled; write++) {
      const { folder } = await gameAt(path);
      const agent = personIn(folder);
      await agent('open', { path });
      await agent('read', { file: 'stage/main.js' });
      const original = contentsOf(folder);
      const free = refuseFrom(write, 'ENOSPC');
      const failure = await agent('patch', { edits: EDITS }).then(
        () => undefined,
        (error) => error,
      );
      filled = free();
      if (failure) expect(failure).toMatchObject({ code: 'E_FILE', message: expect.stringContaining('disk is full') });
      expect((await agentIn(folder)('search', { path, text: '777' })).total).toBe(failure ? 0 : 2);
      if (!failure) await agent('undo');
      expect(contentsOf(folder)).toEqual(original);
    }
  });

  test('on a read-only disk a game is read and played, and what cannot be kept is refused', async () => {
    const { folder } = await gameAt(path);
    const person = personIn(folder);
    refuseFrom(1, 'EROFS');
    expect((await person('read', { path, file: 'stage/main.js' })).content).toContain('score');
    expect((await person('inspect', { path })).sprites).toBe(2);
    expect((await person('run', { path, frames: 3, screenshot: false })).frames).toBe(3);
    await expect(person('input', { path, key: 'space' })).rejects.toThrow('read-only');
    await expect(person('patch', { path, edits: EDITS })).rejects.toThrow('read-only');
  });

  test.each(['objects', 'turns', 'turns/1.json'])('nothing is written through a link at .gandi/%s', async (name) => {
    const { folder, agent } = await gameAt(path);
    const outside = tempFolder({ 'diary.txt': 'mine' });
    const link = join(stateOf(folder), name);
    rmSync(link, { recursive: true, force: true });
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(name.endsWith('.json') ? join(outside, 'diary.txt') : outside, link);
    await expect(agent('patch', { edits: EDITS })).rejects.toThrow('is a link');
    expect(contentsOf(outside)).toEqual({ 'diary.txt': 'mine' });
  });
});

test('a save by another program is not overwritten, even if another call has read it meanwhile', async () => {
  const { folder, agent } = await gameAt('game.sb3');
  const store = new FileStore(join(folder, 'game.sb3'));
  const { snapshot } = await store.load();
  await agent('place', { target: 'Basket', x: 9 });
  await store.load();
  const edited = snapshot.withFiles(new Map([['stage/main.js', Buffer.from('let score = 3;')]]));
  await expect(store.commit(snapshot, store.asKept(edited))).rejects.toMatchObject({ code: 'E_CONFLICT' });
});

test('nothing is deleted through a link in .gandi/', async () => {
  const { folder } = await gameAt('game.sb3');
  const outside = tempFolder({ 'numbering.json': '{"version":1,"state":[]}', 'turn.json': 'mine' });
  const before = contentsOf(outside);
  const link = join(folder, '.gandi/files/game.sb3');
  rmSync(link, { recursive: true });
  symlinkSync(outside, link);
  await expect(personIn(folder)('inspect', { path: 'game.sb3' })).rejects.toThrow('is a link');
  await expect(personIn(folder)('turn', { path: 'game.sb3', action: 'end' })).rejects.toThrow('is a link');
  expect(contentsOf(outside)).toEqual(before);
});

test("an archive's entries land inside the folder, whatever their paths say", async () => {
  const { folder } = await gameAt('game.sb3');
  const entries = unzipSync(readFileSync(join(folder, 'game.sb3')));
  const text = new TextEncoder().encode('out');
  const inner = join(folder, '里 面');
  mkdirSync(inner);
  writeFileSync(
    join(inner, '坏 的.sb3'),
    zipSync({ ...entries, '../../up.txt': text, '..\\..\\back.txt': text, [join(folder, 'rooted.txt')]: text }),
  );
  const before = contentsOf(folder);
  await agentIn(inner)('unpack', { path: '坏 的.sb3', folder: '新 的' });
  const added = Object.keys(contentsOf(folder)).filter((file) => !(file in before));
  expect(added.filter((file) => !file.startsWith('里 面/新 的/'))).toEqual([]);
  expect(added).toContain('里 面/新 的/stage/files/up.txt');
});
