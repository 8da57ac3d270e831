// The one place where TurboWarp's compiler is changed. Each VM has its own rewriters, and one with none compiles as
// TurboWarp does. A browser page runs this too.
import { remembered } from '../base/lazy.ts';
import type { BlockReader, JsGenerator } from './compiler.ts';
import type { TurboWarp } from './turbowarp.ts';

/** From the outside in: each stage wraps what the later ones make, and TurboWarp's own compiler comes last. */
const STAGES = ['reuse', 'markers', 'cost', 'work', 'limits', 'words', 'rules'] as const;

const READING = {
  readBlock: 'descendStackedBlock',
  readInput: 'descendInput',
  /** What stands in one input of a block. */
  readSlot: 'descendInputOfBlock',
  readConstant: 'createConstantInput',
  readVariable: '_descendVariable',
} as const;

const WRITING = {
  /** A stack block, whose code is added to `generator.source`. */
  block: 'descendStackedBlock',
  /** A value, whose code is returned. */
  input: 'descendInput',
  /** The end of each turn of a loop. */
  turn: 'yieldLoop',
  /** Each round of a block that waits. */
  wait: 'yieldStuckOrNotWarp',
  /** A whole script or custom block, as the function that binds it to a thread. */
  script: 'compile',
} as const;

type PartsFor<Self, Names extends Record<string, keyof Self>> = {
  [Part in keyof Names]?: Self[Names[Part]] extends (...args: infer Args) => infer Made
    ? (self: Self, next: () => Made, ...args: Args) => Made
    : never;
};

/** In each part, `next` gives the job to the later stages. A part that does not call it takes their place. */
export type Rewriter = PartsFor<BlockReader, typeof READING> & PartsFor<JsGenerator, typeof WRITING>;

type Part = (self: object, next: () => unknown, ...args: unknown[]) => unknown;
type Methods = Record<string, (this: BlockReader | JsGenerator, ...args: unknown[]) => unknown>;

/** For each part, what the rewriters of one VM have for it, in order. */
const partsOf = remembered<object, Record<string, { stage: number; rewrite: Part }[]>>(() => ({}));

/** Gives the methods as they were. */
function hookInto(prototype: object, names: Record<string, string>): Methods {
  const [methods, own] = [prototype as Methods, {} as Methods];
  for (const [part, name] of Object.entries(names)) {
    const method = (own[part] = methods[name]!);
    methods[name] = function (...args) {
      const parts = partsOf(this.target.runtime)[part];
      const from = (at: number): unknown =>
        parts?.[at] ? parts[at].rewrite(this, () => from(at + 1), ...args) : method.apply(this, args);
      return from(0);
    };
  }
  return own;
}

export const compilerOf = remembered((vm: TurboWarp) => vm.exports.these_broke_before_and_will_break_again());

/** Every VM in a thread has the same compiler, so it is hooked once. */
const hooked = new WeakMap<object, Methods>();

function ownWriting(vm: TurboWarp): Methods {
  const { JSGenerator, ScriptTreeGenerator } = compilerOf(vm);
  if (!hooked.has(JSGenerator)) {
    const reader = ScriptTreeGenerator.prototype;
    const { descendStackedBlock } = reader;
    reader.descendStackedBlock = function (block) {
      return Object.assign(descendStackedBlock.call(this, block), { blockId: block.id });
    };
    hookInto(reader, READING);
    hooked.set(JSGenerator, hookInto(JSGenerator.prototype, WRITING));
  }
  return hooked.get(JSGenerator)!;
}

/** Call this before any script has run. Within a stage, the rewriter that was added first is on the outside. */
export function rewrite(vm: TurboWarp, stage: (typeof STAGES)[number], rewriter: Rewriter): void {
  ownWriting(vm);
  const parts = partsOf(vm.runtime);
  for (const [part, rewrite] of Object.entries(rewriter) as [string, Part][]) {
    parts[part] = [...(parts[part] ?? []), { stage: STAGES.indexOf(stage), rewrite }].sort((a, b) => a.stage - b.stage);
  }
}

/** Makes the function that `code` spells, with the compiler's helpers in its scope. */
export function evaluate(vm: TurboWarp, code: string): object {
  const written = { script: {}, stopScript() {}, createScriptFactory: () => code };
  return ownWriting(vm).script!.call(written as JsGenerator) as object;
}
