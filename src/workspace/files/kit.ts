// The kit is no file of a project, so tools tell of the lines that call it.
import type { AnyNode } from 'acorn';
import { isError, type Diagnostic } from '../../base/diagnostic.ts';
import { isKit } from '../../base/kit.ts';
import { visitSyntax } from '../../pages/compile/bind/scan.ts';
import type { CompiledScript } from '../../pages/compile/emit/page.ts';
import { calleeName } from '../../pages/compile/literals.ts';
import type { Source } from '../../pages/compile/source.ts';

const restarts = new WeakSet<CompiledScript>();

/** The flag script that resets the kit. It must start before those of the pages. */
export const restartsKit = (made: CompiledScript): boolean => restarts.has(made);

/** The kit's blocks have no lines, like those of the compiler's helpers. */
export function withoutKitLines(made: CompiledScript): CompiledScript {
  const lines = [...made.lines].filter(([, { file }]) => !isKit(file));
  if (lines.length === made.lines.size) return made;
  const bare = { ...made, lines: new Map(lines) };
  if (made.script.blocks[0]!.opcode === 'event_whenflagclicked') restarts.add(bare);
  return bare;
}

function firstIn(sources: readonly Source[], test: (node: AnyNode) => boolean) {
  const found: { source: Source; node: AnyNode }[] = [];
  for (const source of sources)
    for (const root of source.body) visitSyntax(root, (node) => void (test(node) && found.push({ source, node })));
  return found[0];
}

/** An error inside the kit comes from what a page gave it. One that the pages have themselves is the likelier cause. */
export function errorsOfCallers(sources: readonly Source[]): Diagnostic[] {
  const own = sources.filter(({ file }) => !isKit(file));
  const kit = sources.find(({ file, diagnostics }) => isKit(file) && diagnostics.some(isError));
  if (!kit || own.some(({ diagnostics }) => diagnostics.some(isError))) return [];
  const { line, rule, message } = kit.diagnostics.find(isError)!;
  const { start } = kit.body.findLast((it) => kit.lineOf(it.start) <= line!)!;
  const name = /^export \w+ (\w+)/.exec(kit.text.slice(start))?.[1];
  const module = kit.file!.replace(/\.js$/, '');
  const imported = (node: AnyNode) => (node.type === 'Literal' ? String(node.value) : '');
  const { source, node } = (firstIn(own, (it) => !!name && calleeName(it) === name) ??
    firstIn(own, (it) => imported(it) === module) ??
    firstIn(own, (it) => isKit(imported(it))))!;
  const cause = `A call of ${name ?? module} gives it a kind of value that it cannot use. See "guide kit".`;
  return [source.finding('error', node, rule, `${cause} Inside it: ${message}`)];
}
