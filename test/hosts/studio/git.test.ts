// Repositories as people really have them, and agents that use git themselves.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { JUMPER, MEND, PLAYER, repositoryWith } from '../../support/studio.ts';
import { studioOn } from './support.ts';

const TASK_FILES = [PLAYER, 'tests/double-jump.yaml'];
const APPROVAL = { verdict: 'PASS', confidence: 'high', reasons: [] };
const settings = { reviewMode: 'lean' };

test("a verifier's own git commands do not reach the user's repository", async () => {
  const { folder, write, begin, evaluate } = studioOn({
    settings,
    subagent: (job) => (spawnSync('git', ['reset', '--hard'], { cwd: job.folder }), APPROVAL),
  });
  await begin();
  write(MEND);
  expect((await evaluate()).gates['verifier-pass']).toBe('PASS');
  expect(readFileSync(join(folder, PLAYER), 'utf8')).toBe(MEND[PLAYER]);
});

test('the verifier sees what an agent has committed by itself', async () => {
  let prompt = '';
  const { git, write, begin, evaluate } = studioOn({ settings, subagent: (job) => ((prompt = job.prompt), APPROVAL) });
  await begin();
  write(MEND);
  git('commit', '--quiet', '--all', '--message', 'Early');
  await evaluate();
  for (const file of TASK_FILES) expect(prompt).toContain(`+++ b/${file}`);
});

test('a file that was ignored is not committed when the task rewrites .gitignore', async () => {
  const { write, begin, evaluate, commit, committed } = studioOn({ files: { ...JUMPER, '.gitignore': 'keys/\n' } });
  write({ 'keys/store.txt': 'secret', 'a.log': 'mine' });
  await begin({ scope: ['**'] });
  write({ ...MEND, '.gitignore': '*.log\n' });
  await evaluate();
  expect((await commit()).flags).toEqual([expect.stringContaining('keys/store.txt was ignored')]);
  expect(committed()).toEqual(['.gitignore', ...TASK_FILES]);
});

test("the user's edits that a task takes back are reported, with a command that restores them", async () => {
  const { folder, git, write, begin, evaluate, commit } = studioOn({ files: { ...JUMPER, 'a.md': 'a\n' } });
  write({ 'a.md': 'mine\n' });
  await begin({ scope: ['**'] });
  git('checkout', '--quiet', '.');
  write(MEND);
  await evaluate();
  git('restore', /--source=\w+/.exec((await commit()).text)![0], 'a.md');
  expect(readFileSync(join(folder, 'a.md'), 'utf8')).toBe('mine\n');
});

test('a mend that is left uncommitted in a submodule passes nothing', async () => {
  const { [PLAYER]: page, ...rest } = JUMPER;
  const player = repositoryWith({ 'main.js': page }).folder;
  const { git, write, begin, evaluate } = studioOn({
    files: Object.fromEntries(Object.entries(rest).filter(([file]) => !file.startsWith('sprites/Player/'))),
  });
  git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', player, 'sprites/Player');
  git('commit', '--quiet', '--message', 'Player');
  await begin();
  write(MEND);
  expect((await evaluate()).gates).toMatchObject({ 'build-pass': 'PASS', 'tests-pass': 'FAIL' });
});

test('a repository cloned into the project is refused, since a commit would hold none of its files', async () => {
  const { git, begin, evaluate } = studioOn();
  await begin({ scope: ['**'] });
  git('clone', '--quiet', repositoryWith({ 'a.md': 'a' }).folder, 'addon');
  expect((await evaluate({ gates: ['scope-clean'] })).results[0]).toMatchObject({
    verdict: 'FAIL',
    details: ['addon'],
  });
});

test('"!" in a scope takes files out, and lets no others in', async () => {
  const { write, begin, evaluate } = studioOn();
  await begin({ scope: ['tests', 'sprites', '!sprites/Player'] });
  write({ ...MEND, 'a.md': 'a' });
  expect((await evaluate({ gates: ['scope-clean'] })).results[0].details).toEqual(['a.md', PLAYER]);
});

test('a locked index stops the commit before the branch moves', async () => {
  const { folder, git, write, begin, evaluate, commit, commits } = studioOn();
  await begin();
  write({ ...MEND, '.git/index.lock': '' });
  await evaluate();
  await expect(commit()).rejects.toThrow('Nothing was committed');
  expect(commits()).toBe(1);
  rmSync(join(folder, '.git/index.lock'));
  await commit();
  expect([commits(), git('status', '--porcelain')]).toEqual([2, '']);
});

test('a commit that is only claimed in the state file does not finish the task', async () => {
  const { folder, git, write, begin, commit } = studioOn();
  await begin();
  const [record, id] = ['.dsh/game-studio/state/active-task.json', git('rev-parse', 'HEAD')];
  const task = JSON.parse(readFileSync(join(folder, record), 'utf8'));
  write({ [record]: JSON.stringify({ ...task, commit: { id, parent: id } }) });
  await expect(commit()).rejects.toMatchObject({ code: 'E_VERIFICATION_FAILED' });
});

test('a file that never stops changing does not keep the verifier at work for ever', async () => {
  let asked = 0;
  const { folder, write, call, commits } = studioOn({
    settings,
    subagent: ({ writes }) => {
      write(writes ? MEND : { 'server.txt': `${++asked}` });
      return writes ? { status: 'done', summary: 'Mended.' } : APPROVAL;
    },
  });
  await expect(call('game', { action: 'debug', words: 'double jump', scope: ['**'] })).rejects.toThrow('keep changing');
  expect([commits(), existsSync(join(folder, 'server.txt'))]).toEqual([1, true]);
});

test('a missing git is named as the cause', async () => {
  const { begin } = studioOn();
  vi.stubEnv('PATH', tempFolder());
  await expect(begin()).rejects.toThrow('git, which is not on PATH');
});

test('a sparse, linked worktree with a detached HEAD and strict line ends takes a link, and a file turned folder', async () => {
  const { folder, git, begin, evaluate, commit } = studioOn({ files: { ...JUMPER, notes: 'a\n', 'far/b.md': 'b\n' } });
  const [path, linked] = ['linked', join(folder, 'linked')];
  git('worktree', 'add', '--quiet', '--detach', path);
  const there = (...words: string[]) => execFileSync('git', words, { cwd: linked, encoding: 'utf8', stdio: 'pipe' });
  there('sparse-checkout', 'set', '--sparse-index', 'sprites', 'stage', 'tests');
  git('config', 'core.autocrlf', 'true');
  git('config', 'core.safecrlf', 'true');
  await begin({ path, scope: ['**'] });
  rmSync(join(linked, 'notes'));
  mkdirSync(join(linked, 'notes'));
  writeFiles(linked, { ...MEND, 'notes/a.md': 'a\n' });
  symlinkSync('a.md', join(linked, 'notes/link'));
  there('add', '--intent-to-add', 'tests');
  await evaluate({ path });
  await commit({ path });
  expect(there('show', '--name-status', '--no-renames', '--format=').trim().split('\n')).toEqual([
    'D\tnotes',
    'A\tnotes/a.md',
    'A\tnotes/link',
    `M\t${PLAYER}`,
    'A\ttests/double-jump.yaml',
  ]);
  expect(there('status', '--porcelain')).toBe('');
});
