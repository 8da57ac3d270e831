import { lazy } from '../../base/lazy.ts';
import { repositoryOf } from '../begin.ts';
import type { Candidate } from '../git/candidate.ts';
import { checkOut } from '../git/checkout.ts';
import { verdictOf, type Evidence, type GateResult, type Task } from '../state/task.ts';
import type { Studio } from '../studio.ts';
import { commits, gatesFor, type Gate } from '../terms.ts';
import { assetValid, capped, noDebugJunk, scopeClean, weakenedTests, type Judgement } from './files.ts';
import { judgeStep, noRegression, testsPass } from './steps.ts';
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
  const testsOf = async (tree: string) =>
    studio.step('test', await fresh(tree), (engine, step) => engine.test(step, {}));
  const tests = lazy(() => testsOf(candidate.tree));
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
    ...(candidate.parent === checkpoint
      ? []
      : ['The branch has moved since the task began. The studio did not make or verify those commits.']),
    ...(await weakenedTests(repository, candidate)),
  ];

  async function regressions(): Promise<Judgement> {
    if (candidate.changes.every(({ file }) => /\.md$/i.test(file)))
      return { verdict: 'SKIP', reason: 'Only documents changed.' };
    const hasVerifier = gatesFor(task.workflow, task.reviewMode).includes('verifier-pass');
    const { flags: gone = [], ...judged } = noRegression(await testsOf(checkpoint), await tests(), hasVerifier);
    flags.push(...gone);
    return judged;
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
        : scopeClean(candidate, task.contract.scope),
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
    playtest: async () => judgeStep(await studio.step('run', await fresh(), (engine, step) => engine.run(step, {}))),
    'verifier-pass': () => opinion('verifier'),
    'director-pass': () => opinion('director'),
  };
  for (const gate of gates) {
    const isMoot = results.some((result) => result.gate === 'build-pass' && result.verdict === 'FAIL');
    if (PHASES[gate]) await folder.update(task, { phase: PHASES[gate] });
    results.push({
      gate,
      ...(isMoot ? { verdict: 'UNCHECKED', reason: 'The build has to pass first.' } : await judges[gate]()),
    });
  }
  return { basis: candidate.basis, results, flags };
}
