// Plays a recipe in Godot, under the same director as in Scratch.
import { Checks } from '../../driver/conditions/checks.ts';
import { Director } from '../../driver/conditions/director.ts';
import type { PlayStep, Recipe } from '../../driver/recipe.ts';
import type { Note, RunResult } from '../../driver/result.ts';
import type { GodotGame } from './game.ts';

/** Frames that are played in one go, so that a long run can be cancelled and its answer stays small. */
const LONGEST_LEAP = 3000;

export interface Watcher {
  /** The frames after which it is called, counted from the start of the run. Without them, it is called after each. */
  frames?: number[];
  look(): void | Promise<void>;
}

export type Directed = Pick<RunResult, 'frames' | 'staged' | 'until' | 'checks'> & { stepNotes: Note[][] };

const looksEachFrame = ({ reactions, until, setup, checks = [] }: PlayStep) =>
  Boolean(reactions || until || setup) || checks.some(({ when }) => when !== 'end');

export async function playRecipe(game: GodotGame, { steps }: Recipe, watcher?: Watcher): Promise<Directed> {
  const checks = new Checks();
  let directed: Directed = { frames: 0, stepNotes: [] };
  const plays = steps.filter((step) => step.kind === 'play');
  const hasLasting = plays.some((step) => step.checks?.some(({ lasting }) => lasting));
  const look = () => (watcher?.frames?.includes(game.frames) === false ? undefined : watcher?.look());
  await look();
  for (const step of plays) {
    if (checks.halted) break;
    const { greenFlag, frames, setup = [] } = step;
    const events = step.input.toSorted((a, b) => a.frame - b.frame);
    const first = game.frames;
    const isWatched = hasLasting || looksEachFrame(step) || (watcher && !watcher.frames);
    if (!greenFlag) await game.sendAhead(setup);
    const director = new Director(step, game.scene, checks);
    for (let frame = 0; frame < frames && !director.isOver && !game.hasQuit;) {
      const reacted = director.eventsAt(frame);
      while (events[0] && events[0].frame <= frame) game.input(events.shift()!);
      for (const event of reacted) game.input(event);
      const moment = (watcher?.frames?.find((it) => it > game.frames) ?? Infinity) - first;
      const next = Math.min(frames, events[0]?.frame ?? Infinity, moment, frame + LONGEST_LEAP);
      await game.advance(isWatched || game.frames === 0 ? 1 : next - frame);
      frame = game.frames - first;
      if (greenFlag && frame === 1) await game.sendAhead(setup);
      director.afterFrame(frame);
      await look();
    }
    for (const event of director.end(game.frames - first, events)) game.input(event);
    const { notes, ...report } = director.report();
    directed = { frames: game.frames - first, ...report, stepNotes: [...directed.stepNotes, notes] };
  }
  const verdicts = checks.verdicts();
  return { ...directed, ...(verdicts.length > 0 && { checks: verdicts }) };
}
