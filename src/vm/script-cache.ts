import { LRUCache } from 'lru-cache';
import type { JsGenerator } from './compiler.ts';
import { evaluate, rewrite } from './hook.ts';
import type { CompiledScript, TurboWarp } from './turbowarp.ts';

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

const counting = new WeakSet<object>();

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
      if (keepsCount(generator, code)) {
        const own = evaluate(vm, code);
        counting.add(own);
        return own;
      }
      let script = known.get(code);
      if (!script) known.set(code, (script = evaluate(vm, code)));
      return script;
    },
  });
}

/** For each target, by the id of a script's top block. */
export type KeptScripts = Map<string, CompiledScript>[];

/**
 * Runs of one project by one editor's rules compile a script alike, so only the first does it. That does not hold for a
 * run with markers, nor once compiling has made a variable that the project does not declare.
 */
export function skipCompiling({ runtime }: TurboWarp, kept: KeptScripts): void {
  const targets = [...runtime.targets];
  const variables = () => targets.reduce((sum, it) => sum + Object.keys(it.variables).length, 0);
  const declared = variables();
  const keyOf = (id: string) => (runtime.meter ? `metered ${id}` : id);
  targets.forEach(({ blocks }, at) => {
    const scripts = (kept[at] ??= new Map());
    const { getCachedCompileResult, cacheCompileResult } = blocks;
    blocks.getCachedCompileResult = (id) => {
      const value = runtime.hasMarkers ? undefined : scripts.get(keyOf(id));
      return value ? { success: true, value } : getCachedCompileResult.call(blocks, id);
    };
    blocks.cacheCompileResult = (id, script) => {
      cacheCompileResult.call(blocks, id, script);
      const hasState = [script.startingFunction, ...Object.values(script.procedures)].some((it) => counting.has(it));
      if (!runtime.hasMarkers && !hasState && variables() === declared) scripts.set(keyOf(id), script);
    };
  });
}
