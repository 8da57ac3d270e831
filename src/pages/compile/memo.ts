// Remembers scripts in the plain core by their text, so that editing one script of a long page compiles only that one.
// The others are known by their blocks. That holds only while the whole compilation stays in the plain core and each
// variable keeps its kinds. If not, what was recalled is forgotten, and the pages are compiled again.
import type { AnyNode } from 'acorn';
import { LRUCache } from 'lru-cache';
import { remembered } from '../../base/lazy.ts';
import type { Block } from '../../project/scripts/index.ts';
import { flowsIn, Origins, type Flow } from '../kinds.ts';
import type { Scope } from '../scope.ts';
import { namesOfScope } from '../vocabulary.ts';
import type { CompiledScript } from './emit/page.ts';
import type { Procedure } from './ir/index.ts';
import type { Source } from './source.ts';

interface Entry {
  compiled: CompiledScript;
  /** The line on which it stood. */
  line: number;
  /** What it puts into variables, lists and parameters. */
  flows: Flow[];
  /** Stands for the kinds with which it was compiled. */
  reading: string;
}

/** In characters of page text: about three of the largest real projects. */
const KEPT = 1_500_000;

const kept = new LRUCache<string, Entry>({ maxSize: KEPT, sizeCalculation: (_entry, key) => key.length });

/** Each statement's text, with the comments around it. */
const textsIn = remembered(
  ({ body, text }: Source) =>
    new Map<AnyNode, string>(body.map((node, at) => [node, text.slice(body[at - 1]?.end, body[at + 1]?.start)])),
);
const vocabularyOf = remembered(namesOfScope);

function keyOf({ syntax, home, at: { source } }: Procedure): string | undefined {
  const text = syntax && textsIn(source).get(syntax);
  return text && `${vocabularyOf(home)} ${source.file} ${source.body[0] === syntax} ${text}`;
}

const lineOf = ({ at }: Procedure) => at.source.lineOf(at.start);

export class Memo {
  private readonly recalled = new Map<Procedure, Entry>();

  constructor(private readonly isUsed: boolean) {}

  /** Whether its blocks are known, so that it needs no lowering. */
  recalls(procedure: Procedure): boolean {
    const entry = this.isUsed ? kept.get(keyOf(procedure) ?? '') : undefined;
    if (entry) this.recalled.set(procedure, entry);
    return !!entry;
  }

  flows(): Flow[] {
    return [...this.recalled.values()].flatMap(({ flows }) => flows);
  }

  /** Its script, with the lines on which it stands now. */
  scriptOf(procedure: Procedure): CompiledScript | undefined {
    const entry = this.recalled.get(procedure);
    const by = entry ? lineOf(procedure) - entry.line : 0;
    if (!entry || !by) return entry?.compiled;
    const moved = [...entry.compiled.lines].map(([block, it]): [Block, typeof it] => [
      block,
      { ...it, line: it.line + by },
    ]);
    return { ...entry.compiled, lines: new Map(moved) };
  }

  /** `reading` is absent for a compilation that has left the plain core. Gives whether all that was recalled holds. */
  settle(made: ReadonlyMap<Procedure, CompiledScript>, reading: string | undefined): boolean {
    if ([...this.recalled.values()].some((entry) => entry.reading !== reading)) {
      for (const procedure of this.recalled.keys()) kept.delete(keyOf(procedure)!);
      return false;
    }
    for (const [procedure, compiled] of reading === undefined ? [] : made) {
      const key = !this.recalled.has(procedure) && !hasFindings(procedure) && keyOf(procedure);
      if (!key) continue;
      const flows = flowsIn(compiled.script.blocks, ...surroundingsOf(procedure.home));
      kept.set(key, { compiled, line: lineOf(procedure), flows, reading: reading! });
    }
    return true;
  }
}

const surroundingsOf = remembered((home: Scope) => {
  const names = new Map([...home.functions.values()].toReversed().map((it) => [it.proccode, it.argumentNames]));
  return [new Origins(home.target, home), names] as const;
});

/** A finding has to be made each time. */
function hasFindings({ syntax, at: { source } }: Procedure): boolean {
  const [first, last] = [source.lineOf(syntax?.start ?? 0), source.lineOf(syntax?.end ?? 0)];
  return source.diagnostics.some(({ line }) => line! >= first && line! <= last);
}
