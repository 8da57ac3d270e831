import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { TraceReport } from '../../playtest/trace/index.ts';
import { planStep } from '../../playtest/conditions/step.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, newRun, play } from '../runs/current.ts';
import { deliverPicture, pictureFormat, type PictureFormat } from '../runs/picture.ts';
import { rulesText, runInput, unlistedUsername, untilText, withStep } from '../runs/run.ts';

const MOST_WATCHED = 10;

const { shape } = runInput;

export async function plotOf({ values, from, frames }: TraceReport, format: PictureFormat): Promise<Uint8Array> {
  const { encodePicture, plot } = await import('../../stage/index.ts');
  const { columns, rows, cutAt } = values!;
  const series = columns.slice(1).map((title, at) => ({
    title,
    points: rows.map(([frame, ...cells]) => ({ frame, value: cells[at] ?? null })),
  }));
  return encodePicture(plot(series, from, cutAt ?? frames), format);
}

export const trace = defineTool({
  name: 'trace',
  description: 'Play as run does, and follow values, changes or work frame by frame.',
  input: z.strictObject({
    path: shape.path,
    watch: z.array(z.string()).max(MOST_WATCHED).optional().describe('expressions for a table, such as Cat.y'),
    plot: z.union([z.boolean(), z.string()]).optional().describe('plot them; or a file for it'),
    changes: z.array(z.string()).optional().describe('which lines change these, such as score'),
    profile: z.boolean().optional().describe('will it lag in Scratch, and where'),
    from: z.int().min(0).optional().describe('first frame to report'),
    frames: shape.frames.describe('as in run'),
    input: shape.input.describe('as in run'),
    seed: shape.seed,
    seconds: shape.seconds.meta({ cliOnly: true }),
    setup: shape.setup.meta({ cliOnly: true }),
    until: shape.until.meta({ cliOnly: true }),
    ticks: shape.ticks.meta({ cliOnly: true }),
    as: shape.as.describe('as in run'),
    username: unlistedUsername,
    scene: shape.scene,
    hold: shape.hold.meta({ cliOnly: true }),
    runner: shape.runner.meta({ cliOnly: true }),
    stub: shape.stub,
    deadline: shape.deadline.meta({ cliOnly: true }),
  }),
  effect: 'run',
  command: {
    positionals: ['path'],
    example: 'gandi trace game.sb3 --seconds 10 --watch score --watch Basket.x --plot plot.png --changes score',
  },
  async handle(input, call) {
    const { session } = call;
    const { plot, from = 0, deadline } = input;
    const savePath = typeof plot === 'string' ? plot : undefined;
    const format = pictureFormat(session, savePath);
    if (plot && !input.watch?.length)
      throw new GandiError('E_USAGE', 'There is nothing to plot. Give values to "watch".');
    const { traceOptions, traceReport } = await import('../../playtest/trace/index.ts');
    const { traceText } = await import('./trace-text.ts');
    const playable = await loadPlayable(session, input.path);
    const { snapshot, workspace } = playable;
    const { runner, recipe: start } = newRun(input, snapshot);
    const recipe = withStep(start, planStep({ ...input, greenFlag: true }, snapshot));
    const options = { trace: traceOptions(snapshot, input), deadlineMs: deadline && deadline * 1000 };
    const played = await play(call, playable, { runner, recipe }, options);
    const report = traceReport(snapshot, input, played);
    if (from > report.frames)
      throw new GandiError(
        'E_USAGE',
        `from is ${from}, but the run ended after ${plural(report.frames, 'frame')}. Play more frames.`,
      );
    const delivered = plot
      ? await deliverPicture(session, workspace, await plotOf(report, format), savePath)
      : undefined;
    return {
      data: {
        runner,
        as: recipe.as,
        seed: recipe.seed,
        ...report,
        until: played.result.until,
        plot: delivered?.savedAs,
      },
      text: lines(
        `Traced ${plural(report.frames, 'frame')} with seed ${recipe.seed}${rulesText(recipe)}${from ? `, from frame ${from}` : ''}.`,
        untilText(input.until, played.result),
        delivered?.savedAs && `Plot: ${delivered.savedAs}`,
        traceText(report),
      ),
      more: 'Trace less at a time.',
      picture: delivered?.picture,
    };
  },
});
