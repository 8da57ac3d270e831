import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { StudioFolder } from '../../../src/studio/state/folder.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli, COMMAND, envFor } from '../../support/gandi.ts';
import {
  APPROVES,
  DONE,
  HALF_MEND,
  JUMPER,
  MEND,
  objects,
  PLAYER,
  repositoryWith,
  scriptedAgent,
} from '../../support/studio.ts';

const OBJECTION = 'A press below y 20 still jumps in the air.';

test('debug goes from a double jump, through a failed verification and a repair, to one commit', () => {
  const { folder, git } = repositoryWith(JUMPER);
  const { env, prompts } = scriptedAgent({
    specialist: [
      { files: HALF_MEND, reply: DONE },
      { when: OBJECTION, files: MEND, reply: DONE },
    ],
    verifier: [{ reply: APPROVES }, { when: 'yPosition() < 20', reply: objects(OBJECTION) }],
  });
  expect(cli(folder, { env }).json('game', 'debug', 'The', 'player', 'can', 'jump', 'twice')).toMatchObject({
    phase: 'DONE',
    repairRound: 1,
  });
  expect(git('log', '--format=%s')).toBe('The player can jump twice\nStart');
  expect(git('log', '-1', '--format=%b')).toMatch(/tests-pass: PASS[^]*verifier-pass: PASS/);
  expect([`${git('show', `HEAD:${PLAYER}`)}\n`, git('status', '--porcelain'), prompts('verifier').length]).toEqual([
    MEND[PLAYER],
    '',
    2,
  ]);
});

/** Kills the command outright just before its Nth change to the task's record. */
const KILL_SWITCH = `const fs = require('node:fs');
const { renameSync } = fs;
let left = Number(process.env.KILL_AT);
fs.renameSync = (from, to) => {
  if (String(to).endsWith('active-task.json') && --left === 0) process.kill(process.pid, 'SIGKILL');
  return renameSync(from, to);
};`;

test('a process killed in any phase resumes to exactly one commit', { timeout: 600_000 }, () => {
  const hook = join(tempFolder({ 'kill.cjs': KILL_SWITCH }), 'kill.cjs');
  const { env } = scriptedAgent({ specialist: [{ files: MEND, reply: DONE }], verifier: [{ reply: APPROVES }] });
  const phases = new Map<string, string>();
  for (let step = 2; ; step++) {
    const { folder, git } = repositoryWith(JUMPER);
    const words = ['-r', hook, COMMAND, 'game', 'debug', 'It happens twice'];
    if (
      spawnSync(process.execPath, words, { cwd: folder, env: envFor(folder, { ...env, KILL_AT: String(step) }) })
        .status === 0
    )
      break;
    // A dead process's locks lapse by themselves, after longer than a test should wait.
    for (const lock of ['lock', 'working/lock'])
      rmSync(join(folder, '.dsh/game-studio/state', lock), { recursive: true, force: true });
    const gandi = cli(folder, { env });
    const { phase } = new StudioFolder(folder).task()!;
    phases.set(phase, gandi.json('game', 'status').task.phase);
    expect(gandi.json('game', 'resume').phase).toBe('DONE');
    expect([git('rev-list', '--count', 'HEAD'), git('status', '--porcelain')]).toEqual(['2', '']);
  }
  // Each phase in which it was killed, with what status then showed.
  expect(Object.fromEntries(phases)).toEqual({
    IMPLEMENT: 'IMPLEMENT',
    BUILD: 'GATE',
    TEST: 'GATE',
    VERIFY: 'GATE',
    COMMIT: 'COMMIT',
  });
});

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'what a subagent has started ends with a studio that gets %s',
  async (signal) => {
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    // It lives for as long as its connection does.
    const helper = `require('net').connect(${(server.address() as AddressInfo).port}, '127.0.0.1')`;
    const agent = `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(helper)}], { detached: true })`;
    const { folder } = repositoryWith(JUMPER);
    const env = envFor(folder, {
      GANDI_AGENT_COMMAND: JSON.stringify([process.execPath, '-e', agent]),
      GANDI_CONFIG_DIR: tempFolder(),
    });
    const studio = spawn(process.execPath, [COMMAND, 'game', 'debug', 'It happens twice'], { cwd: folder, env });
    const [connection] = (await once(server, 'connection')) as [Socket];
    onTestFinished(() => void connection.destroy());
    studio.kill(signal);
    await expect.poll(() => connection.resume().closed, { timeout: 20_000 }).toBe(true);
  },
);
