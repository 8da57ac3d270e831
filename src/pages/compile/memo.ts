import { LRUCache } from 'lru-cache';
import type { Block, Script } from '../../project/scripts/index.ts';
import type { Scope } from '../scope.ts';
import { vocabularyOf } from '../vocabulary.ts';
import type { Source } from './source.ts';

export interface CompiledScript {
  script: Script;
  /** How many lines below the script's first each block was written. */
  offsets: ReadonlyMap<Block, number>;
}

/** In characters of page text: about three of the largest real projects. */
const KEPT = 1_500_000;

const kept = new LRUCache<string, CompiledScript>({ maxSize: KEPT, sizeCalculation: (_script, key) => key.length });

/** Remembers compiled scripts by their text, so that editing one script of a long page compiles only that one. */
export class ScriptMemo {
  private readonly vocabulary: string;

  /** A use of one of `unparsedNames` is dropped without a finding, so they bear on the outcome too. */
  constructor(scope: Scope, unparsedNames: Set<string>) {
    this.vocabulary = vocabularyOf(scope, ...unparsedNames);
  }

  recall(
    source: Source,
    start: number,
    end: number,
    compile: () => CompiledScript | undefined,
  ): CompiledScript | undefined {
    const key = `${this.vocabulary} ${start === source.lineStart(start)} ${source.text.slice(start, end)}`;
    const known = kept.get(key);
    if (known) return known;
    const findings = source.diagnostics.length;
    const compiled = compile();
    // A finding has to be reported each time.
    if (compiled && source.diagnostics.length === findings) kept.set(key, compiled);
    return compiled;
  }
}
