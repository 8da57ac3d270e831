// Goes through flat nodes.
import { withParts } from './build.ts';
import type { Node, NodeOf, Variable } from './nodes.ts';

export function walk(nodes: readonly Node[], visit: (node: Node) => void): void {
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at]!;
    visit(node);
    const { args, bodies } = node;
    if (args.length) walk(args, visit);
    for (let side = 0; side < bodies.length; side++) walk(bodies[side]!, visit);
  }
}

/** Leaves out expressions, which are most of the nodes. */
export function eachStatement(nodes: readonly Node[], visit: (node: Node) => void): void {
  for (const node of nodes) {
    visit(node);
    for (const body of node.bodies) eachStatement(body, visit);
  }
}

export const hasStatement = (nodes: readonly Node[], test: (node: Node) => boolean): boolean =>
  nodes.some((node) => test(node) || node.bodies.some((body) => hasStatement(body, test)));

export function holds(nodes: readonly Node[], test: (node: Node) => boolean): boolean {
  for (const node of nodes) {
    if (test(node) || holds(node.args, test)) return true;
    for (const body of node.bodies) if (holds(body, test)) return true;
  }
  return false;
}

/** Puts each part of an expression through `change`, innermost first. */
export function mapExpression(node: Node, change: (node: Node) => Node): Node {
  const args = mapEach(node.args, change);
  return change(args === node.args ? node : withParts(node, args));
}

/** It is the same array if nothing changes. */
function mapEach(nodes: Node[], change: (node: Node) => Node): Node[] {
  let mapped = nodes;
  for (let at = 0; at < nodes.length; at++) {
    const changed = mapExpression(nodes[at]!, change);
    if (changed !== nodes[at]) (mapped = mapped === nodes ? nodes.slice() : mapped)[at] = changed;
  }
  return mapped;
}

/** Puts each statement through `change`, after the statements inside it. */
export function mapStatements(nodes: readonly Node[], change: (node: Node) => Node | Node[]): Node[] {
  const changed: Node[] = [];
  for (const node of nodes) {
    if (node.bodies.length) node.bodies = node.bodies.map((body) => mapStatements(body, change));
    const made = change(node);
    if (made === node) changed.push(node);
    else for (const one of Array.isArray(made) ? made : [made]) changed.push(((one.at ??= node.at), one));
  }
  return changed;
}

/** Puts each expression of a flat statement through `change`. Statements are changed in place, and expressions never. */
export function mapArguments(node: Node, change: (node: Node) => Node): Node {
  node.args = mapEach(node.args, change);
  return node;
}

/** The variable that a flat statement assigns. */
export function assignedBy(node: Node): Variable | undefined {
  if (node.kind === 'set') return node.variable;
  if (node.kind === 'block') return node.opcode === 'control_for_each' ? variableIn(node) : undefined;
  return node.kind === 'call' || node.kind === 'new' ? node.target : undefined;
}

/** The variable in a block's dropdown. */
export function variableIn({ fields: { VARIABLE } }: NodeOf<'block'>): Variable | undefined {
  return VARIABLE && 'role' in VARIABLE ? VARIABLE : undefined;
}

/** It gives the same value whenever it is worked out. */
export const isStable = (node: Node): boolean =>
  node.kind === 'literal' ||
  (node.kind === 'fixed' && !node.args.length) ||
  (node.kind === 'read' && !!node.variable.isConstant);
