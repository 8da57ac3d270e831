import { GandiError } from '../../base/errors.ts';
import type { Editor } from '../../blocks/index.ts';
import { withinLimit } from '../../project/limits.ts';
import { frameRateOf, scheduleInput, type PlayStep } from '../../runner/index.ts';
import { failAt } from '../../runner/input.ts';
import { parseCondition } from './index.ts';
import type { Scope } from './names.ts';
import { parseReaction, reacts } from './reactions.ts';
import { parseSetup } from './setup.ts';

/** How long `until` waits unless told. */
const PATIENCE_SECONDS = 60;
/** From one tap to the next, unless the step has a length. */
const TAP_FRAMES = 10;

/** One play step as a user writes it, in `run`, `assert` or a scenario. */
export interface StepWishes {
  as?: Editor;
  greenFlag: boolean;
  frames?: number;
  seconds?: number;
  /** Keys that are down from the first frame to the last. */
  hold?: string[];
  /** Keys that are tapped in turn, at even gaps. */
  taps?: string[];
  input?: unknown[];
  rawInput?: boolean;
  setup?: Record<string, unknown>;
  until?: string;
}

export const frameRateIn = (scope: Scope, as?: Editor): number =>
  scope.dialect?.frameRate ?? frameRateOf(scope.project, as);

export function framesOf({ frames, seconds, until, taps }: Omit<StepWishes, 'greenFlag'>, frameRate: number): number {
  if (frames !== undefined && seconds !== undefined)
    throw new GandiError('E_USAGE', 'Both frames and seconds were given. Keep one.');
  if (taps && (frames ?? seconds ?? until) === undefined) return taps.length * TAP_FRAMES;
  const count = frames ?? Math.round((seconds ?? (until === undefined ? 1 : PATIENCE_SECONDS)) * frameRate);
  withinLimit('frames', count, 'The number of frames');
  return count;
}

function tapEvents({ taps = [], frames: given, seconds }: StepWishes, frames: number) {
  const gap = (given ?? seconds) === undefined ? TAP_FRAMES : Math.floor(frames / taps.length);
  if (gap < 2) throw new GandiError('E_INPUT', `Each tap takes 2 frames. Play at least ${2 * taps.length}.`);
  return taps.map((key, at) => ({ frame: at * gap, key, click: true }));
}

export function planStep(wishes: StepWishes, scope: Scope): PlayStep {
  const { greenFlag, hold = [], rawInput, setup, until } = wishes;
  const frameRate = frameRateIn(scope, wishes.as);
  const frames = framesOf(wishes, frameRate);
  if (setup && greenFlag && frames === 0)
    throw new GandiError('E_USAGE', "A setup lands after the flag's first frame. Play at least one.");
  const held = hold.flatMap((key) => [
    { frame: 0, key, isDown: true },
    { frame: frames, key, isDown: false },
  ]);
  const { dialect } = scope;
  const tapped = wishes.taps?.length ? tapEvents(wishes, frames) : [];
  const input = [...(wishes.input ?? []), ...held, ...tapped].map(
    (event, at) => dialect?.event(event, failAt(at + 1)) ?? event,
  );
  const reactions = input.flatMap((event, at) =>
    reacts(event) ? parseReaction(event, at + 1, frames, frameRate, scope) : [],
  );
  const events = scheduleInput(input, frames, frameRate, reacts, dialect?.keyOf);
  const timedKeys = new Set(events.flatMap((event) => ('key' in event ? event.key : [])));
  const clash = reactions.find((reaction) => 'key' in reaction && timedKeys.has(reaction.key));
  if (clash) {
    throw new GandiError(
      'E_INPUT',
      `Input event ${clash.number} reacts with a key that is also pressed at set frames. Give all of that key's events a while or a when.`,
    );
  }
  return {
    kind: 'play',
    greenFlag,
    frames,
    input: events,
    ...(rawInput && { rawInput }),
    ...(setup && { setup: parseSetup(setup, scope) }),
    ...(reactions.length > 0 && { reactions }),
    ...(until !== undefined && { until: parseCondition(until, scope) }),
  };
}
