// One run played with many seeds, as a table for balancing a game.
import { GandiError } from '../../base/errors.ts';
import { groupBy } from '../../base/group.ts';
import { valueText, type Part } from '../../driver/conditions/expression.ts';
import { seedsUpTo, type Recipe } from '../../driver/recipe.ts';
import { planStep } from '../../playtest/conditions/step.ts';
import { playSource } from '../../playtest/play.ts';
import { notesOfSeeds } from '../../playtest/scenarios/notes.ts';
import { shareOut } from '../../playtest/scenarios/suite.ts';
import type { RunResult } from '../../runner/index.ts';
import { clipped } from '../core/fit.ts';
import { aligned, lines, plural, rounded, some } from '../core/text.ts';
import type { Call, Reply } from '../core/tool.ts';
import { limitsOf, withHosts } from '../playtest/test-work.ts';
import { loadPlayable, newRun } from './current.ts';
import { rulesText, withStep, type RunInput } from './run.ts';
import { planWatch } from './watch.ts';

const MOST = { rows: 20, width: 40, values: 6 };
const OF_ONE_RUN = ['seed', 'stopAfter', 'includeClones', 'coverage', 'screenshot', 'overlay', 'filmstrip'] as const;
const MEASURES = ['least', 'median', 'mean', 'most'] as const;

type Ended = Pick<RunResult, 'frames' | 'until' | 'watched' | 'notes'>;

export function checkOptions(input: RunInput): void {
  const clash = input.greenFlag
    ? OF_ONE_RUN.find((name) => input[name] !== undefined && input[name] !== false)
    : 'continue';
  if (clash)
    throw new GandiError('E_USAGE', `"${clash}" is for one run, and "seeds" plays many. Leave one of them out.`);
  if (!input.watch?.length && input.until === undefined)
    throw new GandiError('E_USAGE', '"seeds" needs something to report. Give "watch", such as score, or "until".');
}

function partsOf({ frames, until, watched = [] }: Ended): Part[] {
  return [{ text: 'frames', value: frames }, ...(until ? [{ text: 'until', value: until.reached }] : []), ...watched];
}

const isNumber = ({ value }: Part) =>
  typeof value === 'number' || (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value));

const cell = (part: Part) =>
  clipped(isNumber(part) ? String(rounded(Number(part.value))) : valueText(part), MOST.width);

/** Numbers by their spread, and other values by how often each came. */
function summarise(column: Part[]) {
  const name = column[0]!.text;
  if (!column.every(isNumber)) {
    const counts = [...groupBy(column, valueText)].map(([value, { length }]) => ({ value, times: length }));
    return { name, counts: counts.sort((a, b) => b.times - a.times) };
  }
  const sorted = column.map(({ value }) => Number(value)).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
  const mean = sorted.reduce((sum, value) => sum + value) / sorted.length;
  return { name, spread: { least: sorted[0]!, median, mean, most: sorted.at(-1)! } };
}

export async function playSeeds(count: number, input: RunInput, call: Call): Promise<Reply> {
  checkOptions(input);
  const { snapshot } = await loadPlayable(call.session, input.path);
  const watch = planWatch(input.watch, snapshot);
  const [sprite] = watch?.targets ?? [];
  if (sprite)
    throw new GandiError('E_USAGE', `A table needs single values, and "${sprite}" is a sprite. Watch its x, for one.`);
  const start = newRun(input, snapshot).recipe;
  const recipe = withStep(start, planStep({ ...input, as: start.as }, snapshot));
  const options = { ...limitsOf(input, call), watch: watch?.values };

  const seeds = seedsUpTo(count);
  const runs: Ended[] = [];
  let done = 0;
  await withHosts(input, call, snapshot, count, (hosts) =>
    shareOut(hosts, seeds.entries(), async ([at, seed], host) => {
      const { result } = await playSource(host, snapshot, { ...recipe, seed }, options).catch((error: unknown) => {
        if (!(error instanceof GandiError) || !error.code.startsWith('E_RUNNER_')) throw error;
        throw new GandiError(error.code, `With seed ${seed}: ${error.message}`, { ...error.details, seed });
      });
      const { frames, until, watched, notes } = result;
      runs[at] = { frames, until, watched, notes };
      call.progress?.(++done, count);
    }),
  );

  return seedsReply(input, recipe, runs);
}

/** `runs` are in the order of their seeds. */
export function seedsReply(input: RunInput, recipe: Recipe, runs: Ended[]): Reply {
  const [count, seeds] = [runs.length, seedsUpTo(runs.length)];
  const rows = runs.map(partsOf);
  const columns = rows[0]!.map((_, at) => summarise(rows.map((row) => row[at]!)));
  const reached = runs.filter(({ until }) => until?.reached).length;
  const notes = notesOfSeeds(runs.map((run) => run.notes));
  const tallied = columns.slice(columns.length - (runs[0]!.watched?.length ?? 0));
  return {
    data: {
      as: recipe.as,
      columns,
      rows: rows.map((row, at) => ({ seed: seeds[at], values: row.map((it) => it.value) })),
      notes,
    },
    text: lines(
      `Played ${plural(count, 'seed')}${rulesText(recipe)}.${input.until ? ` \`${input.until}\` came true with ${reached} of them.` : ''}`,
      input.setup && 'The setup was staged by hand, not reached by play.',
      aligned([
        ['seed', ...columns.map(({ name }) => name)],
        ...rows.slice(0, MOST.rows).map((row, at) => [String(seeds[at]), ...row.map(cell)]),
        ...MEASURES.map((measure) => [
          measure,
          ...columns.map(({ spread }) => (spread ? String(rounded(spread[measure])) : '')),
        ]),
      ]),
      count > MOST.rows && `[The table shows ${MOST.rows} seeds, and sums up all. --json has every row.]`,
      tallied.flatMap(({ name, counts }) =>
        counts
          ? `${name}: ${some(counts, MOST.values, ({ value, times }) => `${cell({ text: name, value, isCode: true })} ×${times}`)}`
          : [],
      ),
      notes.map(({ message }) => `Note: ${message}`),
    ),
    failure: input.until && reached === 0 ? `\`${input.until}\` came true with no seed.` : undefined,
  };
}
