// Notes each change of one frame in turn, so that two runs can be held against each other line by line.
import type { Data, Scene } from '../../driver/conditions/scene.ts';
import { digestOf, lookOf } from '../../driver/digest.ts';
import type { VmThread } from '../../driver/machine.ts';
import { nameOf } from '../../driver/state.ts';
import { addMarker, type MarkedBlock } from '../markers.ts';
import type { TurboWarp } from '../turbowarp.ts';

/** A block, and a digest of what it changed. */
export type Write = [target: string, blockId: string, digest: number];

const MOST_WRITES = 200_000;
/** Of a longer list, only its length and its end count. */
const MOST_ITEMS = 200;

type Thread = VmThread & { blockId?: string };

/** Call this before any script has run. The list fills as `frame`, counted from 1, is played. */
export function noteWrites(vm: TurboWarp, scene: Scene, frame: number): Write[] {
  const writes: Write[] = [];
  const latest = new Map<object, number>();

  function look(thread: Thread, blockId: string | undefined, data?: Data): void {
    if (scene.frame() + 1 !== frame || blockId === undefined || writes.length === MOST_WRITES) return;
    const value = data?.value;
    const values = Array.isArray(value) ? [value.length, ...value.slice(-MOST_ITEMS)] : [value];
    const digest = digestOf(data ? values : [...lookOf(thread.target), scene.runtime.targets.length]);
    if (latest.get(data ?? thread.target) !== digest) writes.push([nameOf(thread.target), blockId, digest]);
    latest.set(data ?? thread.target, digest);
  }

  const holdsOthers = ({ node: { inputs } }: MarkedBlock) =>
    'condition' in inputs || 'do' in inputs || 'variant' in inputs;
  Object.assign(vm.runtime, { noteWrite: look });
  addMarker(vm, {
    before: (block) => `thread.blockId = ${holdsOthers(block) ? 'undefined' : JSON.stringify(block.id)};\n`,
    after(block) {
      const data = block.node.inputs.variable ?? block.node.inputs.list;
      const values = [JSON.stringify(block.id), data ? block.generator.referenceVariable(data) : ''];
      return holdsOthers(block) ? '' : `thread.blockId = undefined; runtime.noteWrite(thread, ${values.join()});\n`;
    },
  });
  const { sequencer } = vm.runtime;
  const { stepThread } = sequencer;
  // A block such as glide pauses midway.
  sequencer.stepThread = (thread: Thread) => {
    stepThread.call(sequencer, thread);
    look(thread, thread.blockId);
  };
  return writes;
}
