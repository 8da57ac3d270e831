import type { Note } from '../driver/result.ts';
import { addMarker, watchUncompiled, type MarkedBlock } from './markers.ts';
import type { LoadedTarget, TurboWarp } from './turbowarp.ts';

/** What can be seen of a stack block: that it started, and that its condition came out true, or false. */
const SIGHTS = ['ran', 'true', 'false'] as const;
export type Sight = (typeof SIGHTS)[number];

/** What runs of one project reached, as plain JSON. `target` is a place in the project's list of targets. */
export type Coverage = [target: number, blockId: string, sight: Sight][];

/** The ids of the blocks that stand in stacks, in an order that is the same at each loading. */
function stackedIds({ blocks }: LoadedTarget): Set<string> {
  const ids = new Set(blocks.getScripts());
  for (const id of ids) {
    const { next, inputs = {} } = blocks._blocks[id] ?? {};
    for (const held of [next, inputs.SUBSTACK?.block, inputs.SUBSTACK2?.block]) if (held) ids.add(held);
  }
  return ids;
}

/** Notes what one run reaches. Make it before any script has run. */
export class CoverageRecorder {
  /** A 1 for each sight so far. Each block has a place for every kind of sight. */
  readonly seen: Uint8Array;
  readonly notes: () => Note[];
  private readonly blocks: [target: number, blockId: string][] = [];
  private readonly places = new Map<unknown, Map<string, number>>();

  constructor(vm: TurboWarp) {
    const { runtime } = vm;
    runtime.targets.forEach((target, index) => {
      const places = [...stackedIds(target)].map((id) => [id, SIGHTS.length * (this.blocks.push([index, id]) - 1)]);
      this.places.set(target.sprite, new Map(places as [string, number][]));
    });
    this.seen = new Uint8Array(SIGHTS.length * this.blocks.length);
    Object.assign(runtime, { seen: this.seen });
    const see = ({ sprite, id }: MarkedBlock, sight: Sight) => `runtime.seen[${this.placeOf(sprite, id, sight)}] = 1`;
    addMarker(vm, {
      before: (block) => `${see(block, 'ran')};\n`,
      condition: (block, code) => `((${code}) ? (${see(block, 'true')}, true) : (${see(block, 'false')}, false))`,
    });
    this.notes = watchUncompiled(vm, 'Coverage cannot see into such a script, and counts it as never reached.');
  }

  /** Where in `seen` a sight is noted. Outside it, for a block that is in no script, such as a monitor's. */
  placeOf(sprite: LoadedTarget['sprite'], blockId: string, sight: Sight): number {
    return (this.places.get(sprite)?.get(blockId) ?? this.seen.length) + SIGHTS.indexOf(sight);
  }

  /** `seen` may be that of any run of the same project. */
  coverage(seen = this.seen): Coverage {
    return this.blocks.flatMap((block, at) =>
      SIGHTS.filter((_, kind) => seen[SIGHTS.length * at + kind]).map((sight): Coverage[number] => [...block, sight]),
    );
  }
}
