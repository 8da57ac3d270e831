// What status says is true at that moment.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MEND, PLAYER } from '../../support/studio.ts';
import { studioOn } from './support.ts';

test('verdicts are stale while a file differs from what was judged, and asking writes nothing', async () => {
  const { git, call, begin, write, evaluate } = studioOn();
  await begin();
  write(MEND);
  await evaluate();
  const status = async () => (await call('status')).task;
  write({ 'debug.log': 'No commit holds this.' });
  expect(await status()).toMatchObject({ phase: 'COMMIT', stale: false, verdict: 'PASS' });

  const objects = git('count-objects');
  write({ [PLAYER]: `${MEND[PLAYER]}// More.\n` });
  expect(await status()).toMatchObject({ phase: 'IMPLEMENT', stale: true, gates: { 'tests-pass': 'NOT RUN' } });
  expect((await call('game', { action: 'hook', words: 'session-start' })).text).toContain('Run the gates again');
  expect(git('count-objects')).toBe(objects);

  write(MEND);
  expect(await status()).toMatchObject({ phase: 'COMMIT', stale: false });
});

test('a phase is shown while it runs, and not once its process is killed', async () => {
  const { folder, call, begin, write } = studioOn({ settings: { reviewMode: 'lean' } });
  await begin();
  write(MEND);
  const verifier = JSON.stringify([process.execPath, '-e', 'setTimeout(() => {}, 120_000)']);
  const env = { ...process.env, GANDI_VERIFIER_COMMAND: verifier };
  const worker = spawn(process.execPath, [resolve('dist/gandi.js'), 'studio-gate', 'evaluate'], { cwd: folder, env });
  onTestFinished(() => void worker.kill());
  const status = async () => (await call('status')).task;
  await expect.poll(status, { timeout: 100_000, interval: 300 }).toMatchObject({ phase: 'VERIFY' });
  worker.kill('SIGKILL');
  await once(worker, 'exit');
  expect(await status()).toMatchObject({ phase: 'GATE', next: expect.stringContaining('were stopped') });
});

test('a specialist that failed is not shown as working', async () => {
  const { call } = studioOn({ subagent: () => Promise.reject(new Error('No credit.')) });
  await expect(call('game', { action: 'debug', words: 'The player can jump twice' })).rejects.toThrow('No credit');
  expect((await call('status')).task.agents).toMatchObject([{ status: 'waiting' }]);
});
