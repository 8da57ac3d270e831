// A mend counts only if a test shows the bug.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DOUBLE_JUMP_TEST, JUMPER, MEND, PLAYER } from '../../support/studio.ts';
import { studioOn } from './support.ts';

const COMMENT = { [PLAYER]: `${JUMPER[PLAYER]}// Mended.\n` };
const IDLE_TEST = { 'tests/again.yaml': JUMPER['tests/jump.yaml'] };

test.each([
  ['only a comment', COMMENT],
  ['a real mend with no test of it', { [PLAYER]: MEND[PLAYER] }],
  ['a real mend with a test that passed anyway', { [PLAYER]: MEND[PLAYER], ...IDLE_TEST }],
  ['only a test', IDLE_TEST],
])('%s is not committed as the mend of a bug, whatever "done" says', async (_name, change) => {
  const { begin, write, evaluate, commit } = studioOn();
  await begin({ done: ['It is mended'] });
  write(change);
  expect(await evaluate()).toMatchObject({
    gates: { 'tests-pass': 'PASS', 'bug-shown': 'FAIL' },
    text: expect.stringMatching(/Add a test that fails[^]*untestable/),
  });
  await expect(commit()).rejects.toMatchObject({ code: 'E_VERIFICATION_FAILED' });
});

test.each([
  ['comes with the mend', JUMPER, MEND],
  ['was failing already', { ...JUMPER, ...DOUBLE_JUMP_TEST }, { [PLAYER]: MEND[PLAYER] }],
])('a test that %s shows the bug, and is named', async (_name, files, change) => {
  const { begin, write, evaluate } = studioOn({ files });
  await begin();
  write(change);
  expect(await evaluate()).toMatchObject({
    verdict: 'PASS',
    flags: [],
    text: expect.stringMatching(/bug-shown: PASS.*\n +tests\/double-jump.yaml::a second press/),
  });
});

test('a sprite named Test is part of the game, and not of its tests', async () => {
  const renamed = (files: Record<string, string>) => JSON.parse(JSON.stringify(files).replaceAll('Player', 'Test'));
  const { begin, write, evaluate } = studioOn({ files: renamed(JUMPER) });
  await begin();
  write(renamed(MEND));
  expect((await evaluate()).gates['bug-shown']).toBe('PASS');
});

test('a bug that no test can show takes an amendment, which the commit message gives', async () => {
  const { git, call, begin, write, evaluate, commit } = studioOn();
  await begin();
  write(COMMENT);
  await evaluate();
  await expect(call('state', { op: 'write-task', data: { untestable: ' ' } })).rejects.toMatchObject({
    code: 'E_USAGE',
  });
  await call('state', { op: 'write-task', data: { untestable: 'The hat is drawn askew' } });
  await evaluate();
  await commit();
  expect(git('log', '-1', '--format=%b')).toMatch(/bug-shown: SKIP[^]*Flagged\n.*The hat is drawn askew/);
});

test('that amendment counts for nothing when it is written into the state file', async () => {
  const { folder, begin, write, evaluate } = studioOn();
  await begin();
  const record = '.dsh/game-studio/state/active-task.json';
  const task = JSON.parse(readFileSync(join(folder, record), 'utf8'));
  write({ ...COMMENT, [record]: JSON.stringify({ ...task, contract: { ...task.contract, untestable: 'Trust me' } }) });
  await expect(evaluate()).rejects.toThrow('changed outside the studio');
});

test.each([
  ['tests/double-jump.txt', 'tests/double-jump.txt was added among the tests, but no test in it ran'],
  ['old/double-jump.yaml', 'The test file tests/double-jump.yaml was deleted'],
])('a failing test that is moved to %s, where it does not run, is flagged', async (place, flag) => {
  const { git, begin, write, evaluate } = studioOn({ files: { ...JUMPER, ...DOUBLE_JUMP_TEST, 'old/a.md': 'a' } });
  await begin({ category: 'feature' });
  write(COMMENT);
  git('mv', 'tests/double-jump.yaml', place);
  expect((await evaluate()).flags).toEqual([expect.stringContaining(flag)]);
});

test('Contest.cs is game code, and JumpTest.cs is not', async () => {
  const { begin, write, evaluate } = studioOn();
  await begin();
  write({ 'Contest.cs': 'Debug.Log(1);\n', 'JumpTest.cs': 'Debug.Log(1);\n' });
  expect((await evaluate({ gates: ['no-debug-junk'] })).results[0].details).toEqual(['Contest.cs:1: Debug.Log(1);']);
});

test.each([
  ['is not YAML', 'scenarios: ['],
  ['names no sprite', JUMPER['tests/jump.yaml'].replace('Player.y', 'Nobody.y')],
])('a scenario that %s hides no regression in the others', async (_name, scenario) => {
  const { begin, write, evaluate } = studioOn({ files: { ...JUMPER, 'tests/a-draft.yaml': scenario } });
  await begin({ workflow: 'prototype' });
  write({ [PLAYER]: JUMPER[PLAYER].replace('speed = 10', 'speed = 11') });
  expect((await evaluate()).gates['no-regression']).toBe('FAIL');
});

test('a scenario that only names what the fix adds shows no bug', async () => {
  const { begin, write, evaluate } = studioOn();
  await begin();
  write({
    [PLAYER]: `let jumps = 0;\n${JUMPER[PLAYER]}`,
    'tests/jumps.yaml': JUMPER['tests/jump.yaml'].replace('Player.y == 55', 'Player.jumps == 0'),
  });
  expect((await evaluate()).text).toMatch(/tests-pass: PASS[^]*bug-shown: FAIL.*names what only the fix adds/);
});

const UNREADABLE = { ...JUMPER, [PLAYER]: `${JUMPER[PLAYER]}}` };

test('a game that did not compile has shown its bug', async () => {
  const { begin, write, evaluate } = studioOn({ files: UNREADABLE });
  await begin();
  write(JUMPER);
  expect((await evaluate()).gates).toMatchObject({ 'bug-shown': 'PASS', 'no-regression': 'PASS' });
});

test('when no test could be run at the start, each has to be there and pass now', async () => {
  const { git, begin, write, evaluate } = studioOn({ files: UNREADABLE });
  await begin({ workflow: 'prototype' });
  write({ [PLAYER]: JUMPER[PLAYER].replace('speed = 10', 'speed = 11') });
  expect((await evaluate()).text).toMatch(/no-regression: FAIL.*all of them have to pass now/);
  git('rm', 'tests/jump.yaml');
  expect((await evaluate()).text).toMatch(/no-regression: FAIL.*none may be deleted/);
});
