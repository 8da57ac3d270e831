// The gates that an engine's steps decide.
import type { StepResult, TestOutcomes } from '../engines/engine.ts';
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

/** Whatever an adapter says, tests pass only if some ran and none failed. */
export function testsPass(step: StepResult): Judgement {
  const judged = judgeStep(step);
  if (step.outcome === 'unchecked' || step.outcome === 'failed') return judged;
  if (step.tests?.passed.length && !step.tests.failed.length) return judged;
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
