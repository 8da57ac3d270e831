// npm run fuzz -- COUNT [FIRST_SEED] [--features a,b | --without a,b] [--show N] [--print]
import { parseArgs } from 'node:util';
import { check, explain } from './random/check.ts';
import { sourceOf } from './random/marks.ts';
import { randomCase } from './random/program.ts';
import { FEATURES } from './random/types.ts';

const PROGRESS_EVERY = 5000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    /** Only these. `none` leaves the plain core. */
    features: { type: 'string', default: FEATURES.join() },
    without: { type: 'string', default: 'none' },
    /** How many failures to shrink and print. Other kinds of failure are counted, and only wrong reports repeat. */
    show: { type: 'string', default: '5' },
    /** Prints each page whole. */
    print: { type: 'boolean' },
  },
});
const [count = 1000, first = 1] = positionals.map(Number);
if (!(count > 0) || !Number.isInteger(first)) throw new Error('Write: npm run fuzz -- COUNT [FIRST_SEED]');
const [only, without] = [values.features.split(','), values.without.split(',')];
const unknown = [...only, ...without].find((name) => !['none', ...FEATURES].includes(name));
if (unknown !== undefined) throw new Error(`"${unknown}" is no feature. There are: ${FEATURES.join(', ')}`);
const features = FEATURES.filter((name) => only.includes(name) && !without.includes(name));

const seedsByKind = new Map<string, number[]>();
const began = performance.now();
let [failed, shown] = [0, 0];
for (let done = 1; done <= count; done++) {
  const seed = first + done - 1;
  const one = randomCase(seed, features);
  if (values.print) console.log(`// seed ${seed}: ${JSON.stringify(one.plan)}\n${sourceOf(one.marked)}`);
  const failure = await check(one);
  if (failure) {
    failed++;
    const seeds = seedsByKind.get(failure.kind) ?? [];
    seedsByKind.set(failure.kind, seeds);
    if ((seeds.push(seed) === 1 || failure.kind === 'wrong') && shown++ < Number(values.show))
      console.log(`// seed ${seed}, ${one.mode}\n${await explain(one, failure)}`);
  }
  if (done % PROGRESS_EVERY === 0) console.log(`${done} done, ${failed} failed`);
}
for (const [kind, seeds] of [...seedsByKind].sort(([, a], [, b]) => b.length - a.length))
  console.log(`${seeds.length} × ${kind} (seeds ${seeds.slice(0, 8).join(', ')})`);
console.log(`${failed} of ${count} programs failed, in ${((performance.now() - began) / count).toFixed(1)} ms each`);
process.exitCode = failed ? 1 : 0;
