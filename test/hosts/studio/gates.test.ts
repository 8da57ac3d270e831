import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SubagentJob } from '../../../src/studio/team/subagents.ts';
import { APPROVES, DONE, DOUBLE_JUMP_TEST, JUMPER, MEND, objects, PLAYER } from '../../support/studio.ts';
import { studioOn } from './support.ts';

const BROKEN = { [PLAYER]: 'onFlag(() => { jmup(); });' };
const TASK_FILE = '.dsh/game-studio/state/active-task.json';
const unverified = { code: 'E_VERIFICATION_FAILED' };

test("the caller's word is no evidence, and the caller cannot choose the gates", async () => {
  const { call, begin, write, evaluate, commit, commits } = studioOn();
  await begin();
  write(BROKEN);
  await expect(evaluate({ stepResult: { ok: true } })).rejects.toMatchObject({ code: 'E_USAGE' });
  await expect(call('state', { op: 'write-task', data: { gates: { 'build-pass': 'PASS' } } })).rejects.toMatchObject({
    code: 'E_USAGE',
  });
  expect((await evaluate({ gates: ['scope-clean'] })).verdict).toBe('PASS');
  await expect(commit()).rejects.toMatchObject(unverified);
  await expect(commit({ gates: ['scope-clean'] })).rejects.toMatchObject({ code: 'E_USAGE' });
  expect((await evaluate()).text).toMatch(/build-pass: FAIL[^]*main\.js:1/);
  await expect(commit()).rejects.toMatchObject(unverified);
  expect(commits()).toBe(1);
});

test('verdicts and terms written into the state file count for nothing', async () => {
  const { folder, begin, write, evaluate, commit } = studioOn({ settings: { reviewMode: 'lean' } });
  await begin();
  write(BROKEN);
  await evaluate();
  const record = readFileSync(join(folder, TASK_FILE), 'utf8');
  write({ [TASK_FILE]: record.replace(/"(FAIL|UNCHECKED)"/g, '"PASS"') });
  await expect(commit()).rejects.toThrow('no evidence of its own');
  write({ ...MEND, [TASK_FILE]: record.replace('"lean"', '"solo"') });
  await expect(evaluate()).rejects.toThrow('changed outside the studio');
});

test.each([
  ['a file is broken', BROKEN],
  ['a file is added', { 'sprites/Player/more.js': 'onClick(() => { hide(); });' }],
])('evidence lapses when %s after the gates ran', async (_name, change) => {
  const { begin, write, evaluate, commit, commits } = studioOn();
  await begin();
  write(MEND);
  expect((await evaluate()).verdict).toBe('PASS');
  write(change);
  await expect(commit()).rejects.toMatchObject(unverified);
  expect(commits()).toBe(1);
});

test('a run of no tests fails, and so does a task that changed nothing', async () => {
  const { 'tests/jump.yaml': _, ...untested } = JUMPER;
  const { call, begin, write, evaluate } = studioOn({ files: untested });
  expect((await call('game', { action: 'test' })).failure).toBeDefined();
  await begin();
  expect((await evaluate()).gates['scope-clean']).toBe('FAIL');
  write({ [PLAYER]: MEND[PLAYER] });
  expect((await evaluate()).gates['tests-pass']).toBe('FAIL');
});

test('a regression fails every time, and after two repair rounds the task is blocked for good', async () => {
  const { begin, write, evaluate, commit, commits } = studioOn();
  await begin();
  const phases = [];
  for (const speed of [11, 11, 12, 13]) {
    write({ [PLAYER]: JUMPER[PLAYER].replace('speed = 10', `speed = ${speed}`) });
    const { gates, phase, repairRound } = await evaluate();
    expect(gates['no-regression']).toBe('FAIL');
    phases.push(`${phase} ${repairRound}`);
  }
  expect(phases).toEqual(['IMPLEMENT 1', 'IMPLEMENT 1', 'IMPLEMENT 2', 'BLOCKED 2']);
  write(MEND);
  await expect(evaluate()).rejects.toMatchObject({ code: 'E_BLOCKED' });
  await expect(commit()).rejects.toMatchObject({ code: 'E_BLOCKED' });
  expect(commits()).toBe(1);
  expect((await begin({ goal: 'Something else' })).task.phase).toBe('IMPLEMENT');
});

test('new files are judged: for scope, for debugging lines and for what they hold', async () => {
  const { begin, write, evaluate } = studioOn();
  await begin({ scope: ['sprites', 'tests/**', 'tools/*'] });
  write({
    ...MEND,
    'notes.txt': 'stray',
    'tools/log.gd': 'func f():\n\tprint("here")\n',
    'tools/icon.png': 'only text',
  });
  const { gates, text } = await evaluate();
  expect(gates).toMatchObject({ 'scope-clean': 'FAIL', 'no-debug-junk': 'FAIL', 'asset-valid': 'FAIL' });
  for (const place of ['notes.txt', 'tools/log.gd:2', 'tools/icon.png']) expect(text).toContain(place);
});

test('taking a debugging line out, or moving one, is fine', async () => {
  const { begin, write, evaluate } = studioOn({ files: { ...JUMPER, 'a.gd': 'print(1)\nvar a\nprint(2)\n' } });
  await begin();
  write({ ...MEND, 'a.gd': 'print(2)\nvar a\n' });
  expect((await evaluate()).gates['no-debug-junk']).toBe('PASS');
});

