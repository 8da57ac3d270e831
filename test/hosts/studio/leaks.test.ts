import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { JUMPER, MEND, PLAYER } from '../../support/studio.ts';
import { studioOn } from './support.ts';

const MENDED = Object.keys(MEND).sort();
const KEY = `sk-${'0a'.repeat(16)}`;

test('secret files, new or changed, stay out and are flagged, unless the scope names them', async () => {
  const { begin, write, evaluate, commit, committed } = studioOn({ files: { ...JUMPER, '.env.local': 'A=1' } });
  await begin({ scope: ['**', 'certs/*.pem'] });
  const secrets = ['.env', '.env.local', 'android/Release.KEYSTORE', 'deploy/id_ed25519', 'secrets.json'];
  const wanted = ['.env.example', 'certs/test.pem'];
  write({ ...MEND, ...Object.fromEntries([...secrets, ...wanted].map((file) => [file, 'A=2'])) });
  const { flags } = await evaluate();
  expect(flags.map((flag: string) => flag.split(' looks like a secret')[0])).toEqual(secrets);
  await commit();
  expect(committed()).toEqual([...wanted, ...MENDED]);
});

test.each([`key = "${KEY}"`, `-----BEGIN RSA PRIVATE ${'KEY'}-----`, 'keystore/release_password="hunter2"'])(
  'the line %s in an ordinary file fails a gate that does not repeat it',
  async (line) => {
    const { begin, write, evaluate, commit, call } = studioOn();
    await begin();
    write({ ...MEND, 'notes.cfg': `[a]\n${line}\n` });
    const { results, text } = await evaluate();
    expect(results[0]).toMatchObject({ gate: 'scope-clean', verdict: 'FAIL', details: ['notes.cfg:2'] });
    expect(text).not.toContain(line);
    await expect(commit()).rejects.toThrow('Nothing was committed');
    await call('state', { op: 'write-task', data: { scope: ['**', 'notes.cfg'] } });
    expect((await evaluate()).verdict).toBe('PASS');
  },
);

/** A task that has passed its gates, in a repository that has this hook. */
async function passedWith(name: string, script: string) {
  const studio = studioOn();
  const hook = `.git/own-hooks/${name}`;
  studio.git('config', 'core.hooksPath', '.git/own-hooks');
  studio.write({ [hook]: `#!/bin/sh\n${script}\n`, 'mine.txt': 'not for the task' });
  chmodSync(join(studio.folder, hook), 0o755);
  await studio.begin();
  studio.write(MEND);
  await studio.evaluate();
  return studio;
}

test.each([
  ['pre-commit', `! git diff --cached --name-only -- '*.js' | grep .`, PLAYER],
  ['commit-msg', 'head -1 "$1"; exit 1', 'The player can jump twice'],
])('a %s hook sees the commit, and stops it by refusing', async (name, script, seen) => {
  const { commit, commits, git } = await passedWith(name, script);
  await expect(commit()).rejects.toThrow(new RegExp(`${name} hook refused.*\n${seen}$`));
  expect([commits(), git('diff', '--cached', '--name-only')]).toEqual([1, '']);
  git('config', '--unset', 'core.hooksPath');
  await commit();
  expect(commits()).toBe(2);
});

test('a hook that changes a file voids the gates, and its change is committed once they pass again', async () => {
  const format = `grep -q formatted ${PLAYER} || { echo '// formatted' >> ${PLAYER}; git add ${PLAYER}; }`;
  const { commit, commits, call, git } = await passedWith('pre-commit', format);
  await expect(commit()).rejects.toThrow('hook changed files');
  expect([commits(), (await call('status')).task.stale]).toEqual([1, true]);
  await call('game', { action: 'resume' });
  expect(git('show', `HEAD:${PLAYER}`)).toContain('// formatted');
});

test("a hook cannot bring the user's own files into the commit", async () => {
  const { commit, commits } = await passedWith('pre-commit', 'git add mine.txt');
  await expect(commit()).rejects.toThrow(/staged changes.*\nmine.txt/);
  expect(commits()).toBe(1);
});

test('a hook may add to the message', async () => {
  const { commit, git } = await passedWith('commit-msg', 'echo "Change-Id: I1" >> "$1"');
  await commit();
  expect(git('log', '-1', '--format=%B')).toMatch(/Change-Id: I1$/);
});
