// Which files are the task's, and how that is changed.
import { expect, test } from 'vitest';
import { JUMPER, MEND, PLAYER } from '../../support/studio.ts';
import { studioOn } from './support.ts';

const TASK_FILES = [PLAYER, 'tests/double-jump.yaml'];
const amending = (data: object) => ['state', { op: 'write-task', data }] as const;

test('new logs, backups and swap files stay in the folder and out of the commit, unless the scope names them', async () => {
  const { git, begin, write, evaluate, commit, committed } = studioOn({ files: { ...JUMPER, 'kept.log': 'a' } });
  await begin({ scope: ['**', 'data/*.log'] });
  const litter = ['.notes.md.swp', 'debug.log', 'notes.md~', `${PLAYER}.bak`];
  write({ ...MEND, ...Object.fromEntries([...litter, 'data/chat.log', 'kept.log'].map((file) => [file, 'b'])) });
  await evaluate();
  expect((await commit()).flags).toEqual(litter.map((file) => expect.stringContaining(`${file} looks like a log`)));
  expect(committed()).toEqual(['data/chat.log', 'kept.log', ...TASK_FILES]);
  expect(git('ls-files', '--others', '--exclude-standard').split('\n')).toEqual(litter);
});

test('edits made before routing are named, cost no round, and can be taken in', async () => {
  const { git, call, begin, write, evaluate, commit, committed } = studioOn();
  write({ ...MEND, 'diary.md': 'mine\n' });
  expect((await begin()).text).toMatch(/stay out.*sprites\/Player\/main\.js.*"include"/);
  const { text, ...empty } = await evaluate();
  expect(empty).toMatchObject({ verdict: 'FAIL', repairRound: 0 });
  expect(text).toMatch(/changed no file.*"include".*\n +diary\.md/);
  expect(text).not.toMatch(/Only documents|PASS/);
  await expect(call(...amending({ include: ['sprite'] }))).rejects.toThrow('It leaves out: diary.md');
  await call(...amending({ include: ['sprites/', 'tests'] }));
  git('gc', '--quiet', '--prune=now');
  await evaluate();
  expect((await commit()).flags).toEqual([`Edits from before the task were taken into it: ${TASK_FILES.join(', ')}.`]);
  expect([committed(), git('status', '--porcelain')]).toEqual([TASK_FILES, '?? diary.md']);
});

test('verdicts are shown as stale once the terms change, and not after a mere note', async () => {
  const { call, begin, write, evaluate } = studioOn();
  await begin({ scope: ['sprites', 'tests'] });
  write({ ...MEND, 'diary.md': 'mine\n' });
  await evaluate();
  expect(await call(...amending({ completed: 'Looked' }))).toMatchObject({ stale: false, verdict: 'FAIL' });
  for (const { text } of [await call(...amending({ exclude: ['diary.md'] })), await call('status')]) {
    expect(text).toMatch(/stale[^]*Next: Run the gates again/);
    expect(text).not.toContain('FAIL');
  }
  expect(await evaluate()).toMatchObject({ stale: false, verdict: 'PASS' });
});

test('exclude takes paths as a scope does, and include takes it back', async () => {
  const { call, begin, write, evaluate, commit, committed } = studioOn();
  await begin();
  write({ ...MEND, 'diary.md': 'mine\n', 'drafts/a.md': 'mine\n', 'drafts/b.md': 'ours\n' });
  await call(...amending({ exclude: ['./diary.md', 'drafts/'] }));
  await call(...amending({ include: ['drafts/b.md'] }));
  await evaluate();
  await commit();
  expect(committed()).toEqual(['drafts/b.md', ...TASK_FILES]);
});

test.each(['sprites/player/', '!sprites/PLAYER', 'Sprites/**/*.js', 'sprites/player/new.js'])(
  'the scope %s is refused for its letter case',
  async (glob) => {
    const { call, begin } = studioOn();
    await expect(begin({ scope: [glob] })).rejects.toThrow(/letter case.*sprites\/Player\//);
    await begin({ scope: ['sprites/Player', 'sprites/New', '{docs/a,docs/b}/*.md'] });
    await expect(call(...amending({ scope: [glob] }))).rejects.toThrow('letter case');
  },
);
