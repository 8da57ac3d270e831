// Facts about a stretch of syntax that lowering needs before it gets there. They go by name, so they may say too much.
import type { AnyNode, Pattern, VariableDeclarator } from 'acorn';
import { remembered } from '../../../base/lazy.ts';
import { isFunctionNode } from './names.ts';

/** Visits each node, but not what is inside one for which `visit` gives false. A sum may be deeper than the stack. */
export function visitSyntax(root: AnyNode, visit: (node: AnyNode) => boolean | void): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) === false || node.type === 'Identifier' || node.type === 'Literal') continue;
    for (const key in node) {
      const part = node[key as keyof AnyNode] as unknown;
      if (Array.isArray(part)) {
        for (let at = part.length - 1; at >= 0; at--) if (part[at]) pending.push(part[at] as AnyNode);
      } else if ((part as AnyNode | null)?.type) pending.push(part as AnyNode);
    }
  }
}

/** What a pattern assigns to: names, and in an assignment also members. */
export function targetsOf(pattern: Pattern | AnyNode | null): AnyNode[] {
  switch (pattern?.type) {
    case undefined:
      return [];
    case 'ArrayPattern':
      return pattern.elements.flatMap(targetsOf);
    case 'ObjectPattern':
      return pattern.properties.flatMap((it) => targetsOf(it.type === 'Property' ? it.value : it));
    case 'AssignmentPattern':
      return targetsOf(pattern.left);
    case 'RestElement':
      return targetsOf(pattern.argument);
    default:
      return [pattern!];
  }
}

export const namesIn = (pattern: Pattern | AnyNode): string[] =>
  targetsOf(pattern).flatMap((target) => (target.type === 'Identifier' ? target.name : []));

export const mentionsIn = remembered((root: AnyNode): ReadonlySet<string> => {
  const names = new Set<string>();
  visitSyntax(root, (node) => {
    if (node.type === 'Identifier') names.add(node.name);
    else if (node.type === 'ThisExpression') names.add('this');
  });
  return names;
});

export interface Scan {
  /** Assigned somewhere after their declaration. */
  assigned: Set<string>;
  called: Set<string>;
  /** Mentioned in an inner function that has a name, and so becomes a custom block of its own. */
  captured: Set<string>;
}

export const scanOf = remembered((root: AnyNode): Scan => {
  const scan: Scan = { assigned: new Set(), called: new Set(), captured: new Set() };
  const note = (into: Set<string>, names: Iterable<string>) => {
    for (const name of names) into.add(name);
  };
  visitSyntax(root, (node) => {
    if (node.type === 'AssignmentExpression' || node.type === 'ForOfStatement' || node.type === 'ForInStatement')
      note(scan.assigned, namesIn(node.left));
    else if (node.type === 'VariableDeclaration' && node.kind === 'var')
      note(
        scan.assigned,
        node.declarations.flatMap(({ id, init }) => (isFunctionNode(init) ? [] : namesIn(id))),
      );
    else if (node.type === 'UpdateExpression') note(scan.assigned, namesIn(node.argument));
    else if (node.type === 'CallExpression' && node.callee.type === 'Identifier') scan.called.add(node.callee.name);
    else if (
      node.type === 'FunctionDeclaration'
        ? node !== root
        : node.type === 'VariableDeclarator' && isFunctionNode(node.init)
    )
      note(scan.captured, mentionsIn(node));
  });
  return scan;
});

/** What a function's own return statements give. */
export const returnedBy = remembered((body: AnyNode): AnyNode[] => {
  if (body.type !== 'BlockStatement') return [body];
  const values: AnyNode[] = [];
  visitSyntax(body, (node) => {
    if (node.type === 'ReturnStatement' && node.argument) values.push(node.argument);
    return /Statement$|^SwitchCase$/.test(node.type) && node.type !== 'ExpressionStatement';
  });
  return values;
});

export function parameterName(node: AnyNode): string | undefined {
  if (node.type === 'AssignmentPattern') return parameterName(node.left);
  return node.type === 'RestElement'
    ? parameterName(node.argument)
    : node.type === 'Identifier'
      ? node.name
      : undefined;
}

export function varsIn(body: AnyNode): VariableDeclarator[] {
  const found: VariableDeclarator[] = [];
  visitSyntax(body, (node) => {
    if (node.type === 'VariableDeclaration' && node.kind === 'var') found.push(...node.declarations);
    return /Statement$|^SwitchCase$/.test(node.type) && node.type !== 'ExpressionStatement';
  });
  return found;
}

/** Whether it holds a call or an assignment. */
export function acts(root: AnyNode): boolean {
  let found = false;
  visitSyntax(root, ({ type }) => void (found ||= /^(Call|New|Assignment)Expression$/.test(type)));
  return found;
}

/** Whether it calls one of these functions by name. */
export function callsAny(root: AnyNode, isFunction: (name: string) => unknown): boolean {
  let found = false;
  visitSyntax(root, (node) => {
    found ||= node.type === 'CallExpression' && node.callee.type === 'Identifier' && !!isFunction(node.callee.name);
  });
  return found;
}
