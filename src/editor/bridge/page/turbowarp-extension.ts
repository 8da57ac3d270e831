// An extension of TurboWarp. A project names only the extensions whose blocks it uses, and this one has only a button.
import type { Vm } from '../../page/vm.ts';
import { startBridge } from './bridge.ts';
import { say } from './words.ts';

declare const Scratch: {
  vm: Vm;
  BlockType: { BUTTON: string };
  extensions: { unsandboxed?: boolean; register(extension: object): void };
};

if (!Scratch.extensions.unsandboxed)
  throw new Error('gandi-studio cannot reach the editor from the sandbox. Load it from a file, without the sandbox.');

const { showPanel } = startBridge({ vm: Scratch.vm });
const button = { blockType: Scratch.BlockType.BUTTON, text: say('connect'), func: 'showPanel' };
Scratch.extensions.register({
  getInfo: () => ({ id: 'gandistudio', name: 'gandi-studio', blocks: [button] }),
  showPanel,
});
