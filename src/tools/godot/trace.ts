import { GandiError } from '../../base/errors.ts';
import { partOf } from '../../driver/conditions/reader.ts';
import { parseValue } from '../../playtest/conditions/index.ts';
import { planStep } from '../../playtest/conditions/step.ts';
import { errorsText } from '../../playtest/conditions/verdict.ts';
import { scopeOf } from '../../playtest/godot/dialect.ts';
import type { GodotGame } from '../../playtest/godot/game.ts';
import { withGodot } from '../../playtest/godot/host.ts';
import type { Row } from '../../vm/trace/tracer.ts';
import { lines, plural } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { limitsOf } from '../playtest/test-work.ts';
import { traceText } from '../playtest/trace-text.ts';
import { plotOf } from '../playtest/trace.ts';
import { deliverPicture, pictureFormat } from '../runs/picture.ts';
import { untilText, withStep, type RunInput } from '../runs/run.ts';
import type { GodotCall } from './call.ts';
import { frameTimesOf, frameTimesText } from './report.ts';
import { freshRecipe } from './run.ts';

interface TraceInput extends RunInput {
  plot?: boolean | string;
  profile?: boolean;
  from?: number;
}

const MOST_ROWS = 20_000;

export async function trace(input: TraceInput, call: GodotCall): Promise<Reply> {
  const { session, project, tools } = call;
  const { watch: texts = [], plot, profile, from = 0 } = input;
  if (texts.length === 0 && (plot || !profile))
    throw new GandiError('E_USAGE', 'There is nothing to follow. Give values to "watch".');
  const savePath = typeof plot === 'string' ? plot : undefined;
  const format = pictureFormat(session, savePath);
  const watch = texts.map((text) => parseValue(text, scopeOf(project)));
  const recipe = withStep(freshRecipe(call, input), planStep({ ...input, greenFlag: true }, scopeOf(project)));
  const values: { columns: string[]; rows: Row[]; cutAt?: number } = { columns: ['frame', ...texts], rows: [] };
  const watcher = (game: GodotGame) => {
    const reads = watch.map((it) => game.read().closure(it));
    return {
      look() {
        const cells = reads.map((read, at) => partOf('', read(), watch[at]!).value);
        const last = values.rows.at(-1);
        if (game.frames < from || (last && cells.every((cell, at) => cell === last[at + 1]))) return;
        if (values.rows.length < MOST_ROWS) values.rows.push([game.frames, ...cells]);
        else values.cutAt ??= game.frames;
      },
    };
  };
  const options = { watch, watcher, ...limitsOf(input, call) };
  const { result, frameMs } = await withGodot(project, tools, (host) => host.run(recipe, options));
  const { totalFrames: frames, notes, errors, until } = result;
  if (from > frames)
    throw new GandiError(
      'E_USAGE',
      `from is ${from}, but the run ended after ${plural(frames, 'frame')}. Play more frames.`,
    );
  const report = { from, frames, notes, ...(texts.length > 0 && { values }) };
  const delivered = plot ? await deliverPicture(session, call, await plotOf(report, format), savePath) : undefined;
  return {
    data: {
      seed: recipe.seed,
      ...report,
      errors,
      until,
      plot: delivered?.savedAs,
      ...(profile && { frameTimes: { ...frameTimesOf(frameMs), eachMs: frameMs } }),
    },
    text: lines(
      `Traced ${plural(frames, 'frame')} of ${recipe.scene} with seed ${recipe.seed}${from ? `, from frame ${from}` : ''}.`,
      untilText(input.until, result),
      errors.length > 0 && errorsText(errors),
      delivered?.savedAs && `Plot: ${delivered.savedAs}`,
      traceText(report),
      profile && frameTimesText(frameMs),
    ),
    more: 'Trace less at a time.',
    picture: delivered?.picture,
    failure: errors.length ? `The game had ${plural(errors.length, 'error')}.` : undefined,
  };
}
