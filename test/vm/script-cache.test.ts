import { expect, onTestFinished, test } from 'vitest';
import { World } from '../../src/driver/world.ts';
import { loadProject } from '../../src/vm/load.ts';
import { FastHost } from '../../src/runner/index.ts';
import { recipe, SQUARE, start } from '../runner/projects.ts';
import { folderOf } from '../support/pages.ts';
import { gameOf } from './games.ts';

/** What the compiler made of the last script of Cat's, in a new VM. */
async function compiled(scripts: string): Promise<unknown> {
  const { json, assets } = gameOf(scripts);
  const { vm } = await loadProject(structuredClone(json), assets, new World(), 'scratch');
  vm.greenFlag();
  const { blocks } = vm.runtime.targets.find((target) => target.getName() === 'Cat')!;
  return blocks.getCachedCompileResult(blocks.getScripts().at(-1)).value.startingFunction;
}

test('a script is compiled once, however the others are edited', async () => {
  const counting = 'onFlag(() => { a += 1; });';
  const first = await compiled(counting);
  expect(first).toBeTypeOf('function');
  expect(await compiled(`onFlag(() => { b = 2; }); ${counting}`)).toBe(first);
  expect(await compiled(counting.replace('1', '2'))).not.toBe(first);
});

test.each([
  ['lists and a wait without screen refresh', {}],
  ['a variable that is not declared', { undeclared: true }],
])('each run of a project with %s is as on a new worker, whatever ran before it', async (_, { undeclared }) => {
  const { json, assets } = folderOf({
    'stage/main.js': 'let a = 0; let b = 0; let items = [];',
    'sprites/Cat/costumes/cat.svg': SQUARE,
    'sprites/Cat/main.js': `onFlag(() => { items.add(2 - 1); items.add(2); say(items.contents); b += 1; rest(); });
      onFlag(() => { a += random(1, 100); });
      function rest() { "without screen refresh"; repeat(150, () => { changeVolume(-1); b += 1; }); }`,
  }).project;
  const project = { json: structuredClone(json), assets };
  if (undeclared) for (const target of project.json.targets) target.variables = {};
  const [kept, fresh] = [new FastHost(), new FastHost()];
  onTestFinished(() => Promise.all([kept.close(), fresh.close()]));
  const runs = ['scratch', 'turbowarp', 'scratch', 'scratch', 'turbowarp', 'gandi', 'scratch'];
  for (const [seed, as] of runs.entries()) {
    const play = (host, played) => host.play(played, { ...recipe(start(3)), as, seed }, { coverage: seed === 2 });
    // A host knows a project again by its identity.
    expect(await play(kept, project)).toEqual(await play(fresh, { ...project }));
  }
});
