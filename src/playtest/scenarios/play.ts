import { GandiError, type ErrorCode } from '../../base/errors.ts';
import type { Part } from '../../driver/conditions/expression.ts';
import type { Host, Note, Played, PlayOptions, Recipe } from '../../runner/index.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { errorsText, verdictText } from '../conditions/verdict.ts';
import { explained } from '../play.ts';
import { notesOfRun, notesOfSeeds } from './notes.ts';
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
  /** It could not be played on this project, which may yet be right. */
  unchecked?: true;
}

/** Code that cannot be had or run here may well work in the project's editor. */
export const OF_EXTENSIONS: ErrorCode[] = [
  'E_EXTENSION',
  'E_EXTENSION_CHANGED',
  'E_EXTENSION_MODULE',
  'E_NETWORK',
  'E_APPROVAL',
];

/** What a project can bring upon itself. Any other error is not its failure, and ends the whole job. */
const PROJECT_FAULTS: ErrorCode[] = [
  'E_RUNNER_TIMEOUT',
  'E_RUNNER_FAILED',
  'E_UNSUPPORTED',
  ...OF_EXTENSIONS,
  'E_BAD_PROJECT',
  'E_INPUT',
  'E_CONDITION',
  'E_LIMIT',
];

/** Whether an error is a limit of this runner or this computer, and says nothing against the project. */
function isOurLimit({ code, details }: GandiError): boolean {
  if (code === 'E_RUNNER_TIMEOUT') return details?.hangs === false;
  if (code === 'E_RUNNER_FAILED') return details?.phase !== 'play';
  return [...OF_EXTENSIONS, 'E_UNSUPPORTED', 'E_LIMIT', 'E_FILE', 'E_INTERNAL'].includes(code);
}

/** A scenario that an error kept from its verdict. */
export const failureBy = (error: GandiError): Pick<Failure, 'code' | 'message' | 'unchecked'> => ({
  message: `${error.code}: ${error.message}`,
  code: error.code,
  ...(isOurLimit(error) && { unchecked: true }),
});

export const recipeOf = ({ as, ticks, username, scene, steps }: Plan, seed: number): Recipe => ({
  as,
  seed,
  ticks,
  username,
  ...(scene && { scene }),
  steps,
});

/** With a whole snapshot, a failure inside a script names its line. */
export type Subject = Snapshot | Pick<Snapshot, 'project'>;

/** One scenario with one seed. */
export async function playScenario(
  host: Host,
  game: Subject,
  plan: Plan,
  seed: number,
  options: PlayOptions = {},
): Promise<{ played?: Played; failure?: Failure; notes?: Note[] }> {
  const place = { scenario: plan.name, file: plan.file, line: plan.line };
  if (plan.fault) return { failure: { ...place, line: plan.fault.line, message: plan.fault.message } };
  try {
    const recipe = recipeOf(plan, seed);
    const played = await host.play(game.project, recipe, options).catch(async (error: unknown) => {
      throw game instanceof Snapshot ? await explained(error, host, game, recipe, options) : error;
    });
    const { checks = [], errors = [] } = played.result;
    if (errors[0]) return { played, failure: { ...place, seed, frame: errors[0].frame, message: errorsText(errors) } };
    const notes = notesOfRun(plan, played);
    const at = checks.findIndex(({ outcome }) => outcome === 'failed' || outcome === 'unreached');
    if (at < 0) return { played, notes };
    const [{ condition, when, line }, verdict] = [plan.expectations[at]!, checks[at]!];
    const message = [verdictText(condition, when, verdict), ...notes.map((note) => `  Note: ${note.message}`)].join(
      '\n',
    );
    return { played, failure: { ...place, line, message, seed, frame: verdict.frame, parts: verdict.parts } };
  } catch (error) {
    if (!(error instanceof GandiError && PROJECT_FAULTS.includes(error.code))) throw error;
    return { failure: { ...place, seed, ...failureBy(error) } };
  }
}

/** Plays one scenario with all its seeds, and stops at the first failure. */
export async function playPlan(
  host: Host,
  game: Subject,
  plan: Plan,
  options?: PlayOptions,
): Promise<{ failure?: Failure; notes?: Note[] }> {
  const runs: Note[][] = [];
  for (const seed of plan.seeds) {
    const { failure, notes = [] } = await playScenario(host, game, plan, seed, options);
    if (failure) return { failure };
    runs.push(notes);
  }
  const notes = notesOfSeeds(runs);
  return notes.length ? { notes } : {};
}
