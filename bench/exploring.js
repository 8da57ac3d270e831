import { loadavg } from 'node:os';
import { command, runOnSource } from './doors.js';

const SECONDS = 10;
const SMALL = 300;
const WORST = 5;

const percent = ({ covered, total }) => (total ? (100 * covered) / total : 100);
const json = (...words) => JSON.parse(command(...words, '--json').stdout);

function summary(title, rows) {
  const mean = (column) => (rows.reduce((sum, [, figures]) => sum + figures[column], 0) / rows.length).toFixed(1);
  const worst = rows.toSorted(([, a], [, b]) => a['explore %'] - b['explore %']).slice(0, WORST);
  const names = worst.map(([name, figures]) => `${name} ${Math.round(figures['explore %'])}%`).join(', ');
  return `${title} (${rows.length}): explore ${mean('explore %')}%, random input ${mean('random %')}%. Worst: ${names}.`;
}

export const exploring = {
  title: `Statements covered by ${SECONDS} s of exploring, and by random input in as many frames`,
  measures: [
    (path) => {
      const blocks = json('inspect', path).targets.reduce((sum, target) => sum + target.blocks, 0);
      const { frames, coverage } = json('explore', path, '--budget', SECONDS);
      const random = JSON.parse(runOnSource('random-player.js', [path, frames]));
      return { blocks, frames, 'explore %': percent(coverage.statements), 'random %': percent(random) };
    },
  ],
  conclude(rows) {
    const measured = rows.filter(([, figures]) => 'blocks' in figures);
    const small = measured.filter(([, { blocks }]) => blocks < SMALL);
    if (small.length) console.log(`\n${summary(`Mean of those under ${SMALL} blocks`, small)}`);
    if (measured.length) console.log(`\n${summary('Mean of all', measured)}`);
    console.log(`\nLoad average over 15 minutes: ${loadavg()[2].toFixed(1)}`);
  },
};
