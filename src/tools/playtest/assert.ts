import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Verdict } from '../../driver/conditions/checks.ts';
import { verdictNotes, verdictText } from '../../playtest/conditions/verdict.ts';
import type { Note, RunResult } from '../../runner/index.ts';
import { lines } from '../core/text.ts';
import { defineTool, type Reply } from '../core/tool.ts';
import { playRun, run, runInput, untilText, type RunInput, type Trial } from '../runs/run.ts';

const { path, frames, seconds, input, setup, until, seed, ...others } = runInput.shape;

/** A model knows these from `run`, and they work here too. */
const unlisted = Object.fromEntries(
  Object.entries(others).map(([name, option]) => [name, option.meta({ ...option.meta(), cliOnly: true })]),
) as typeof others;

const assertInput = z.strictObject({
  path,
  condition: z.string().min(1).describe('such as score == 5 && Basket.x > 0'),
  when: z.enum(['end', 'always', 'never', 'eventually']).optional().describe('default end'),
  at: z.int().min(0).optional().describe('instead, after this many frames'),
  frames: frames.describe('as in run'),
  seconds: seconds.describe('as in run'),
  input: input.describe('as in run'),
  setup: setup.describe('as in run'),
  until: until.describe('as in run'),
  seed: seed.describe('as in run'),
  ...unlisted,
});

export type AssertInput = z.output<typeof assertInput>;

interface Pieces<Data> {
  result: RunResult;
  summary: string;
  report(notes: Note[]): string | Promise<string>;
  reply: Omit<Reply, 'text'> & { data: Data };
}

/** `play` is the engine's way to do all that `run` does. */
export async function checkRun<Data extends object>(
  { condition, at, when: asked, ...wishes }: AssertInput,
  play: (wishes: RunInput, trial: Trial) => Promise<Pieces<Data>>,
) {
  if (at !== undefined && asked !== undefined)
    throw new GandiError('E_USAGE', 'Both at and when were given. Keep one.');
  const when = at ?? asked ?? 'end';
  const { until } = wishes;
  const hasLength = (until ?? wishes.frames ?? wishes.seconds) !== undefined;
  const verdictIn = ({ checks, until: waited }: RunResult): Verdict => {
    const verdict = checks!.at(-1)!;
    // A check at the end, or up to it, is about the moment that `until` names.
    const isCutShort = until !== undefined && !waited!.reached && at === undefined && when !== 'eventually';
    return isCutShort && verdict.outcome === 'passed' ? { ...verdict, outcome: 'unreached' } : verdict;
  };
  const passes = (result: RunResult) => verdictIn(result).outcome === 'passed' && !result.errors?.length;
  const { result, summary, report, reply } = await play(
    {
      ...wishes,
      until: until ?? (when === 'eventually' ? condition : undefined),
      frames: hasLength ? wishes.frames : at,
    },
    { when, condition, passes },
  );
  const [verdict, passed] = [verdictIn(result), passes(result)];
  const but = result.errors?.length && verdict.outcome === 'passed' ? 'the game had an error, though ' : '';
  const finding = but + verdictText(condition, when, verdict);
  const notes = [...result.notes, ...verdictNotes(condition, verdict)];
  return {
    ...reply,
    data: { passed, condition, when, ...verdict, ...reply.data, notes },
    text: lines(
      `${passed ? 'Passed' : 'Failed'}: ${finding}`,
      summary,
      until && untilText(until, result),
      passed && !wishes.watch?.length ? notes.map(({ message }) => `Note: ${message}`) : await report(notes),
    ),
    failure: passed ? undefined : finding.split('\n')[0],
  };
}

export const assert = defineTool({
  name: 'assert',
  description: 'Play with any options of run, and check a condition. See guide assertions.',
  input: assertInput,
  effect: 'run',
  command: {
    positionals: ['path', 'condition'],
    flags: {
      ...run.command.flags,
      always: { option: 'when', value: 'always', description: 'it holds after every frame' },
      never: { option: 'when', value: 'never', description: 'it holds after no frame' },
      eventually: { option: 'when', value: 'eventually', description: 'it holds after some frame' },
    },
    example: `gandi assert game.sb3 'score == 5' --eventually --seconds 10`,
  },
  handle: (input, call) => checkRun(input, (wishes, trial) => playRun(wishes, call, trial)),
});
