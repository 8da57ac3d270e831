import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { COMMAND } from '../support/gandi.ts';
import { gameAt } from '../support/tools.ts';

const GAME = {
  ...APPLES,
  'tests/a.yaml': 'version: 2\nscenarios:\n  - name: starts\n    steps:\n      - { frames: 1, expect: score == 0 }\n',
};

test.each([
  ['run', 'screenshot', 'mine.png', { frames: 1 }, { frames: 20 }],
  ['run', 'screenshot', 'mine.gif', { frames: 2 }, { frames: 20 }],
  ['screenshot', 'savePath', 'mine.jpg', {}, {}],
  ['test', 'csv', 'marks.csv', {}, { filter: 'none' }],
  ['test', 'junit', 'pom.xml', {}, { filter: 'none' }],
  ['export', 'output', 'index.html', {}, { title: 'Again' }],
])("%s's %s keeps the person's %s, also after they edit ours", async (tool, option, file, first, second) => {
  const { agent, folder } = await gameAt('game', GAME);
  for (const text of ['mine', 'edited']) {
    writeFiles(folder, { [file]: text });
    const reply = await agent(tool, { ...first, [option]: file });
    const [{ copy }] = reply.keptCopies;
    expect(readFileSync(join(folder, copy), 'utf8')).toBe(text);
    expect(reply.text).toContain(`The earlier ${file} is kept as ${copy}.`);
    expect(contentsOf(folder)[file]).not.toBe(text);
    expect((await agent(tool, { ...second, [option]: file })).keptCopies).toBeUndefined();
  }
});

test('no picture replaces a costume', async () => {
  const { agent, folder } = await gameAt('game', { ...GAME, 'gandi.json': '{ "format": 1 }' });
  await agent('screenshot', { savePath: 'drawn.png' });
  const screenshot = 'game/sprites/Apple/costumes/drawn.png';
  writeFiles(folder, { [screenshot]: readFileSync(join(folder, 'drawn.png')) });
  const before = contentsOf(folder);
  await expect(agent('run', { frames: 20, screenshot })).rejects.toMatchObject({ code: 'E_EXISTS' });
  expect(contentsOf(folder)).toEqual(before);
});

test('packing over a file that is no project says where it is kept', async () => {
  const { agent, folder } = await gameAt('game');
  writeFiles(folder, { 'old.sb3': 'half a download' });
  const { keptCopies } = await agent('pack', { output: 'old.sb3' });
  expect(readFileSync(join(folder, keptCopies[0].copy), 'utf8')).toBe('half a download');
});

test('a scenario beside an .sb3, which undo does not cover, is kept when it is deleted', async () => {
  const { agent, folder } = await gameAt('game.sb3');
  const file = 'tests/a.yaml';
  writeFiles(folder, { [file]: GAME[file] });
  await agent('read', { file });
  const { keptCopies } = await agent('patch', { edits: [{ file, delete: true }] });
  expect(readFileSync(join(folder, keptCopies[0].copy), 'utf8')).toBe(GAME[file]);
});

test('undo says that it rewrote an .sb3 whose pages stay the same', async () => {
  const { agent, folder } = await gameAt('game.sb3');
  const packed = readFileSync(join(folder, 'game.sb3'));
  // A zip ends with the length of its comment, and then the comment.
  const theirs = Buffer.concat([packed.subarray(0, -2), Buffer.from('\x02\0hi')]);
  writeFiles(folder, { 'game.sb3': theirs });
  await agent('pack', { path: 'game', output: 'game.sb3' });
  const { text, rewritten } = await agent('undo');
  expect([rewritten, theirs.equals(readFileSync(join(folder, 'game.sb3')))]).toEqual([true, true]);
  expect(text).toMatch(/^Took back turn 1 .*\nRewrote game.sb3/);
});

// A limit on the size of files stops a write half way, as a disk that fills does.
test.skipIf(process.platform === 'win32').each(['game.html', 'game.zip', 'old.sb3'])(
  'an export that is cut short fails, and leaves %s as it was',
  async (output) => {
    const { agent, folder } = await gameAt('game');
    await agent('export', { output });
    writeFiles(folder, { 'game/stage/noise.js': `let noise = "${randomBytes(300_000).toString('hex')}";` });
    const before = contentsOf(folder);
    const command = [process.execPath, COMMAND, 'export', 'game', '--output', output];
    const limited = ['-c', 'ulimit -f 200 && exec "$@"', 'sh', ...command];
    const { status, signal, stderr } = spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
    expect(status).not.toBe(0);
    // The limit also sends a signal, which may end the command before it has answered.
    expect(signal ?? stderr).toMatch(/^SIGXFSZ$|^E_FILE: .*larger than/);
    expect(contentsOf(folder)).toEqual(before);
  },
);
