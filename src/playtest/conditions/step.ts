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

/** One play step as a user writes it, in `run`, `assert` or a scenario. */
export interface StepWishes {
  as?: Editor;
  greenFlag: boolean;
  frames?: number;
  seconds?: number;
  /** Keys that are down from the first frame to the last. */
  hold?: string[];
  input?: unknown[];
  rawInput?: boolean;
  setup?: Record<string, unknown>;
  until?: string;
}

export const frameRateIn = (scope: Scope, as?: Editor): number =>
  scope.dialect?.frameRate ?? frameRateOf(scope.project, as);

export function framesOf({ frames, seconds, until }: Omit<StepWishes, 'greenFlag'>, frameRate: number): number {
  if (frames !== undefined && seconds !== undefined)
    throw new GandiError('E_USAGE', 'Both frames and seconds were given. Keep one.');
  const count = frames ?? Math.round((seconds ?? (until === undefined ? 1 : PATIENCE_SECONDS)) * frameRate);
  withinLimit('frames', count, 'The number of frames');
  return count;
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
  const input = [...(wishes.input ?? []), ...held].map((event, at) => dialect?.event(event, failAt(at + 1)) ?? event);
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
