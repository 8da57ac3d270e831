import type { AnyNode } from 'acorn';
import {
  scriptsOf,
  shownIn,
  signatureOf,
  definitionOf,
  type Block,
  type Signature,
} from '../../project/scripts/index.ts';
import { LIMITS } from '../../project/limits.ts';
import type { BlockJson, Target } from '../../project/model.ts';
import { inputTypes } from '../functions.ts';
import type { Scope } from '../scope.ts';
import { attachRemarks, remarksOf, type Remark } from './comments.ts';
import { signatureIn } from './declarations.ts';
import { TOO_DEEP } from './expressions.ts';
import { ScriptMemo, type CompiledScript } from './memo.ts';
import { attempt, type Source } from './source.ts';
import { ScriptCompiler } from './statements.ts';

/** A stretch of a page. A script's includes its comments. */
export type Item = { start: number; end: number } & (
  | ({ kind: 'script'; firstLine: number; identifier?: string } & CompiledScript)
  | { kind: 'declaration'; identifiers: string[] }
  | { kind: 'comment'; text: string }
);

export interface Page {
  file: string;
  text: string;
  /** In the order in which they stand. */
  items: Item[];
}

/** A call finds its inputs by the ids in the definition, so new blocks must agree with those that stay. */
export function argumentIdsIn(target: Target): Map<string, string[]> {
  const ids = new Map<string, string[]>();
  const note = (signature: Signature | undefined) => {
    if (!signature || ids.has(signature.proccode)) return;
    const { proccode, argumentIds } = signature;
    if (new Set(argumentIds).size === argumentIds.length && argumentIds.length === inputTypes(proccode).length)
      ids.set(proccode, argumentIds);
  };
  for (const { blocks } of scriptsOf(target)) note(definitionOf(blocks[0]!));
  for (const id in target.blocks) {
    const { mutation } = (target.blocks[id] ?? {}) as BlockJson;
    if (mutation && !ids.has(mutation.proccode as string)) note(signatureOf({ mutation }));
  }
  return ids;
}

/**
 * Compiles all the pages of one target. Findings go to each source's `diagnostics`.
 * `unparsedNames` are those whose declarations had errors, here or on the stage.
 */
export function compilePages(
  sources: readonly Source[],
  around: Omit<Scope, 'functions'>,
  unparsedNames = new Set<string>(),
): { pages: Page[]; scope: Scope } {
  const argumentIds = argumentIdsIn(around.target);
  const functions = new Map<string, Signature>();
  const defined = new Map<AnyNode, Signature>();
  const proccodes = new Set<string>();
  for (const source of sources) {
    for (const name of source.unparsedNames) unparsedNames.add(name);
    for (const node of source.body) {
      if (node.type !== 'FunctionDeclaration') continue;
      const { name } = node.id;
      const signature = attempt(() => signatureIn(node, source, around.editor));
      if (!signature) unparsedNames.add(name);
      else if (functions.has(name)) {
        source.report(
          'error',
          node.id,
          'defined-twice',
          `Another page of this sprite defines ${name}. Rename or remove one of the two.`,
        );
      } else {
        if (proccodes.has(signature.proccode)) {
          const message = `Another function has the same label, so calls reach only one of the two. Change a label.`;
          source.report('warning', node.id, 'defined-twice', message);
        }
        proccodes.add(signature.proccode);
        signature.argumentIds = argumentIds.get(signature.proccode) ?? signature.argumentIds;
        functions.set(name, signature);
        defined.set(node, signature);
      }
    }
  }
  const scope = { ...around, functions, argumentIds };
  const memo = new ScriptMemo(scope, unparsedNames);
  return {
    scope,
    pages: sources.map((source) =>
      compilePage(source, new ScriptCompiler(source, scope, unparsedNames), defined, memo),
    ),
  };
}

function nestsPast(blocks: Block[], room: number): boolean {
  for (const { inputs } of blocks) {
    for (const name in inputs) if (!room || nestsPast(shownIn(inputs[name]), room - 1)) return true;
  }
  return false;
}

function compilePage(
  source: Source,
  compiler: ScriptCompiler,
  defined: Map<AnyNode, Signature>,
  memo: ScriptMemo,
): Page {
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
    if (node.type === 'VariableDeclaration') {
      setFree(takeWhile(({ start }) => start < node.start));
      const identifiers = node.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
      items.push({ kind: 'declaration', start: node.start, end: node.end, identifiers });
      setFree(
        takeWhile(
          ({ start, trails }) =>
            start < node.end ||
            (trails &&
              source.lineOf(start) === source.lineOf(node.end) &&
              start < (source.body[at + 1]?.start ?? Infinity)),
        ),
      );
      continue;
    }
    const leads = (remark: Remark) => /^[ \t]*\n?[ \t]*$/.test(source.text.slice(remark.end, node.start));
    setFree(takeWhile((remark) => remark.start < node.start && !leads(remark)));
    const next = source.body[at + 1]?.start ?? Infinity;
    const own = takeWhile(
      ({ start }) => start < node.end || (start < next && source.lineOf(start) === source.lineOf(node.end)),
    );
    const [start, end] = [Math.min(node.start, own[0]?.start ?? Infinity), Math.max(node.end, own.at(-1)?.end ?? 0)];
    const isFunction = node.type === 'FunctionDeclaration';
    if (isFunction && !defined.has(node)) continue;
    const firstLine = source.lineOf(start);
    const compiled = memo.recall(source, start, end, () => {
      compiler.anchors = [];
      const blocks = attempt(() => (isFunction ? compiler.function(node, defined.get(node)!) : compiler.script(node)));
      if (!blocks?.length) return undefined;
      if (nestsPast(blocks, LIMITS.blockNesting)) source.report('error', node, 'too-deep', TOO_DEEP);
      attachRemarks(own, compiler.anchors, source);
      const offsets = new Map<Block, number>();
      for (const anchor of compiler.anchors.toReversed())
        offsets.set(anchor.block, source.lineOf(anchor.start) - firstLine);
      return { script: { blocks }, offsets };
    });
    if (!compiled) setFree(own);
    else
      items.push({
        kind: 'script',
        start,
        end,
        firstLine,
        ...compiled,
        identifier: isFunction ? node.id.name : undefined,
      });
  }
  setFree(takeWhile(() => true));
  return { file: source.file ?? '', text: source.text, items };
}
