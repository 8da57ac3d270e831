// A page as a row of items, each with the script that it became.
import type { AnyNode } from 'acorn';
import { LIMITS } from '../../../project/limits.ts';
import { shownIn, type Block, type Script } from '../../../project/scripts/index.ts';
import { TOO_DEEP } from '../../inputs.ts';
import { attachRemarks, remarksOf, type Anchor, type Remark } from '../comments.ts';
import { declaresData } from '../declarations.ts';
import type { Procedure } from '../ir/index.ts';
import type { Source } from '../source.ts';

export interface Line {
  file: string;
  /** From 1. */
  line: number;
}

export interface CompiledScript {
  script: Script;
  /** Where each block was written. The blocks of the compiler's own helpers have no line. */
  lines: ReadonlyMap<Block, Line>;
  /** The same, as offsets in those files. Absent in the plain core, where each block is what was written. */
  starts?: ReadonlyMap<Block, number>;
  /** It is a loop that was cut out of another script. */
  isPart?: boolean;
}

/** A stretch of a page. It includes the comments that belong to it. */
export type Item = {
  start: number;
  end: number;
  /** The name of the changedInEditor(…) that it is. */
  changed?: string;
} & (
  | ({ kind: 'script'; firstLine: number; identifier?: string; isPlain: boolean } & CompiledScript)
  | { kind: 'declaration'; identifiers: string[] }
  /** It has no script, variable or list that is just its own: an import, a class, a constant or a step of the setup. */
  | { kind: 'definition' }
  | { kind: 'comment'; text: string }
);

export interface Page {
  file: string;
  text: string;
  /** In the order in which they stand. */
  items: Item[];
}

export interface Emitted {
  procedure: Procedure;
  anchors: Anchor[];
  compiled: CompiledScript;
}

function nestsPast(blocks: Block[], room: number): boolean {
  for (const { inputs } of blocks) {
    for (const name in inputs) if (!room || nestsPast(shownIn(inputs[name]), room - 1)) return true;
  }
  return false;
}

export function scriptOf(
  { at, syntax, isPlain, isPart }: Procedure,
  blocks: Block[],
  anchors: Anchor[],
): CompiledScript {
  if (nestsPast(blocks, LIMITS.blockNesting)) at.source.report('error', at, 'too-deep', TOO_DEEP);
  const lines = new Map<Block, Line>();
  const starts = isPlain ? undefined : new Map<Block, number>();
  for (const { block, source, start } of anchors.toReversed()) {
    if (syntax) lines.set(block, { file: source.file ?? '', line: source.lineOf(start) });
    starts?.set(block, start);
  }
  return { script: { blocks }, lines, starts, isPart };
}

/** What the statement's own script was lowered from. */
const syntaxOf = (node: AnyNode): AnyNode =>
  (node.type === 'VariableDeclaration' && node.declarations.length === 1 && node.declarations[0]!.init) || node;

/** `take` hands over the script of a statement, if it has one. */
export function pageOf(source: Source, take: (syntax: AnyNode) => Emitted | undefined): Page {
  const items: Item[] = [];
  const remarks = remarksOf(source).reverse();
  const takeWhile = (test: (remark: Remark) => boolean) => {
    const taken: Remark[] = [];
    while (remarks.length && test(remarks.at(-1)!)) taken.push(remarks.pop()!);
    return taken;
  };
  const setFree = (free: Remark[]) =>
    free.forEach(({ start, end, text }) => items.push({ kind: 'comment', start, end, text }));

  for (const [at, node] of source.body.entries()) {
    if (node.type === 'EmptyStatement') continue;
    const next = source.body[at + 1]?.start ?? Infinity;
    const belongs = ({ start }: Remark) =>
      start < node.end || (start < next && source.lineOf(start) === source.lineOf(node.end));
    if (
      node.type === 'VariableDeclaration' &&
      node.declarations.every((it) => declaresData(it, node.kind === 'const'))
    ) {
      setFree(takeWhile(({ start }) => start < node.start));
      const identifiers = node.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
      items.push({ kind: 'declaration', start: node.start, end: node.end, identifiers });
      setFree(takeWhile(belongs));
      continue;
    }
    const leads = (remark: Remark) => /^[ \t]*\n?[ \t]*$/.test(source.text.slice(remark.end, node.start));
    setFree(takeWhile((remark) => remark.start < node.start && !leads(remark)));
    const own = takeWhile(belongs);
    const [start, end] = [Math.min(node.start, own[0]?.start ?? Infinity), Math.max(node.end, own.at(-1)?.end ?? 0)];
    const emitted = take(syntaxOf(node));
    if (!emitted) {
      items.push({ kind: 'definition', start, end });
      continue;
    }
    const { anchors, procedure } = emitted;
    attachRemarks(own, anchors, source);
    const identifier = procedure.signature && node.type === 'FunctionDeclaration' ? node.id.name : undefined;
    const { isPlain } = procedure;
    items.push({
      kind: 'script',
      start,
      end,
      firstLine: source.lineOf(start),
      identifier,
      isPlain,
      ...emitted.compiled,
    });
  }
  setFree(takeWhile(() => true));
  return { file: source.file ?? '', text: source.text, items };
}
