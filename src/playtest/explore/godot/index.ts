import { GandiError } from '../../../base/errors.ts';
import { DEFAULT_TICKS, type Recipe } from '../../../driver/recipe.ts';
import type { GameError } from '../../../driver/result.ts';
import { parseCondition, type Expression } from '../../conditions/index.ts';
import { wallClock } from '../../game.ts';
import { scopeOf } from '../../godot/dialect.ts';
import type { GodotHost } from '../../godot/host.ts';
import { aimsOf, confirmFinds, type Find, type Finds, type Wishes } from '../finds.ts';
import { allowanceOf, SHORTENING_SHARE, type Budget, type Findings, type Trail } from '../job.ts';
import { Search } from '../search.ts';
import { shorten } from '../shorten.ts';
import { GodotExplorable } from './explorable.ts';

export interface GodotExploreOptions extends Wishes {
  budget: Budget;
  seed: number;
  scene?: string;
  signal?: AbortSignal;
}

export interface GodotExplored extends Finds {
  /** The first input after which the game had an error. The search ends there. */
  error?: Find & { errors: GameError[] };
  /** The run that reached a new statement last. */
  furthest?: Trail;
  frames: number;
  attempts: number;
  scenes: string[];
  /** Whether anything in the game was seen to change. */
  hasChanged: boolean;
}

const OPENING_FRAMES = 10;

/** True once the game has had an error. */
export const HAS_ERROR = 'errors() > 0';

export const recipeOf = ({ seed, frames, input }: Trail, scene?: string, until?: Expression): Recipe => ({
  seed,
  scene,
  ticks: DEFAULT_TICKS,
  steps: [{ kind: 'play', greenFlag: true, frames, input, until }],
});

/** Searches for the goal, a breach of the invariant or an error. The host's coverage takes in all that it plays. */
export async function exploreGodot(host: GodotHost, options: GodotExploreOptions): Promise<GodotExplored> {
  const { budget, seed, scene, signal } = options;
  const scope = scopeOf(host.copy.project);
  const aims = aimsOf(options, scope);
  const explorable = new GodotExplorable(host, { scene, signal }, aims.all);
  const search = new Search(explorable, { aims: aims.all, seed, keepsSeed: true, stream: 0 });
  // Starting Godot is no part of the budget.
  const opening = await explorable.open(seed);
  await opening.step((frame) => frame < OPENING_FRAMES);
  if (opening.errors[0]) {
    const error = { seed, frames: Math.max(1, opening.frames), input: [], values: [], errors: opening.errors };
    return { error, frames: opening.frames, attempts: 1, scenes: [], hasChanged: false, notes: [] };
  }
  if (opening.hasQuit)
    throw new GandiError('E_RUNNER_FAILED', 'The game quit as it started, so nothing was explored.', { phase: 'play' });
  const allowance = allowanceOf(budget);
  const found = { frames: 0, attempts: 0, sawValue: false, sawClone: false, furthest: undefined as Trail | undefined };
  let last: Findings;
  const isOver = () =>
    last.stalls.length > 0 ||
    last.frames === 0 ||
    found.frames >= allowance.frames ||
    wallClock() >= allowance.until ||
    (aims.all.length > 0 && aims.all.every((_, at) => last.met[at]));
  do {
    const left = { ...allowance, frames: allowance.frames - found.frames };
    last = await search.work({ stint: { ...left, frames: 1 }, allowance: left, news: [] });
    found.frames += last.frames;
    found.attempts += last.attempts;
    found.sawValue ||= last.sawValue ?? false;
    found.sawClone ||= last.sawClone ?? false;
    found.furthest = last.news.at(-1) ?? found.furthest;
  } while (!isOver());
  const [stall] = last.stalls;
  if (found.frames === 0 && !stall)
    throw new GandiError('E_RUNNER_TIMEOUT', 'The budget ran out before the first frame ended. Give a larger one.');

  const shortened = (trail: Trail, aim: Expression, share = SHORTENING_SHARE) =>
    shorten(explorable, { trail, seed, aim, allowance: allowanceOf(budget, share) });
  const trails: (Trail | undefined)[] = [];
  for (const [at, aim] of aims.all.entries()) trails.push(last.met[at] && (await shortened(last.met[at], aim)));
  const replayed = async (trail: Trail, aim: Expression) => {
    await host.player.close();
    return (await host.run(recipeOf(trail, scene, aim), { signal })).result;
  };
  const finds = await confirmFinds(
    { ...last, ...found, trails },
    aims,
    async (trail, aim) => (await replayed(trail, aim)).until!,
  );
  const { frames, attempts, furthest } = found;
  const explored = {
    ...finds,
    frames,
    attempts,
    furthest,
    scenes: [...explorable.scenes].filter(Boolean),
    hasChanged: explorable.hasChanged,
  };
  if (!stall) return explored;

  const hasError = parseCondition(HAS_ERROR, scope);
  const trail = await shortened(stall.trail, hasError, 1);
  const { errors } = await replayed(trail, hasError);
  if (errors.length > 0) return { ...explored, error: { ...trail, values: [], errors } };
  const { cause: message, file, line } = stall;
  return {
    ...explored,
    error: { ...stall.trail, values: [], errors: [{ message, file, line, frame: stall.trail.frames - 1, times: 1 }] },
    notes: [
      ...finds.notes,
      { kind: 'engine', message: 'A fresh replay did not repeat the error. It may depend on real time.' },
    ],
  };
}
