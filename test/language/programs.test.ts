import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compare } from './compare.ts';
import { reportsInNode } from './node.ts';
import type { Plan } from './vm.ts';

const FOLDER = join(import.meta.dirname, 'programs');
const PLANS: Plan[] = [
  { editor: 'scratch', breaks: { chance: 0.05, seed: 1 } },
  { editor: 'scratch', isCompiled: true },
  { editor: 'turbowarp', isCompiled: true },
];

/** These use what Scratch's values cannot say. */
const REFUSED: Record<string, string> = {
  'league-table.js': 'could add or join',
};

test.each(Object.entries(REFUSED))('%s is refused', async (file, message) => {
  expect((await compare(readFileSync(join(FOLDER, file), 'utf8'), PLANS[0]!))?.detail).toContain(message);
});

test.each(readdirSync(FOLDER).filter((file) => !REFUSED[file]))('%s reports what Node does', async (file) => {
  const source = readFileSync(join(FOLDER, file), 'utf8');
  expect(reportsInNode(source)).not.toEqual([]);
  for (const plan of PLANS) expect((await compare(source, plan))?.detail, JSON.stringify(plan)).toBeUndefined();
});
