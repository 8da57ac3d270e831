// The gates that an engine's steps decide.
import type { StepResult, TestOutcomes } from '../../engines/engine.ts';
import type { Verdict } from '../state/task.ts';
import { capped, type Judgement } from './files.ts';
import { problemLine } from './problem.ts';

const VERDICTS: Record<StepResult['outcome'], Verdict> = {
  passed: 'PASS',
  failed: 'FAIL',
  unchecked: 'UNCHECKED',
  inapplicable: 'SKIP',
};

export const judgeStep = ({ outcome, digest, logPath, pictures }: StepResult): Judgement => ({
  verdict: VERDICTS[outcome],
  reason: digest.summary,
  details: capped(digest.errors.map(problemLine)),
  logPath,
  pictures,
});

/** Whatever an adapter says, tests pass only if some ran and none failed. A pass shows its warnings, which may say that a test did nothing. */
export function testsPass(step: StepResult): Judgement {
  const judged = judgeStep(step);
  if (step.outcome === 'unchecked' || step.outcome === 'failed') return judged;
  if (step.tests?.passed.length && !step.tests.failed.length)
    return { ...judged, details: capped(step.digest.warnings.map((warning) => `warning: ${problemLine(warning)}`)) };
  return { ...judged, verdict: 'FAIL', reason: 'No test ran and passed. Add a test of this change.' };
}

const NONE: TestOutcomes = { passed: [], failed: [], skipped: [] };

const ranIn = ({ passed, failed, unfit = [] }: TestOutcomes = NONE) => passed.length + failed.length - unfit.length;

/** With nothing to compare with, any test may have passed before. */
function withNoBaseline(before: StepResult, after: StepResult, deleted: string[]): Judgement & { flags?: string[] } {
  const start = 'The tests could not be run when the task began';
  const flags = [`${start}. ${before.digest.summary}`];
  if (after.digest.errors.length)
    return { ...judgeStep(after), reason: `${start}, so all of them have to pass now. ${after.digest.summary}`, flags };
  if (deleted.length)
    return { verdict: 'FAIL', reason: `${start}, so none may be deleted.`, details: capped(deleted), flags };
  if (ranIn(after.tests) === 0) return { verdict: 'SKIP', reason: 'The project has no test.', flags };
  return { verdict: 'PASS', reason: `${start}. All pass now: ${ranIn(after.tests)}.`, flags };
}

/** A test that is gone is flagged for the verifier. With no verifier to weigh it, it fails the gate. */
export function noRegression(
  before: StepResult,
  after: StepResult,
  { hasVerifier, deleted }: { hasVerifier: boolean; deleted: string[] },
): Judgement & { flags?: string[] } {
  const unchecked = [before, after].find(({ outcome }) => outcome === 'unchecked');
  if (unchecked) return judgeStep(unchecked);
  if (ranIn(before.tests) === 0 && before.digest.errors.length)
    return withNoBaseline(before, after, hasVerifier ? [] : deleted);
  const [was, is] = [before.tests ?? NONE, after.tests ?? NONE];
  if (was.passed.length === 0) return { verdict: 'SKIP', reason: 'No test passed when the task began.' };
  const [failed, passed] = [new Set(is.failed), new Set(is.passed)];
  const broken = was.passed.filter((test) => failed.has(test));
  const gone = was.passed.filter((test) => !failed.has(test) && !passed.has(test));
  if (broken.length)
    return {
      verdict: 'FAIL',
      reason: 'These tests passed when the task began, and now fail.',
      details: capped(broken),
    };
  if (gone.length && (!hasVerifier || after.outcome === 'failed')) {
    return {
      verdict: 'FAIL',
      reason: 'These tests passed when the task began, and now do not run.',
      details: capped(gone),
    };
  }
  const reason = `Tests that passed when the task began, and still do: ${was.passed.length - gone.length}.`;
  return {
    verdict: 'PASS',
    reason,
    flags: capped(gone).map((test) => `This test passed when the task began, and now does not run: ${test}`),
  };
}

const WAY_OUT =
  'If no test can show it, say why in the contract, with write-task and {"untestable": "WHY"}. The commit will be flagged.';

export const NOTHING_SHOWS_THE_BUG: Judgement = {
  verdict: 'FAIL',
  reason: `Every test passes without the fix too, so none shows the bug. Add a test that fails on the game as it was. ${WAY_OUT}`,
};

/** `unfixed` is the run of the task's tests on the game without the task's other changes, whose files `isOfGame` knows. */
export function bugShown(unfixed: StepResult, fixed: TestOutcomes, isOfGame: (file: string) => boolean): Judgement {
  if (unfixed.outcome === 'unchecked') return judgeStep(unfixed);
  const { logPath, digest, tests = NONE } = unfixed;
  const shown = fixed.passed.filter((test) => tests.failed.includes(test) && !tests.unfit?.includes(test));
  if (shown.length) {
    const reason = `Tests that fail without the fix, and pass with it: ${shown.length}.`;
    const failureOf = (test: string) => digest.errors.find(({ message }) => message.startsWith(`${test}: `))?.message;
    return { verdict: 'PASS', reason, details: capped(shown.map((test) => failureOf(test) ?? test)), logPath };
  }
  // The bug may be that the game does not compile, or logs an error outside every test.
  const ofGame = digest.errors.filter(({ file }) => file && isOfGame(file));
  if (ofGame.length) {
    const reason = "Without the fix the game's own files have errors, and so the tests do not pass.";
    return { verdict: 'PASS', reason, details: capped(ofGame.map(problemLine)), logPath };
  }
  if (digest.errors.length === 0) return { ...NOTHING_SHOWS_THE_BUG, logPath };
  const reason = `Without the fix a test cannot be loaded, or names what only the fix adds. That does not show the bug. Test what the game did wrong, with names that it already had. ${WAY_OUT}`;
  return { verdict: 'FAIL', reason, details: capped(digest.errors.map(problemLine)), logPath };
}
