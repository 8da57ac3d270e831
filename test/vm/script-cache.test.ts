import { expect, test } from 'vitest';
import { World } from '../../src/driver/world.ts';
import { loadProject } from '../../src/vm/load.ts';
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
