// Finds the arrays of records that could be a list for each field, and the statements that would have to change.
import { remembered } from '../../../base/lazy.ts';
import type { Target } from '../../../project/model.ts';
import { scriptsOf, walk as walkBlocks } from '../../../project/scripts/index.ts';
import { ANY, NUMBER, RECORD } from '../../kinds.ts';
import { storedKeys } from '../flatten/layout.ts';
import { recordIn, rootOf, type Shape } from '../infer/types.ts';
import { walk, type List, type Node, type NodeOf, type Procedure } from '../ir/index.ts';
import { isSame, listIn, operationOf } from '../optimise/effects.ts';
import { referencesIn, type Statement } from './groups.ts';

export interface Candidate {
  shape: Shape;
  list: List;
  /** They put a record in. It is made in variables, and copied. */
  entries: Statement[];
  /** They get a record just before it is deleted, as `pop` does. It is copied to variables. */
  takings: Statement[];
  /** They move the places. */
  shifts: Statement[];
  /** They make a record. */
  makings: Statement[];
}

const isPlace = ({ type }: Node) => (type.kinds & ANY) === NUMBER;

/** The ids of the lists from which a target's blocks delete. */
const shortenedBy = remembered((target: Target) => {
  const ids = new Set<unknown>();
  for (const { blocks } of scriptsOf(target))
    walkBlocks(blocks, ({ opcode, fields }) => void (opcode.startsWith('data_delete') && ids.add(fields.LIST?.id)));
  return ids;
});

/** The arrays that are the only ones to hold their records, and that are changed only in ways that columns can be. */
export function candidatesIn(procedures: readonly Procedure[], skipped: readonly Target[]): Candidate[] {
  const [found, unfit, makings] = [new Map<Shape, Candidate>(), new Set<unknown>(), [] as Statement[]];
  const keeps = (nodes: readonly Node[]) => nodes.flatMap(referencesIn).forEach((it) => unfit.add(it));
  const candidateFor = (list: List | undefined) => {
    const shape = list?.type && recordIn(list.type);
    if (!shape || shape.storage) return undefined;
    if (!found.has(shape)) found.set(shape, { shape, list, entries: [], takings: [], shifts: [], makings: [] });
    if (found.get(shape)!.list !== list || (list.type!.kinds & ANY) !== RECORD) unfit.add(shape);
    return found.get(shape);
  };
  for (const procedure of procedures) {
    const note = (node: Node) => {
      if (node.kind === 'new') makings.push({ node, procedure });
      if (node.kind === 'new' || node.kind === 'list' || node.kind === 'setField')
        keeps(node.args.slice(node.kind === 'new' ? 0 : 1));
      // A generic block names a list by the variable that stands for it.
      for (const it of node.kind === 'block' ? Object.values(node.fields) : []) if ('role' in it) unfit.add(it.storage);
      const candidate = candidateFor(listIn(node));
      if (!candidate) return;
      const operation = operationOf(node)!;
      const [enters, hasPlace] = [/^(add|insert)$/.test(operation), /^(delete|insert)$/.test(operation)];
      if (enters) candidate.entries.push({ node, procedure });
      if (hasPlace || operation === 'clear') candidate.shifts.push({ node, procedure });
      const isOdd = (enters && node.args.at(-1)!.kind !== 'read') || (hasPlace && !isPlace(node.args[0]!));
      if (isOdd || /^(replace|show|contents)$/.test(operation)) unfit.add(candidate.shape);
    };
    const noteTakings = (row: readonly Node[]) =>
      row.forEach((node, at) => {
        const [value, next] = [node.args[0]!, row[at + 1]];
        const takes = node.kind === 'set' && operationOf(value) === 'item' && next && operationOf(next) === 'delete';
        if (takes && listIn(value) === listIn(next) && isSame(value.args[0]!, next.args[0]!))
          candidateFor(listIn(next))?.takings.push({ node, procedure });
        node.bodies.forEach(noteTakings);
      });
    walk(procedure.body, note);
    noteTakings(procedure.body);
  }
  for (const it of makings) found.get(rootOf((it.node as NodeOf<'new'>).site.shape!))?.makings.push(it);
  // A sprite in the plain core must stay exactly its blocks, and is not always compiled with the rest.
  const beyondCore = new Set(procedures.filter(({ isPlain }) => !isPlain).map(({ home }) => home));
  const isChangedPlainly = ({ list, shifts }: Candidate) =>
    shifts.some(({ procedure: { home } }) => !home.target.isStage && !beyondCore.has(home)) ||
    (list.home.target.isStage && skipped.some((it) => shortenedBy(it).has(list.data?.id)));
  return [...found.values()].filter(
    (it) =>
      !unfit.has(it.shape) &&
      !unfit.has(it.list) &&
      !it.shape.isKeyed &&
      storedKeys(it.shape).length > 0 &&
      !isChangedPlainly(it),
  );
}
