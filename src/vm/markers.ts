// Lets one run add JavaScript of its own around the blocks that TurboWarp compiles. Other runs compile as before.
// A browser page runs this too.
import type { Note } from '../driver/result.ts';
import type { IrNode, JsGenerator } from './compiler.ts';
import { rewrite } from './hook.ts';
import type { LoadedTarget, TurboWarp } from './turbowarp.ts';

/** A stack block, as it is being compiled. */
export interface MarkedBlock {
  id: string;
  /** Shared by a sprite and its clones, as their compiled scripts are. */
  sprite: LoadedTarget['sprite'];
  node: IrNode;
  generator: JsGenerator;
}

/**
 * Each part gives JavaScript, in which `runtime`, `target` and `thread` are in scope. Compiled scripts are reused by
 * their text, so that text should be the same in each run of a project, and keep its data on `runtime`.
 */
export interface Marker {
  before?(block: MarkedBlock): string;
  /** Not reached by a block that ends its script. */
  after?(block: MarkedBlock): string;
  /** An expression to stand for `code`, the condition that the block tests. */
  condition?(block: MarkedBlock, code: string): string;
  /** At the end of each turn of a loop. */
  turn?(): string;
}

/** Call this before any script has run. */
export function addMarker(vm: TurboWarp, marker: Marker): void {
  /** A block's condition is written before the blocks inside it. */
  let latest: MarkedBlock | undefined;
  vm.runtime.hasMarkers = true;
  rewrite(vm, 'markers', {
    block(generator, write, node) {
      if (node.blockId === undefined) return write();
      const block = (latest = { id: node.blockId, sprite: generator.target.sprite, node, generator });
      generator.source += marker.before?.(block) ?? '';
      write();
      generator.source += marker.after?.(block) ?? '';
      latest = undefined;
    },
    input(_, write, node) {
      const code = write();
      return (latest?.node.inputs.condition === node && marker.condition?.(latest, code)) || code;
    },
    turn(generator, write) {
      generator.source += marker.turn?.() ?? '';
      write();
    },
  });
}

/** No marker gets into a script that fails to compile. Gives the way to a note on those, which ends in `consequence`. */
export function watchUncompiled({ runtime }: TurboWarp, consequence: string): () => Note[] {
  const names = new Set<string>();
  runtime.on('COMPILE_ERROR', (target: LoadedTarget) => names.add(JSON.stringify(target.getName())));
  const message = () => `TurboWarp ran a script of ${[...names].join(', ')} without compiling it. ${consequence}`;
  return () => (names.size === 0 ? [] : [{ kind: 'uncompiled', message: message() }]);
}
