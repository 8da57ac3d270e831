// The one place where TurboWarp's code generator is changed. Each VM has its own rewriters, and one with none compiles
// as TurboWarp does. A browser page runs this too.
import { remembered } from '../base/lazy.ts';
import type { Compiler, IrInput, IrNode, JsGenerator } from './compiler.ts';
import type { TurboWarp } from './turbowarp.ts';

/** From the outside in: each stage wraps what the later ones write, and TurboWarp's own generator comes last. */
const STAGES = ['reuse', 'markers', 'work', 'limits', 'words'] as const;

/** In each part, `write` gives the job to the later stages. A part that does not call it takes their place. */
export interface Rewriter {
  /** A stack block, whose code is added to `generator.source`. */
  block?(generator: JsGenerator, write: () => void, node: IrNode): void;
  /** A value, whose code is returned. */
  input?(generator: JsGenerator, write: () => string, node: IrInput): string;
  /** The end of each turn of a loop. */
  turn?(generator: JsGenerator, write: () => void): void;
  /** Each round of a block that waits. */
  wait?(generator: JsGenerator, write: () => void): void;
  /** A whole script or custom block, as the function that binds it to a thread. */
  script?(generator: JsGenerator, write: () => object): object;
}

const METHODS = {
  block: 'descendStackedBlock',
  input: 'descendInput',
  turn: 'yieldLoop',
  wait: 'yieldStuckOrNotWarp',
  script: 'compile',
} as const satisfies Record<keyof Rewriter, keyof JsGenerator>;

type Part = (generator: JsGenerator, write: () => unknown, node?: unknown) => unknown;
type Method = (this: JsGenerator, node?: unknown) => unknown;

const rewritersOf = remembered<object, { stage: number; rewriter: Rewriter }[]>(() => []);

/** Every VM in a thread has the same compiler. Gives its methods as they were. */
const hookInto = remembered((generator: JsGenerator) => {
  const own = {} as Record<keyof Rewriter, Method>;
  for (const [part, method] of Object.entries(METHODS) as [keyof Rewriter, string][]) {
    const methods = generator as unknown as Record<string, Method>;
    own[part] = methods[method]!;
    methods[method] = function (node) {
      const rewriters = rewritersOf(this.target.runtime);
      const from = (at: number): unknown => {
        while (at < rewriters.length && !rewriters[at]!.rewriter[part]) at++;
        const rewrite = rewriters[at]?.rewriter[part] as Part | undefined;
        return rewrite ? rewrite(this, () => from(at + 1), node) : own[part].call(this, node);
      };
      return from(0);
    };
  }
  return own;
});

const nameBlocks = remembered((reader: Compiler['ScriptTreeGenerator']['prototype']) => {
  const { descendStackedBlock } = reader;
  reader.descendStackedBlock = function (block) {
    return Object.assign(descendStackedBlock.call(this, block), { blockId: block.id });
  };
});

export const compilerOf = remembered((vm: TurboWarp) => vm.exports.these_broke_before_and_will_break_again());

/** Call this before any script has run. Within a stage, the rewriter that was added first is on the outside. */
export function rewrite(vm: TurboWarp, stage: (typeof STAGES)[number], rewriter: Rewriter): void {
  const { JSGenerator, ScriptTreeGenerator } = compilerOf(vm);
  hookInto(JSGenerator.prototype);
  nameBlocks(ScriptTreeGenerator.prototype);
  const rewriters = rewritersOf(vm.runtime);
  rewriters.push({ stage: STAGES.indexOf(stage), rewriter });
  rewriters.sort((one, other) => one.stage - other.stage);
}

/** Makes the function that `code` spells, with the compiler's helpers in its scope. */
export function evaluate(vm: TurboWarp, code: string): object {
  const written = { script: {}, stopScript() {}, createScriptFactory: () => code };
  return hookInto(compilerOf(vm).JSGenerator.prototype).script.call(written as JsGenerator) as object;
}
