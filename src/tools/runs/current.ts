// A run is its recipe, so remembering the recipe is all it takes to continue one, even from a new process.
import { GandiError } from '../../base/errors.ts';
import { playSource } from '../../playtest/play.ts';
import { DEFAULT_SEED, DEFAULT_TICKS } from '../../driver/recipe.ts';
import type { Played, Recipe, Runner } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Session } from '../core/session.ts';
import type { Call } from '../core/tool.ts';
import { checkStubs, hostFor, runnerFor, type Choice } from '../extensions/needs.ts';

export interface Run {
  runner: Runner;
  recipe: Recipe;
}

type Choices = Partial<Omit<Recipe, 'steps' | 'stubs'>> & Choice;

/** A run before its first step. A live editor has only its own rules. */
export function newRun({ as, seed, ticks, username, ...choice }: Choices, snapshot?: Snapshot): Run {
  if (snapshot) checkStubs(snapshot, choice);
  const runner = snapshot ? runnerFor(snapshot, choice) : (choice.runner ?? 'fast');
  const stubs = choice.stub?.length ? choice.stub : undefined;
  const isLive = runner === 'host-stage';
  if (isLive && as)
    throw new GandiError(
      'E_USAGE',
      'Runner "host-stage" plays by the rules of its editor. Leave "as" out, or use "fast".',
    );
  as ??= isLive ? undefined : snapshot?.playedIn;
  return {
    runner,
    recipe: { as, seed: seed ?? DEFAULT_SEED, ticks: ticks ?? DEFAULT_TICKS, username, stubs, steps: [] },
  };
}

export interface RunMemory {
  last?: Run & { revision: string };
  /** Events, as users write them, that wait for the next run. */
  queued: Record<string, unknown>[];
}

/** A project with its caller's run. */
export interface Playable extends RunMemory {
  workspace: Workspace;
  snapshot: Snapshot;
  revision: string;
}

/** What is kept without this mark played as TurboWarp. No key repeated in it, and no sprite was dragged. */
const MARK = { hasRealInput: true };

function recall({ memory }: Session, { store }: Workspace): RunMemory {
  const { last, queued = [], hasRealInput } = memory.recall<RunMemory & typeof MARK>(store.stateFolder, 'run') ?? {};
  if (!last || hasRealInput) return { last, queued };
  const steps = last.recipe.steps.map((step) => (step.kind === 'play' ? { ...step, rawInput: true } : step));
  const as = last.runner === 'host-stage' ? undefined : 'turbowarp';
  return { last: { ...last, recipe: { as, ...last.recipe, steps } }, queued };
}

export async function loadPlayable(session: Session, path: string | undefined): Promise<Playable> {
  const workspace = session.workspace(path);
  return {
    workspace,
    ...(await workspace.load()),
    ...recall(session, workspace),
  };
}

export const remember = (
  session: Session,
  { workspace, last, queued }: Playable,
  change: Partial<RunMemory>,
): Promise<void> => session.memory.keep(workspace.store.stateFolder, 'run', { last, queued, ...change, ...MARK });

/** The run that is paused on the project as it is now. */
export function pausedRun({ last, revision }: Pick<Playable, 'last' | 'revision'>): Run {
  if (last?.revision === revision) return last;
  throw new GandiError(
    'E_NO_RUN',
    `${last ? 'The project has changed since its last run' : 'This project has not been run yet'}. Start it with "run".`,
  );
}

export const play = (
  call: Call,
  { snapshot }: Playable,
  { runner, recipe }: Run,
  options: Parameters<typeof playSource>[3],
): Promise<Played> =>
  playSource(hostFor(call, snapshot, { runner, stub: recipe.stubs }), snapshot, recipe, {
    ...options,
    signal: call.signal,
  });