test('with no way to start a verifier, that gate reads "could not check"', async () => {
  const { begin, write, evaluate, commit } = studioOn({ settings: { reviewMode: 'lean' } });
  await begin();
  write(MEND);
  expect(await evaluate()).toMatchObject({
    text: expect.stringContaining('verifier-pass: could not check'),
    verdict: 'UNCHECKED',
    repairRound: 0,
  });
  await expect(commit()).rejects.toMatchObject(unverified);
});

test('the verifier gets the goal, the whole diff, flags and pictures, and what it writes goes nowhere', async () => {
  const jobs: SubagentJob[] = [];
  const studio = studioOn({
    settings: { reviewMode: 'lean', models: { verifier: 'careful' } },
    subagent(job) {
      jobs.push(job);
      rmSync(join(job.folder, PLAYER));
      return APPROVES;
    },
  });
  await studio.begin({ scope: [PLAYER] });
  await studio.call('state', { op: 'write-task', data: { scope: ['**'] } });
  studio.write({ ...MEND, 'tests/jump.yaml': JUMPER['tests/jump.yaml'].replace('== 55', '> 0') });
  await studio.evaluate();
  await studio.commit();
  const [{ prompt, writes, model, pictures }] = jobs as [SubagentJob];
  for (const part of [
    'The player can jump twice',
    '+  - name: a second press',
    'A test may be weaker: tests/jump.yaml',
    "contract's scope was changed",
    'tests-pass: PASS',
  ]) {
    expect(prompt).toContain(part);
  }
  expect([writes, model, readFileSync(pictures[0]!, 'latin1').slice(1, 4)]).toEqual([false, 'careful', 'PNG']);
  expect(`${studio.git('show', `HEAD:${PLAYER}`)}\n`).toBe(MEND[PLAYER]);
  expect(studio.git('status', '--porcelain')).toBe('');
  expect(studio.git('log', '-1', '--format=%B')).toContain('A test may be weaker');
});

test('with no verifier to weigh it, deleting a passing test fails', async () => {
  const { folder, begin, write, evaluate } = studioOn();
  await begin();
  write(MEND);
  rmSync(join(folder, 'tests/jump.yaml'));
  expect(await evaluate()).toMatchObject({
    gates: { 'no-regression': 'FAIL' },
    flags: ['The test file tests/jump.yaml was deleted.'],
  });
});

const blocker = { ...APPROVES, requiredFixes: [{ file: PLAYER, issue: 'It crashes.', severity: 'blocker' }] };

test.each([
  ['lean', [APPROVES, objects('No.'), APPROVES], 'PASS'],
  ['lean', [APPROVES, objects('No.'), blocker], 'FAIL'],
  ['lean', [APPROVES, objects('No.'), 'looks fine to me'], 'UNCHECKED'],
  ['lean', [{ ...APPROVES, confidence: 'low' }], 'PASS'],
  ['studio', [{ ...APPROVES, confidence: 'low' }], 'FAIL'],
])('in %s mode, the votes %j give %s', async (reviewMode, votes, verdict) => {
  const answers = [...votes];
  const { begin, write, evaluate } = studioOn({
    settings: { reviewMode, verify: { votes: votes.length } },
    subagent: () => answers.shift(),
  });
  await begin();
  write(MEND);
  expect((await evaluate()).gates['verifier-pass']).toBe(verdict);
});

test('studio mode goes lead, specialists, verifier, director, and the director can refuse', async () => {
  const duties: string[] = [];
  const { call, write, commits } = studioOn({
    settings: { reviewMode: 'studio', verify: { maxRepairRounds: 0 } },
    subagent({ duty }) {
      duties.push(duty);
      if (duty === 'specialist') write(MEND);
      return duty === 'director' ? objects('Not our game.') : duty === 'verifier' ? APPROVES : DONE;
    },
  });
  expect(await call('game', { action: 'debug', words: 'The player can jump twice' })).toMatchObject({
    phase: 'BLOCKED',
    gates: { 'director-pass': 'FAIL' },
  });
  expect([[...new Set(duties)], commits()]).toEqual([['lead', 'specialist', 'verifier', 'director'], 1]);
});

test('dispatch keeps the scope that it is given, so that the documented flow commits', async () => {
  const studio = studioOn({ subagent: () => (studio.write(MEND), DONE) });
  await studio.begin();
  await studio.call('dispatch', {
    role: 'specialist',
    agentId: 'scratch-specialist',
    task: { scope: ['sprites/**', 'tests/**'] },
  });
  expect((await studio.evaluate()).text).toContain('all within sprites/**, tests/**');
  await studio.commit();
  expect(studio.commits()).toBe(2);
});

test('a review judges what is not committed, and commits nothing', async () => {
  let seen = '';
  const { call, write, commits } = studioOn({
    subagent: ({ prompt }) => ((seen = prompt), objects('The test fails.')),
  });
  write(DOUBLE_JUMP_TEST);
  expect(await call('game', { action: 'review' })).toMatchObject({
    phase: 'DONE',
    gates: { 'verifier-pass': 'FAIL' },
    failure: 'A gate failed.',
  });
  expect([seen.includes('a second press'), commits()]).toEqual([true, 1]);
});

test('a mistyped gate is refused and leaves no trace, and without git no task starts', async () => {
  const { folder, begin, write, evaluate, commit, commits } = studioOn();
  await begin();
  write(MEND);
  await expect(evaluate({ gates: ['test-pass'] })).rejects.toMatchObject({ code: 'E_USAGE' });
  await evaluate();
  await commit();
  expect(commits()).toBe(2);
  rmSync(join(folder, '.git'), { recursive: true });
  await expect(begin()).rejects.toMatchObject({ code: 'E_GIT' });
});
