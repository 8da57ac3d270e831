// Lets one run add JavaScript of its own around the blocks that TurboWarp compiles. Other runs compile as before.
// A browser page runs this too.
import { remembered } from '../base/lazy.ts';
import type { Note } from '../driver/result.ts';
import type { Compiler, IrNode, JsGenerator } from './compiler.ts';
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

const markers = remembered<object, Marker[]>(() => []);
const changedCompilers = new WeakSet<object>();

const markersOf = ({ target }: JsGenerator) => markers(target.runtime);

function changeCompiler({ ScriptTreeGenerator, JSGenerator }: Compiler): void {
  const blockIds = new WeakMap<IrNode, string>();
  const read = ScriptTreeGenerator.prototype.descendStackedBlock;
  ScriptTreeGenerator.prototype.descendStackedBlock = function (block) {
    const node = read.call(this, block);
    blockIds.set(node, block.id);
    return node;
  };

  const generator = JSGenerator.prototype;
  const { descendStackedBlock, descendInput, yieldLoop } = generator;
  /** A block's condition is written before the blocks inside it. */
  let latest: MarkedBlock | undefined;
  generator.descendStackedBlock = function (node) {
    const id = blockIds.get(node);
    if (id === undefined) return descendStackedBlock.call(this, node);
    const block = (latest = { id, sprite: this.target.sprite, node, generator: this });
    for (const marker of markersOf(this)) this.source += marker.before?.(block) ?? '';
    descendStackedBlock.call(this, node);
    for (const marker of markersOf(this)) this.source += marker.after?.(block) ?? '';
    latest = undefined;
  };
  generator.descendInput = function (input) {
    const code = descendInput.call(this, input);
    const block = latest;
    if (block?.node.inputs.condition !== input) return code;
    return markersOf(this).reduce((inner, marker) => marker.condition?.(block, inner) ?? inner, code);
  };
  generator.yieldLoop = function () {
    for (const marker of markersOf(this)) this.source += marker.turn?.() ?? '';
    yieldLoop.call(this);
  };
}

/** Call this before any script has run. */
export function addMarker(vm: TurboWarp, marker: Marker): void {
  const compiler = vm.exports.these_broke_before_and_will_break_again();
  if (!changedCompilers.has(compiler.JSGenerator)) changeCompiler(compiler);
  changedCompilers.add(compiler.JSGenerator);
  markers(vm.runtime).push(marker);
}

/** No marker gets into a script that fails to compile. Gives the way to a note on those, which ends in `consequence`. */
export function watchUncompiled({ runtime }: TurboWarp, consequence: string): () => Note[] {
  const names = new Set<string>();
  runtime.on('COMPILE_ERROR', (target: LoadedTarget) => names.add(JSON.stringify(target.getName())));
  const message = () => `TurboWarp ran a script of ${[...names].join(', ')} without compiling it. ${consequence}`;
  return () => (names.size === 0 ? [] : [{ kind: 'uncompiled', message: message() }]);
}
