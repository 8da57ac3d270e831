// A local array that nothing reads need not be filled, such as the places of one that is a list for each field.
import { mapStatements, walk, type List, type Node, type Procedure } from '../ir/index.ts';
import { acts, listIn, operationOf, summaryOf } from './effects.ts';

const isWrite = (node: Node) => /^(add|delete|clear|insert|replace)$/.test(operationOf(node)!) && !node.args.some(acts);

export function dropUnreadLists(procedures: readonly Procedure[]): void {
  const needed = new Set<List | undefined>();
  const isUnread = (list: List | undefined) => !!list?.owner && !list.data && !needed.has(list);
  for (const { body } of procedures.filter((one) => [...summaryOf(one).lists].some(isUnread)))
    walk(body, (node) => void (listIn(node) && !isWrite(node) && needed.add(listIn(node))));
  for (const one of procedures) {
    const changed = [...summaryOf(one).changes];
    if (changed.some((it) => typeof it === 'object' && 'items' in it && isUnread(it)))
      one.body = mapStatements(one.body, (node) => (isUnread(listIn(node)) ? [] : node));
  }
}
