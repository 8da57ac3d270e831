// Prints how many blocks the two pages of a pair execute. Both must report what natural.js reports in Node.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compilePage, difference } from '../test/language/compare.ts';
import { reportsInNode } from '../test/language/node.ts';
import { countBlocks } from '../test/language/vm.ts';

const read = (name) => readFileSync(join(process.argv[2], `${name}.js`), 'utf8');
const wanted = reportsInNode(read('natural'));

function fail(name, why) {
  console.error(`${name}.js: ${why}`);
  process.exit(1);
}

async function count(name) {
  const { json, detail } = compilePage(read(name), 'scratch');
  if (!json) fail(name, detail);
  const { reports, blocks } = await countBlocks(json, { editor: 'scratch' });
  const wrong = difference(wanted, reports);
  if (wrong) fail(name, wrong);
  return blocks;
}

console.log(JSON.stringify({ plain: await count('plain'), natural: await count('natural') }));
