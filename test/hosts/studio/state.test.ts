import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../../support/gandi.ts';
import { MEND, PLAYER } from '../../support/studio.ts';
import { studioOn } from './support.ts';

const STATE = '.dsh/game-studio/state';
const UPDATES = Number(process.env.UPDATES_PER_PROCESS ?? 100);

test('two processes that update the task at once lose nothing', { timeout: 600_000 }, async () => {
  const { folder, call, begin } = studioOn();
  await begin();
  const update = async (writer: string) => {
    const client = new Client({ name: writer, version: '1' });
    const env = process.env as Record<string, string>;
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [COMMAND, 'mcp', '--studio'], cwd: folder, env }),
    );
    onTestFinished(() => client.close());
    for (let count = 0; count < UPDATES; count++) {
      const reply = await client.callTool({
        name: 'game_studio_state',
        arguments: { op: 'write-task', data: { completed: `${writer} ${count}` } },
      });
      expect(reply.isError).toBeFalsy();
    }
  };
  await Promise.all([update('a'), update('b')]);
  expect(new Set((await call('status')).task.completed).size).toBe(2 * UPDATES);
});

test('a record after a torn line is whole', async () => {
  const { folder, call } = studioOn();
  await call('state', { op: 'log-issue', data: { title: 'first' } });
  appendFileSync(join(folder, STATE, 'issues.jsonl'), '{"title":"to');
  await call('state', { op: 'log-issue', data: { title: 'next' } });
  expect(await call('state', { op: 'read' })).toMatchObject({
    issues: [{ title: 'first' }, { title: 'next' }],
    tornLines: 1,
  });
});

test('a damaged task is reported and never overwritten, and cancel sets it aside', async () => {
  const { call, begin, write } = studioOn();
  await begin();
  write({ [`${STATE}/active-task.json`]: '{"id": "cut' });
  await expect(call('status')).rejects.toMatchObject({ code: 'E_STUDIO_STATE' });
  await expect(begin()).rejects.toMatchObject({ code: 'E_STUDIO_STATE' });
  const { cancelled } = await call('game', { action: 'cancel' });
  expect(readFileSync(cancelled.split('now at ')[1], 'utf8')).toBe('{"id": "cut');
  expect((await call('status')).task).toBeNull();
});

test('a partial update keeps the rest of the task', async () => {
  const { call, begin } = studioOn();
  const { task } = await begin();
  expect(await call('state', { op: 'write-task', data: { next: 'Look at the jump.' } })).toMatchObject({
    id: task.id,
    contract: task.contract,
    next: 'Look at the jump.',
  });
});

test('the configured mode holds until one is set, and only real modes can be set', async () => {
  const { call } = studioOn({ settings: { reviewMode: 'studio' } });
  expect((await call('status')).reviewMode).toBe('studio');
  await expect(call('state', { op: 'write-mode', data: { mode: 'turbo' } })).rejects.toMatchObject({ code: 'E_USAGE' });
  await call('game', { action: 'mode', words: 'lean' });
  expect((await call('status')).reviewMode).toBe('lean');
});

test('cancel stops a task that is being worked on, and leaves its changes', async () => {
  const studio = studioOn({
    subagent: ({ signal }) =>
      new Promise((_resolve, reject) => {
        signal!.addEventListener('abort', () => reject(new Error('aborted')));
        studio.write(MEND);
        void studio.call('game', { action: 'cancel' });
      }),
  });
  await expect(studio.call('game', { action: 'debug', words: 'The player can jump twice' })).rejects.toThrow('aborted');
  expect([(await studio.call('status')).task.phase, studio.commits()]).toEqual(['CANCELLED', 1]);
  expect(readFileSync(join(studio.folder, PLAYER), 'utf8')).toBe(MEND[PLAYER]);
});

test('with no agent, the caller makes the change and resume commits it', async () => {
  const { call, write, commits } = studioOn();
  expect((await call('game', { action: 'debug', words: 'The player can jump twice' })).text).toMatch(
    /yours to make[^]*# Role: scratch-specialist\n\nYou are/,
  );
  await expect(call('game', { action: 'build', words: 'More' })).rejects.toMatchObject({ code: 'E_EXISTS' });
  write({ 'notes.md': 'No fix.' });
  expect((await call('game', { action: 'resume' })).text).toMatch(/bug-shown: FAIL(?![^]*# Role)/);
  write(MEND);
  expect([(await call('game', { action: 'resume' })).phase, commits()]).toEqual(['DONE', 2]);
});

test('status, mode, the listings and help start no subagent', async () => {
  let started = 0;
  const { call } = studioOn({ subagent: () => started++ });
  for (const action of ['start', 'status', 'mode', 'agents', 'skills', 'help'])
    expect((await call('game', { action })).text).not.toBe('');
  await expect(call('game', { action: 'biuld' })).rejects.toThrow('"build"');
  expect(started).toBe(0);
});
