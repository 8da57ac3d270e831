import { LRUCache } from 'lru-cache';
import type { Compiler, JsGenerator } from './compiler.ts';

const CACHED_CHARACTERS = 4e6;
/** Stands for the helper functions that each script has its own copy of. */
const CHARACTERS_PER_SCRIPT = 3000;

/** A script that may wait without screen refresh counts its turns in a variable that outlives its thread. */
const keepsCount = ({ isWarp }: JsGenerator, code: string) =>
  isWarp && /isStuck|executeInCompatibilityLayer/.test(code);

/**
 * A script that compiles to the same JavaScript as before gets the same function, in any run of any project, and so
 * keeps what the engine has optimised. The function holds nothing of a run: each thread binds it afresh.
 */
export function reuseScripts({ JSGenerator }: Compiler): void {
  const generator = JSGenerator.prototype;
  const { compile } = generator;
  const known = new LRUCache<string, object>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_script, code) => code.length + CHARACTERS_PER_SCRIPT,
  });
  const evaluate = (code: string) =>
    compile.call(Object.assign({ script: {} }, { stopScript() {}, createScriptFactory: () => code }));

  // The compiler's own names are numbered, and so never the same twice.
  generator.getScriptName = () => 'script';
  generator.getScriptFactoryName = () => 'bindScript';
  generator.compile = function (this: JsGenerator) {
    if (this.script.stack) this.descendStack(this.script.stack, { isLoop: false });
    this.stopScript();
    const code = this.createScriptFactory();
    if (keepsCount(this, code)) return evaluate(code);
    let script = known.get(code);
    if (!script) known.set(code, (script = evaluate(code)));
    return script;
  };
}
