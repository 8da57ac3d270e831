// node bench/lag/index.js [--fit] GAME.sb3…
// Sets the profile's estimate of a frame beside the time that official Scratch takes. docs/lag.md gives the method.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { bring, bundled } from '../doors.js';
import { estimate } from './estimate.js';
import { fitPrices } from './fit.js';
import { packedProbes } from './probes.js';
import { openScratch } from './scratch.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { fit: { type: 'boolean' } } });
const paths = [...(values.fit ? packedProbes() : []), ...positionals.map(bring)];
if (paths.length === 0) throw new Error('Give some .sb3 files.');

const scratch = await openScratch();
const games = [];
console.log('| project | Scratch ms | estimate ms | ratio |\n| - | -: | -: | -: |');
for (const path of paths) {
  try {
    const measured = await scratch.measure(path);
    const { ms, counts } = estimate(path, measured.frames);
    games.push({ counts, nanoseconds: 1e6 * measured.ms, ratio: ms / measured.ms });
    console.log(
      `| ${basename(path)} | ${[measured.ms, ms, ms / measured.ms].map((it) => it.toFixed(2)).join(' | ')} |`,
    );
  } catch (error) {
    console.error(`${basename(path)}: ${error.message}`);
    process.exitCode = 1;
  }
}
await scratch.close();

const near = games.filter(({ ratio }) => ratio >= 0.5 && ratio <= 2);
console.log(`\n${near.length} of ${paths.length} are within a factor of two.`);
if (values.fit) {
  const { PRICES } = await import(`data:text/javascript,${encodeURIComponent(bundled('../src/vm/cost/prices.ts'))}`);
  console.log('Prices for src/vm/cost/prices.ts:', fitPrices(games, PRICES));
}
