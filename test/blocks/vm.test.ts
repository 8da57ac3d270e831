import { expect, it } from 'vitest';
import { BLOCKS, blockByOpcode, CATEGORIES } from '../../src/blocks/index.ts';
import { vmClass } from '../../src/vm/bundle.ts';

interface Registry {
  extensionManager: { loadExtensionIdSync(id: string): void };
  runtime: Record<'_primitives' | '_hats', Record<string, unknown>>;
}

const vm = new (vmClass())() as unknown as Registry;
// TurboWarp fetches face sensing from the web.
const bundled = CATEGORIES.filter(({ id }) => id !== 'faceSensing');
for (const { id, extension } of bundled) if (extension) vm.extensionManager.loadExtensionIdSync(id);
const { _primitives: primitives, _hats: hats } = vm.runtime;

it('has every block that the VM registers', () => {
  const shadows = BLOCKS.flatMap(({ args }) => args.map((arg) => 'shadow' in arg && arg.shadow));
  const registered = Object.keys({ ...primitives, ...hats });
  expect(registered.filter((opcode) => !blockByOpcode(opcode) && !shadows.includes(opcode))).toEqual([]);
});

it('claims no block for TurboWarp that the VM lacks', () => {
  const claimed = bundled.flatMap(({ blocks }) => blocks).filter(({ editors }) => editors.includes('turbowarp'));
  expect(claimed.map(({ opcode }) => opcode).filter((opcode) => !(opcode in primitives || opcode in hats))).toEqual([]);
});

it("draws the VM's hats as hats", () => {
  expect(Object.keys(hats).filter((opcode) => blockByOpcode(opcode)?.shape !== 'hat')).toEqual([]);
});
