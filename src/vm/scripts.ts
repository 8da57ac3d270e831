import type { VmThread } from '../driver/machine.ts';
import type { TurboWarpRuntime } from './turbowarp.ts';

/**
 * Tells `onScript` which script is about to run, or -1 for a monitor. Scripts are numbered by their place in
 * `topBlockIds`, which has a list for each target. Call this before there are clones.
 */
export function followScripts(
  { targets, sequencer }: TurboWarpRuntime,
  topBlockIds: string[][],
  onScript: (number: number) => void,
): void {
  let count = 0;
  const numbers = new Map<unknown, Map<string, number>>(
    targets.map(({ sprite }, index) => [sprite, new Map(topBlockIds[index]!.map((id) => [id, count++]))]),
  );
  const { stepThread } = sequencer;
  // This runs millions of times a second, so a thread remembers its number.
  sequencer.stepThread = (thread: VmThread & { scriptNumber?: number }) => {
    onScript((thread.scriptNumber ??= numbers.get(thread.target.sprite)?.get(thread.topBlock) ?? -1));
    stepThread.call(sequencer, thread);
  };
}
