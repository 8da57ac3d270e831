import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { FastHost } from '../../src/runner/index.ts';
import { recipe, start } from '../runner/projects.ts';
import { folderOf, svg } from '../support/pages.ts';
import { reportsInNode } from './node.ts';
import { partsOf, played } from './pages.ts';
import { gameAt } from '../support/tools.ts';

const host = new FastHost();
afterAll(() => host.close());

test.each([
  ['scratch', []],
  ['turbowarp', ['procedures_return']],
  ['gandi', ['procedures_return', 'procedures_call_with_return']],
])('one source builds for %s, with its own return blocks', async (editor, own) => {
  const used = new Set<string>();
  for (const name of ['brackets', 'two-sum', 'check-digits']) {
    const page = readFileSync(join(import.meta.dirname, 'programs', `${name}.js`), 'utf8');
    const { project } = folderOf({
      'gandi.json': JSON.stringify({ editor }),
      'stage/main.js': 'let out = [];',
      'sprites/Main/main.js': page,
      'sprites/Main/costumes/dot.svg': svg(),
    });
    for (const opcode of partsOf(project.json).opcodes) if (opcode.includes('return')) used.add(opcode);
    const { result } = await host.play(project, recipe(start(300)));
    expect(result.targets[0]!.lists.out).toEqual(reportsInNode(page).flat().map(String));
  }
  expect(used).toEqual(new Set(own));
});

test('+= reads its variable before a call that changes it, also where calls are nested', async () => {
  const page = 'let n = 8; function bump() { n++; return 1; } onFlag(() => { n += bump(); out.push(n); });';
  expect(await played(page, {}, { editor: 'turbowarp' })).toEqual(['9']);
});

test.each(['turbowarp', 'gandi'] as const)(
  'for %s, || does not call a function that it does not need',
  async (editor) => {
    const page = `function noisy() { out.push("called"); return true; }
    onFlag(() => { if (xPosition() < 1 || noisy()) out.push("done"); });`;
    const { agent } = await gameAt('game', {
      'gandi.json': JSON.stringify({ format: 2, editor }),
      'stage/main.js': 'let out = [];',
      'sprites/Main/main.js': page,
    });
    expect((await agent('run', { as: 'gandi' })).targets[0].lists.out).toEqual(['done']);
  },
);
