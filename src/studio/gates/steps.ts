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

/** A test that is gone is flagged for the verifier. With no verifier to weigh it, it fails the gate. */
export function noRegression(
  before: StepResult,
  after: StepResult,
  hasVerifier: boolean,
): Judgement & { flags?: string[] } {
  const unchecked = [before, after].find(({ outcome }) => outcome === 'unchecked');
  if (unchecked) return judgeStep(unchecked);
  if (!before.tests) {
    const reason = 'The tests could not be run when the task began, so none was compared.';
    return { verdict: 'SKIP', reason, logPath: before.logPath, flags: [`${reason} ${before.digest.summary}`] };
  }
  const [was, is] = [before.tests, after.tests ?? NONE];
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

export const NOTHING_SHOWS_THE_BUG: Judgement = {
  verdict: 'FAIL',
  reason:
    'Every test passes without the mend too, so none shows the bug. Add a test that fails on the game as it was. If no test can show it, say why in the contract, with write-task and {"untestable": "WHY"}. The commit will be flagged.',
};

/** `unmended` is the run of the task's tests on the game without the task's other changes. */
export function bugShown(unmended: StepResult, mended: TestOutcomes): Judgement {
  if (unmended.outcome === 'unchecked') return judgeStep(unmended);
  const { logPath, digest, tests = NONE } = unmended;
  const passedAnyway = new Set(tests.passed);
  const shown = mended.passed.filter((test) => !passedAnyway.has(test));
  // Every case can pass in a run that fails, as when the game logs an error outside them.
  const failsAsAWhole = unmended.outcome === 'failed' && tests.failed.length === 0;
  if (shown.length === 0 && !failsAsAWhole) return { ...NOTHING_SHOWS_THE_BUG, logPath };
  const failed = shown.filter((test) => tests.failed.includes(test));
  if (failed.length)
    return {
      verdict: 'PASS',
      reason: `Tests that fail without the mend, and pass with it: ${failed.length}.`,
      details: capped(failed),
      logPath,
    };
  return {
    verdict: 'PASS',
    reason: `Without the mend the tests do not pass, though no single one fails. ${digest.summary}`,
    details: capped(digest.errors.map(problemLine)),
    logPath,
  };
}
