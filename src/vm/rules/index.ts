// Scratch and Gandi interpret blocks, and TurboWarp compiles them. This folder makes compiled scripts do what the
// interpreter does. A browser page runs it too.
import type { Editor } from '../../blocks/index.ts';
import { SCRATCH_KEYS } from '../../blocks/keys.ts';
import type { Clock } from '../../driver/world.ts';
import { compilerOf, rewrite } from '../hook.ts';
import type { TurboWarp, TurboWarpRuntime } from '../turbowarp.ts';
import { calls } from './calls.ts';
import { droppedBlocks, gandiCalls } from './gandi-calls.ts';
import { Helpers } from './helpers.ts';
import { literals } from './literals.ts';
import { awaitMouse } from './mouse.ts';
import { heldInputs, order } from './order.ts';
import { pauses } from './pauses.ts';
import { values } from './values.ts';

/** Scratch does not hear of keys such as Shift, and takes the name of one for its first letter. */
function dropOtherKeys({ ioDevices: { keyboard } }: TurboWarpRuntime): void {
  const isOther = (key: string) => key.length > 1 && !SCRATCH_KEYS.includes(key);
  const [ofEvent, ofInput] = [keyboard._keyStringToScratchKey, keyboard._keyArgToScratchKey];
  keyboard._keyStringToScratchKey = (name) => {
    const key = ofEvent(name);
    return isOther(key) ? '' : key;
  };
  keyboard._keyArgToScratchKey = (value) => {
    const key = ofInput(value);
    return isOther(key) ? String(value)[0]!.toUpperCase() : key;
  };
}

/** Call this before the project loads. */
export function followRules(vm: TurboWarp, editor: Editor, clock: Clock): void {
  if (editor === 'turbowarp') return;
  const { runtime } = vm;
  const compiler = compilerOf(vm);
  const isScratch = editor === 'scratch';
  runtime.rules = new Helpers(editor, clock, runtime);
  const rewriters = [
    ...(isScratch ? [] : [droppedBlocks]),
    order(compiler),
    pauses(compiler),
    ...(isScratch ? [] : [gandiCalls(compiler)]),
    // After `stop this script`, Scratch comes back to the call.
    calls(compiler, isScratch ? heldInputs : undefined),
    values(compiler, runtime),
    literals(compiler, runtime),
  ];
  for (const rewriter of rewriters) rewrite(vm, 'rules', rewriter);
  if (!isScratch) return;
  dropOtherKeys(runtime);
  awaitMouse(runtime);
  // Scratch takes TurboWarp's settings for a comment like any other.
  runtime.parseProjectOptions = () => {};
}
