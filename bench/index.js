// npm run bench -- [--only NAME] [--door NAME] [--times N] [PROJECT…]
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { bring } from './doors.js';
import { enlarged } from './enlarge.js';
import { exploring } from './exploring.js';
import { blockCounts, patching } from './language.js';
import { memory } from './memory.js';
import { speed } from './speed.js';
import { grading, scenarios } from './testing.js';
import { tools } from './tools.js';

/**
 * Each has a `title`, may `prepare` and `conclude`, and has `measures`: functions from a project's path to named figures.
 * One with `tables` in their place gives the rows of whole tables for each project.
 * One with `own` in their place brings its own projects, and gives a name and a measure for each.
 */
const BENCHMARKS = { speed, memory, tools, scenarios, grading, exploring, blocks: blockCounts, patching };

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

async function figuresOf(path, measures) {
  const figures = {};
  for (const measure of measures) {
    try {
      Object.assign(figures, await measure(path));
    } catch (error) {
      console.error(`${basename(path)}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  return figures;
}

/** Prints a Markdown table. The mean is of the projects that have every figure, so that its columns compare. */
function printTable(corner, rows, withMean) {
  const columns = [...new Set(rows.flatMap(([, figures]) => Object.keys(figures)))];
  const cells = rows.map(([name, figures]) => [name, ...columns.map((column) => figures[column])]);
  const whole = cells.filter((row) => !row.includes(undefined));
  const means = columns.map((_, index) => geometricMean(whole.map((row) => row[index + 1])));
  const table = [[corner, ...columns], ['-', ...columns.map(() => '-:')], ...cells];
  if (withMean && whole.length > 1) table.push([`geometric mean of ${whole.length}`, ...means]);
  const show = (cell) => (typeof cell === 'number' ? Math.round(cell) : (cell ?? 'failed'));
  console.log(table.map((row) => `| ${row.map(show).join(' | ')} |\n`).join(''));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, door: { type: 'string', multiple: true }, times: { type: 'string' } },
});
const chosen = Object.entries(BENCHMARKS).filter(([name]) => name === (values.only ?? name));
if (!chosen.length) throw new Error(`--only takes one of: ${Object.keys(BENCHMARKS).join(', ')}`);
const examples = join(import.meta.dirname, '../examples');
const projects = positionals.length ? positionals : readdirSync(examples).map((name) => join(examples, name));
const paths = projects.map(bring).map((path) => (values.times ? enlarged(path, Number(values.times)) : path));

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}`);
for (const [, { title, prepare, measures, tables, own, conclude }] of chosen) {
  console.log(`\n${title}\n`);
  if (own) {
    const rows = [];
    for (const [name, measure] of own()) rows.push([name, await figuresOf(name, [measure])]);
    printTable('project', rows, false);
    continue;
  }
  await prepare?.(paths[0]);
  const rows = [];
  for (const path of paths) {
    if (measures) rows.push([basename(path), await figuresOf(path, measures)]);
    else for await (const [corner, ofTools] of tables(path, values)) printTable(corner, ofTools, false);
  }
  if (measures) printTable('project', rows, !conclude);
  conclude?.(rows);
}
