import { LRUCache } from 'lru-cache';
import type { JsGenerator } from './compiler.ts';
import { evaluate, rewrite } from './hook.ts';
import type { TurboWarp } from './turbowarp.ts';

const CACHED_CHARACTERS = 4e6;
/** Stands for the helper functions that each script has its own copy of. */
const CHARACTERS_PER_SCRIPT = 3000;

const known = new LRUCache<string, object>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: (_script, code) => code.length + CHARACTERS_PER_SCRIPT,
});

/** The compiler's own names are numbered, and so never the same twice. */
const NAMES = { getScriptName: () => 'script', getScriptFactoryName: () => 'bindScript' };

/** A script that may wait without screen refresh counts its turns in a variable that outlives its thread. */
const keepsCount = ({ isWarp }: JsGenerator, code: string) =>
  isWarp && /isStuck|executeInCompatibilityLayer/.test(code);

/**
 * A script that compiles to the same JavaScript as before gets the same function, in any run of any project, and so
 * keeps what the engine has optimised. The function holds nothing of a run: each thread binds it afresh.
 */
export function reuseScripts(vm: TurboWarp): void {
  rewrite(vm, 'reuse', {
    script(generator) {
      if (generator.script.stack) generator.descendStack(generator.script.stack, { isLoop: false });
      generator.stopScript();
      const code = Object.assign(generator, NAMES).createScriptFactory();
      if (keepsCount(generator, code)) return evaluate(vm, code);
      let script = known.get(code);
      if (!script) known.set(code, (script = evaluate(vm, code)));
      return script;
    },
  });
}
