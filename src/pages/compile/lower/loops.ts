// `while` and a `for` over an outer variable are Scratch's loops, which yield. `for (let …)` and `for … of` do not.
import type { AnyNode, DoWhileStatement, ForInStatement, ForOfStatement, ForStatement, WhileStatement } from 'acorn';
import { namesIn, scanOf, visitSyntax } from '../bind/scan.ts';
import { labelled, make, sequence, type Node } from '../ir/index.ts';
import { booleanOf, literalValue } from '../literals.ts';
import { bindPattern } from './assignments.ts';
import { beyondCore, inner, placed, siteAt, tolerant, type Context, type Jumps } from './context.ts';
import { bindingOf } from './data.ts';
import { condition, expression, value } from './expressions.ts';
import { eachOfView } from './members.ts';
import { eachOf } from './objects.ts';
import { bodyOf, declare, hoist, initialiser } from './statements.ts';

type Loop = WhileStatement | DoWhileStatement | ForStatement | ForOfStatement | ForInStatement;

const HARMLESS_METHODS =
  /^(push|at|includes|indexOf|slice|join|toFixed|padStart|padEnd|charAt|get|set|has|item|add|replace)$/;

/** For `for (let i = 0; i < items.length; i++)` whose body cannot shorten `items`, the two names. */
function rangeOf(context: Context, { init, test, update, body }: ForStatement): [string, string] | undefined {
  const [counter] = init?.type === 'VariableDeclaration' ? init.declarations : [];
  const start = counter?.init && literalValue(counter.init)?.value;
  if (counter?.id.type !== 'Identifier' || !Number.isInteger(start) || (start as number) < 0) return undefined;
  const { name } = counter.id;
  const isCounter = (node: AnyNode) => node.type === 'Identifier' && node.name === name;
  if (update?.type !== 'UpdateExpression' || update.operator !== '++' || !isCounter(update.argument)) return undefined;
  if (test?.type !== 'BinaryExpression' || test.operator !== '<' || !isCounter(test.left)) return undefined;
  const items = /^([\p{ID_Continue}$]+)\.length$/u.exec(context.source.excerpt(test.right))?.[1];
  if (!items || [name, items].some((it) => scanOf(body).assigned.has(it))) return undefined;
  let isSafe = true;
  visitSyntax(body, (node) => {
    if (node.type === 'CallExpression') {
      const { callee } = node;
      const text = context.source.excerpt(callee);
      const isBlock =
        callee.type === 'Identifier' && !context.names.callable(text) && !/wait|^ask|For$|^glide/i.test(text);
      isSafe &&= isBlock || /^Math\./.test(text) || HARMLESS_METHODS.test(text.replace(/.*\./, ''));
    } else if (node.type === 'AssignmentExpression') isSafe &&= !context.source.excerpt(node.left).endsWith('length');
    else if (node.type === 'VariableDeclarator') isSafe &&= !namesIn(node.id).some((it) => it === name || it === items);
    else if (/^(New|ArrowFunction|Function)Expression$/.test(node.type)) isSafe = false;
  });
  return isSafe ? [name, items] : undefined;
}

function forEach(context: Context, node: ForOfStatement | ForInStatement, next: Jumps['leave']): Node {
  const { left, right } = node;
  const turn = (item: Node): Node => {
    const own = inner(context);
    const isNew = left.type === 'VariableDeclaration';
    const pattern = isNew ? left.declarations[0]!.id : left;
    const before = isNew && left.kind !== 'var' ? declare(own, namesIn(pattern), left.kind === 'const') : [];
    const named = placed(
      context,
      pattern,
      tolerant(() => bindPattern(own, pattern, item, isNew)),
    );
    return sequence([...before, named, labelled(next, bodyOf(own, node.body))]);
  };
  if (node.type === 'ForInStatement') {
    const keys = make({ kind: 'keys', site: siteAt(context, right, 'array') }, [value(context, right)]);
    return eachOf(context, node, placed(context, right, keys), turn);
  }
  const view = eachOfView(context, node, right, { kind: 'callback', call: ([item]) => turn(item as Node) });
  if (view) return placed(context, node, view);
  const rest = bindingOf(context, right);
  if (rest?.kind !== 'rest') return eachOf(context, node, value(context, right), turn);
  return sequence(
    rest.values.map((it) => (it.kind === 'spread' ? eachOf(context, node, it.node, turn) : turn(it as Node))),
  );
}

export function loop(outer: Context, node: Loop, names: string[]): Node {
  const jumps = { names, takesBreak: true, leave: { name: 'loop' }, next: { name: 'turn' }, outer: outer.jumps };
  let context: Context = { ...outer, jumps };
  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') {
    beyondCore(context);
    return labelled(jumps.leave, [forEach(context, node, jumps.next)]);
  }
  const { init, update } = node as ForStatement;
  const ownsCounter = init?.type === 'VariableDeclaration';
  const testsLast = node.type === 'DoWhileStatement';
  if (ownsCounter || testsLast) beyondCore(context);
  if (ownsCounter) context = inner(context);
  const before = init ? [...hoist(context, [init]), tolerant(() => initialiser(context, init))] : [];
  const test = node.test && !booleanOf(node.test) ? [condition(context, node.test)] : [];
  const step = update ? [tolerant(() => expression(context, update, 'statement'))] : [];
  const range = ownsCounter && !context.isLibrary ? rangeOf(context, node as ForStatement) : undefined;
  if (range) context = { ...context, within: new Map([...(context.within ?? []), range]) };
  const turn = [labelled(jumps.next, bodyOf(context, node.body))];
  const made = make({ kind: 'loop', isInstant: ownsCounter || context.isLibrary, testsLast }, test, [turn, step]);
  // A comment above the statement goes to its first block.
  if (init && !ownsCounter)
    return labelled(jumps.leave, [placed(context, node, before[0]!), placed(context, { start: init.end }, made)]);
  return labelled(jumps.leave, [...before, placed(context, node, made)]);
}
