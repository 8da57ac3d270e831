import type { AnyNode } from 'acorn';
import { groupBy } from '../../../base/group.ts';
import type { Target } from '../../../project/model.ts';
import type { Scope } from '../../scope.ts';
import { type Procedure } from '../ir/index.ts';
import type { Heaps } from '../memory/tables.ts';
import type { Program } from '../program.ts';
import type { Source } from '../source.ts';
import { Emitter } from './blocks.ts';
import { topLevelsOf, type TopLevel } from './functions.ts';
import { pageOf, scriptOf, type CompiledScript, type Emitted, type Page } from './page.ts';
import { signaturesOf } from './signatures.ts';
import { Storage, type Use } from './storage.ts';
import { symbolsOf, type Symbols } from './symbols.ts';

export interface CompiledTarget {
  pages: Page[];
  scope: Scope;
  /** The scripts that are no statement of a page: methods, imported functions, loops and helpers. They come last. */
  extras: CompiledScript[];
  /** Those that its pages declare, and those that the compiler has added. */
  data: Pick<Target, 'variables' | 'lists'>;
  /** What each of those is for, by its kind and id. */
  uses: Map<string, Use>;
  /** Its blocks say all that its pages do, and it can be compiled by itself. */
  isPlain: boolean;
  /** How its names are stored. Absent if all the targets that were compiled with it are plain. */
  symbols?: Symbols;
  topLevel: TopLevel;
}

export function emitTargets(
  program: Program,
  homes: readonly (readonly [Scope, Source[]])[],
  heaps: Heaps,
): { targets: CompiledTarget[]; scripts: Map<Procedure, CompiledScript> } {
  const { procedures } = program;
  const [storage, signatures] = [new Storage(program), signaturesOf(procedures)];
  const emitted = groupBy(
    procedures.map((procedure): Emitted => {
      const compiled = program.memo.scriptOf(procedure);
      if (compiled) return { procedure, anchors: [], compiled };
      const emitter = new Emitter(procedure, storage, signatures);
      const [blocks, { anchors }] = [emitter.script(), emitter];
      return { procedure, anchors, compiled: scriptOf(procedure, blocks, anchors) };
    }),
    ({ procedure }) => procedure.home,
  );
  const topLevelOf = topLevelsOf(program);
  const targets = homes.map(([scope, sources]) => {
    const left = new Set(emitted.get(scope)?.filter(({ compiled }) => compiled.script.blocks.length));
    const bySyntax = groupBy(left, ({ procedure }) => procedure.syntax);
    const take = (syntax: AnyNode) => {
      const [own] = bySyntax.get(syntax) ?? [];
      left.delete(own!);
      return own;
    };
    const pages = sources.map((source) => pageOf(source, take));
    const { variables, lists } = scope.target;
    const data = storage.dataOf(scope);
    const isPlain =
      !program.beyondCore.has(scope) &&
      !left.size &&
      data.variables === variables &&
      data.lists === lists &&
      pages.every(({ items }) => items.every((it) => (it.kind === 'script' ? it.isPlain : it.kind !== 'definition')));
    return {
      pages,
      scope,
      extras: [...left].map((it) => it.compiled),
      data,
      uses: storage.usesIn(scope),
      isPlain,
      topLevel: topLevelOf(scope),
    };
  });
  const scripts = new Map(
    [...emitted.values()]
      .flat()
      .flatMap(({ procedure, compiled }) => (compiled.script.blocks.length ? [[procedure, compiled] as const] : [])),
  );
  if (targets.every(({ isPlain }) => isPlain)) return { targets, scripts };
  const symbolsIn = symbolsOf(program, storage, heaps);
  return { targets: targets.map((it) => ({ ...it, symbols: symbolsIn(it.scope) })), scripts };
}
