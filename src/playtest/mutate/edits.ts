// Mutants of code beyond the plain core. Its blocks are the compiler's, so these change the text.
import type { AnyNode } from 'acorn';
import { visitSyntax } from '../../pages/compile/bind/scan.ts';
import { isFunctionNode } from '../../pages/compile/bind/names.ts';
import type { Source } from '../../pages/compile/source.ts';

export interface Edit {
  start: number;
  end: number;
  text: string;
  /** In words that follow the line. */
  change: string;
  /** A run that never reaches this statement plays as before. Absent outside functions. */
  statement?: AnyNode;
}

/** Each operator, and the one that it is mistaken for. */
const LOOKALIKES = new Map(
  [
    ...[
      ['+', '-'],
      ['*', '/'],
      ['<', '>'],
      ['<=', '>='],
      ['&&', '||'],
      ['+=', '-='],
      ['*=', '/='],
      ['++', '--'],
    ],
    ...[
      ['==', '!='],
      ['===', '!=='],
    ],
  ].flatMap(([one, other]) => [[one!, other!] as const, [other!, one!] as const]),
);

/** A longer array is a map or a table, and its items would crowd out all other mutants. */
const LONGEST_ARRAY = 4;

const isLeftOut = (node: AnyNode) =>
  node.type === 'ExpressionStatement'
    ? node.directive === undefined
    : /^(Break|Continue)Statement$/.test(node.type) || (node.type === 'ReturnStatement' && !node.argument);

function operatorEdit(node: AnyNode, { text }: Source): Omit<Edit, 'statement'> | undefined {
  const other = 'operator' in node && node.type !== 'UnaryExpression' ? LOOKALIKES.get(node.operator) : undefined;
  if (!other || !('operator' in node)) return undefined;
  const start = text.indexOf(
    node.operator,
    'left' in node ? node.left.end : node.prefix ? node.start : node.argument.end,
  );
  return { start, end: start + node.operator.length, text: other, change: `${node.operator} became ${other}` };
}

function literalEdit(node: AnyNode, holder: AnyNode | undefined): Omit<Edit, 'statement'> | undefined {
  if (node.type !== 'Literal' || (holder?.type === 'Property' && holder.key === node)) return undefined;
  const { value, start, end } = node;
  if (typeof value !== 'number' && (typeof value !== 'boolean' || holder?.type === 'WhileStatement')) return undefined;
  const counts =
    value === 0 ||
    /^(MemberExpression|SwitchCase)$/.test(holder?.type ?? '') ||
    /^[=!]=/.test(holder && 'operator' in holder ? holder.operator : '');
  const text = String(typeof value === 'boolean' ? !value : counts ? value + 1 : 2 * value);
  return { start, end, text, change: `${value} became ${text}` };
}

/** Every small mistake in one statement at the top of a page or a module. */
export function editsIn(top: AnyNode, source: Source): Edit[] {
  const edits: Edit[] = [];
  const visit = (node: AnyNode, holder: AnyNode | undefined, outer: AnyNode | undefined, isInFunction: boolean) => {
    if (node.type === 'ArrayExpression' && node.elements.length > LONGEST_ARRAY) return;
    const isStatement = /Statement$|^VariableDeclaration$/.test(node.type) && node.type !== 'BlockStatement';
    const statement = isStatement && isInFunction ? node : outer;
    const add = (edit: Omit<Edit, 'statement'> | undefined) => edit && edits.push({ ...edit, statement });
    const { start, end } = node;
    if (isInFunction && isLeftOut(node)) add({ start, end, text: ';', change: 'the statement was left out' });
    if ('test' in node && node.test && node.type !== 'SwitchCase' && node.test.type !== 'Literal') {
      const { start, end } = node.test;
      add({ start, end, text: `!(${source.text.slice(start, end)})`, change: 'the condition was negated' });
    }
    add(operatorEdit(node, source));
    add(literalEdit(node, holder));
    const opens = isFunctionNode(node) || node.type === 'FunctionDeclaration';
    visitSyntax(node, (inner) => inner === node || (visit(inner, node, statement, isInFunction || opens), false));
  };
  visit(top, undefined, undefined, false);
  return edits.sort((a, b) => a.start - b.start);
}
