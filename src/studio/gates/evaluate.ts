import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lazy } from '../../base/lazy.ts';
import { repositoryOf } from '../begin.ts';
import { changedFiles, type Candidate } from '../git/candidate.ts';
import { checkOut } from '../git/checkout.ts';
import { verdictOf, type Evidence, type GateResult, type Task } from '../state/task.ts';
import type { Studio } from '../studio.ts';
import { commits, gatesFor, type Gate } from '../terms.ts';
import { addedSecrets, assetValid, capped, noDebugJunk, scopeClean, weakenedTests, type Judgement } from './files.ts';
import { bugShown, judgeStep, noRegression, NOTHING_SHOWS_THE_BUG, testsPass } from './steps.ts';
import { deletedTests, isOfTests, unrunTests } from './test-files.ts';
import { putToVote } from './verifier.ts';

const PHASES: Partial<Record<Gate, Task['phase']>> = {
  'build-pass': 'BUILD',
  'tests-pass': 'TEST',
  'verifier-pass': 'VERIFY',
};

/** Runs gates on the files that a commit would hold. Nothing that an agent says comes into it. */
export async function runGates(
  studio: Studio,
  task: Task,
  candidate: Candidate,
  gates: Gate[],
): Promise<Omit<Evidence, 'seal'>> {
  const { folder } = studio;
  const repository = await repositoryOf(studio);
  const { checkpoint, baseline } = task.git;
  // An engine may rewrite files as it works, so each step starts from a fresh checkout.
  const fresh = (tree = candidate.tree) => checkOut(repository, folder, tree);
  const testsIn = (root: string) => studio.step('test', root, (engine, step) => engine.test(step, {}));
  const tests = lazy(async () => {
    const step = await testsIn(await fresh());
    flags.push(...capped(unrunTests(candidate, task.engine.id, step.tests)));
    return step;
  });
  const results: GateResult[] = [];
  const flags = [
    ...task.amendments,
    ...task.excluded.map((file) => `${file} changed during the task and was left out as someone else's.`),
    ...candidate.overlaps.map((file) => `${file} also has edits from before the task. They stay out of the commit.`),
    ...capped(
      candidate.undone.map(
        (file) =>
          `Uncommitted edits to ${file} were taken back during the task. "git restore --source=${baseline} FILE" brings them back.`,
      ),
    ),
    ...capped(
      candidate.uncovered.map((file) => `${file} was ignored when the task began, and stays out of the commit.`),
    ),
    ...capped(
      candidate.litter.map(
        (file) =>
          `${file} looks like a log, a backup or a swap file, and stays out of the commit. To commit it, name it in the scope.`,
      ),
    ),
    ...capped(
      candidate.secrets.map(
        (file) =>
          `${file} looks like a secret or a key, and stays out of the commit. Have git ignore it. To commit it, name it in the scope.`,
      ),
    ),
    ...(candidate.parent === checkpoint
      ? []
      : ['The branch has moved since the task began. The studio did not make or verify those commits.']),
    ...(await weakenedTests(repository, candidate)),
  ];

  async function regressions(): Promise<Judgement> {
    if (candidate.changes.length === 0) return { verdict: 'SKIP', reason: 'Nothing changed.' };
    if (candidate.changes.every(({ file }) => /\.md$/i.test(file)))
      return { verdict: 'SKIP', reason: 'Only documents changed.' };
    const hasVerifier = gatesFor(task.workflow, task.reviewMode).includes('verifier-pass');
    const terms = { hasVerifier, deleted: deletedTests(candidate) };
    const { flags: gone = [], ...judged } = noRegression(await testsIn(await fresh(checkpoint)), await tests(), terms);
    flags.push(...gone);
    return judged;
  }

  async function proof(): Promise<Judgement> {
    if (task.contract.untestable)
      return { verdict: 'SKIP', reason: 'The contract was amended to say that no test can show this bug.' };
    const fixed = await tests();
    if (testsPass(fixed).verdict !== 'PASS') return { verdict: 'UNCHECKED', reason: 'The tests have to pass first.' };
    const changes = await changedFiles(repository, candidate.before, candidate.tree);
    const ofTests = changes.filter(({ file }) => isOfTests(file, task.engine.id));
    if (ofTests.length === changes.length) return NOTHING_SHOWS_THE_BUG;
    const root = await fresh(await repository.treeWith(candidate.before, ofTests));
    const isOfGame = (file: string) => !isOfTests(file, task.engine.id) && existsSync(join(root, file));
    return bugShown(await testsIn(root), fixed.tests!, isOfGame);
  }

  async function opinion(duty: 'verifier' | 'director'): Promise<Judgement> {
    if (verdictOf(results) !== 'PASS')
      return { verdict: 'UNCHECKED', reason: `The ${duty} is asked once the gates above pass.` };
    const reviewsLastCommit = !commits(task.workflow) && candidate.changes.length === 0;
    const before = reviewsLastCommit
      ? await repository.attempt(['rev-parse', '--verify', '--quiet', 'HEAD^'])
      : candidate.before;
    const diff = await repository.diff(before ?? (await repository.git(['mktree'])), candidate.tree);
    await folder.write(`verification/${task.id}/diff.patch`, `${diff}\n`);
    return putToVote(studio, duty, { task, root: await fresh(), diff, results, flags });
  }

  const judges: Record<Gate, () => Promise<Judgement>> = {
    'scope-clean': async () =>
      task.workflow === 'ship' && candidate.changes.length === 0
        ? { verdict: 'SKIP', reason: 'Nothing changed.' }
        : ((await addedSecrets(repository, candidate, task.contract.scope)) ??
          scopeClean(candidate, task.contract.scope)),
    'no-debug-junk': () => noDebugJunk(repository, candidate),
    'asset-valid': async () => assetValid(candidate, await fresh()),
    'build-pass': async () =>
      judgeStep(
        await studio.step('build', await fresh(), (engine, step) =>
          engine.build(step, { release: task.workflow === 'ship' }),
        ),
      ),
    'tests-pass': async () => testsPass(await tests()),
    'no-regression': regressions,
    'bug-shown': proof,
    playtest: async () => {
      const changed = candidate.changes.map(({ file }) => file);
      return judgeStep(await studio.step('run', await fresh(), (engine, step) => engine.run(step, { changed })));
    },
    'verifier-pass': () => opinion('verifier'),
    'director-pass': () => opinion('director'),
  };
  const hasFailed = (gate: Gate) => results.some((result) => result.gate === gate && result.verdict === 'FAIL');
  for (const gate of gates) {
    const obstacle =
      (hasFailed('scope-clean') && candidate.changes.length === 0 && 'There is no change to judge.') ||
      (hasFailed('build-pass') && 'The build has to pass first.');
    if (PHASES[gate]) await folder.update(task, { phase: PHASES[gate] });
    results.push({
      gate,
      ...(obstacle ? { verdict: 'UNCHECKED', reason: obstacle } : await judges[gate]()),
    });
  }
  return { basis: candidate.basis, results, flags };
}
