import type { AnyNode } from 'acorn';
import { groupBy } from '../../base/group.ts';
import { isError } from '../../base/diagnostic.ts';
import { bytesOf } from '../../workspace/files/paths.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { isModule } from '../../workspace/source/paths.ts';
import { statementsIn } from '../coverage/measure.ts';
import { lineAt } from '../place.ts';
import { isWithin, originOf, scriptsIn, sourceOf } from '../scripts.ts';
import { isBeyondCore } from '../source.ts';
import { editsIn } from './edits.ts';
import type { Mutant } from './mutants.ts';

/** The stack blocks beyond the core, by the file in which they were written. */
function blocksByFile(snapshot: Snapshot) {
  const found: { file: string; start: number; id: string }[] = [];
  for (const target of snapshot.project.json.targets) {
    for (const { script } of scriptsIn(snapshot, target).filter(({ role }) => role !== 'plain')) {
      for (const { id } of statementsIn(script.blocks.slice(1))) {
        const origin = originOf(snapshot, target, id);
        if (origin) found.push({ ...origin, id: id! });
      }
    }
  }
  return groupBy(found, ({ file }) => file);
}

/** The statements at the top of each file that are not just their blocks. */
function statementsByFile(snapshot: Snapshot): [file: string, AnyNode[]][] {
  const pages = snapshot.state.units.flatMap(({ code }) => (code.isBeyondCore ? code.compiled().pages : []));
  const modules = [...snapshot.files.keys()].filter(isModule);
  return [
    ...pages.map(({ file, items }): [string, AnyNode[]] => {
      const lowered = items.filter((it) => it.kind === 'definition' || (it.kind === 'script' && !it.isPlain));
      return [
        file,
        sourceOf(snapshot, file).body.filter(({ start }) => lowered.some((it) => it.start <= start && start < it.end)),
      ];
    }),
    ...modules.map((file): [string, AnyNode[]] => [file, sourceOf(snapshot, file).body]),
  ];
}

const isCode = (node: AnyNode) =>
  /^(Function|Class)Declaration$/.test((('declaration' in node && node.declaration) || node).type);

export function textMutantsOf(snapshot: Snapshot): Mutant[] {
  if (!isBeyondCore(snapshot)) return [];
  const [blocks, asItIs] = [blocksByFile(snapshot), JSON.stringify(snapshot.project.json)];
  return statementsByFile(snapshot).flatMap(([file, statements]) => {
    const source = sourceOf(snapshot, file);
    const blocksOf = (node: AnyNode) => (blocks.get(file) ?? []).filter(({ start }) => isWithin(node, start));
    // A function that nothing uses is no part of the game.
    const used = statements.filter((node) => !isCode(node) || blocksOf(node).length);
    return used
      .flatMap((node) => editsIn(node, source))
      .map(({ start, end, text, change, statement }): Mutant => ({
        change,
        place: () => lineAt(snapshot, { file, line: source.lineOf(start) }),
        isReachedBy: (ran) =>
          !statement || !blocksOf(statement).length || blocksOf(statement).some(({ id }) => ran.has(id)),
        make() {
          const changed = snapshot.withFiles(
            new Map([[file, bytesOf(source.text.slice(0, start) + text + source.text.slice(end))]]),
          );
          const isMutant = !changed.diagnostics.some(isError) && JSON.stringify(changed.project.json) !== asItIs;
          return isMutant ? changed : undefined;
        },
      }));
  });
}
