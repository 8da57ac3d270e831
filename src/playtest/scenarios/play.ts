import { GandiError, type ErrorCode } from '../../base/errors.ts';
import type { Part } from '../../driver/conditions/expression.ts';
import type { Project } from '../../project/model.ts';
import type { Host, Played, PlayOptions, Recipe } from '../../runner/index.ts';
import { verdictText } from '../conditions/verdict.ts';
import type { Plan } from './plan.ts';

export interface Failure {
  scenario: string;
  file: string;
  line: number;
  message: string;
  /** Absent where the scenario could not be played at all. */
  seed?: number;
  /** Frames played since the run began, and the values seen then. Absent where no expectation was at fault. */
  frame?: number;
  parts?: Part[];
  /** Where the run itself failed, such as `E_RUNNER_TIMEOUT`. */
  code?: ErrorCode;
  /** In grading: it could not be played on this project, which may yet be right. */
  unchecked?: true;
}

/** What a project can bring upon itself. Any other error is not its failure, and ends the whole job. */
const PROJECT_FAULTS: ErrorCode[] = [
  'E_RUNNER_TIMEOUT',
  'E_RUNNER_FAILED',
  'E_UNSUPPORTED',
  'E_BAD_PROJECT',
  'E_INPUT',
  'E_LIMIT',
];

export const recipeOf = ({ ticks, steps }: Plan, seed: number): Recipe => ({ seed, ticks, steps });

/** One scenario with one seed. */
export async function playScenario(
  host: Host,
  project: Project,
  plan: Plan,
  seed: number,
  options: PlayOptions = {},
): Promise<{ played?: Played; failure?: Failure }> {
  const place = { scenario: plan.name, file: plan.file, line: plan.line };
  if (plan.fault) return { failure: { ...place, line: plan.fault.line, message: plan.fault.message } };
  try {
    const played = await host.play(project, recipeOf(plan, seed), options);
    const { checks = [], notes } = played.result;
    const at = checks.findIndex(({ outcome }) => outcome === 'failed' || outcome === 'unreached');
    if (at < 0) return { played };
    const [{ condition, when, line }, verdict] = [plan.expectations[at]!, checks[at]!];
    const message = [verdictText(condition, when, verdict), ...notes.map((note) => `  Note: ${note.message}`)].join(
      '\n',
    );
    return { played, failure: { ...place, line, message, seed, frame: verdict.frame, parts: verdict.parts } };
  } catch (error) {
    if (!(error instanceof GandiError && PROJECT_FAULTS.includes(error.code))) throw error;
    return { failure: { ...place, message: `${error.code}: ${error.message}`, seed, code: error.code } };
  }
}

/** Plays these scenarios on this project, each with all its seeds, and stops at the first failure. */
export async function firstFailure(
  host: Host,
  project: Project,
  plans: Plan[],
  options?: PlayOptions,
): Promise<Failure | undefined> {
  for (const plan of plans) {
    for (const seed of plan.seeds) {
      const { failure } = await playScenario(host, project, plan, seed, options);
      if (failure) return failure;
    }
  }
  return undefined;
}
