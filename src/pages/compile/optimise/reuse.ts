// Locals of one name share a variable where they are never needed at once, which keeps the editor's palette short.
import { groupBy } from '../../../base/group.ts';
import {
  assignedBy,
  eachStatement,
  mapArguments,
  mapStatements,
  type Node,
  type Procedure,
  type Variable,
} from '../ir/index.ts';
import { shapesOf } from '../memory/groups.ts';
import { eachLive } from './liveness.ts';

export function reuseVariables(procedure: Procedure): void {
  const locals = new Set<Variable>();
  eachStatement(
    procedure.body,
    (node) => void (node.kind === 'set' && node.variable.owner && locals.add(node.variable)),
  );
  const groups = [...groupBy(locals, ({ name }) => name).values()].filter(({ length }) => length > 1);
  if (!groups.length) return;
  const rivals = new Map(groups.flat().map((it) => [it, new Set<Variable>()]));
  eachLive(
    procedure,
    (it) => rivals.has(it),
    (node, live) => {
      const own = rivals.get(assignedBy(node)!);
      for (const other of own ? live : []) {
        own!.add(other);
        rivals.get(other)!.add(assignedBy(node)!);
      }
    },
  );
  // Memory is marked by what a variable's type says.
  const holdsAlike = (a: Variable, b: Variable) => [0, 1].every((at) => shapesOf(a)[at] === shapesOf(b)[at]);
  const shared = new Map<Variable | undefined, Variable>();
  for (const group of groups) {
    const teams: Variable[][] = [];
    for (const one of group) {
      const team = teams.find((it) => holdsAlike(it[0]!, one) && it.every((other) => !rivals.get(one)!.has(other)));
      if (team) shared.set(one, team[0]!);
      (team ?? teams[teams.push([]) - 1]!).push(one);
    }
  }
  if (!shared.size) return;
  const rename = (node: Node): Node =>
    (node.kind === 'read' || node.kind === 'set') && shared.has(node.variable)
      ? { ...node, variable: shared.get(node.variable)! }
      : node;
  procedure.body = mapStatements(procedure.body, (node) => rename(mapArguments(node, rename)));
}
