import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Verdict } from '../../driver/conditions/checks.ts';
import { verdictNotes, verdictText } from '../../playtest/conditions/verdict.ts';
import type { RunResult } from '../../runner/index.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { playRun, run, runInput, untilText } from '../runs/run.ts';

const { path, frames, seconds, input, setup, until, seed, ...others } = runInput.shape;

/** A model knows these from `run`, and they work here too. */
const unlisted = Object.fromEntries(
  Object.entries(others).map(([name, option]) => [name, option.meta({ ...option.meta(), cliOnly: true })]),
) as typeof others;

export const assert = defineTool({
  name: 'assert',
  description: 'Play with any options of run, and check a condition. See guide assertions.',
  input: z.strictObject({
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
  }),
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
  async handle({ condition, at, when: asked, ...wishes }, call) {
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
    const passes = (result: RunResult) => verdictIn(result).outcome === 'passed';
    const { result, summary, report, reply } = await playRun(
      {
        ...wishes,
        until: until ?? (when === 'eventually' ? condition : undefined),
        frames: hasLength ? wishes.frames : at,
      },
      call,
      { when, condition, passes },
    );
    const [verdict, passed] = [verdictIn(result), passes(result)];
    const finding = verdictText(condition, when, verdict);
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
  },
});
