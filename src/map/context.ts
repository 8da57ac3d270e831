// What stands around a line: its script, and the tests that lead to it.
import type { AnyNode } from 'acorn';
import { calleeName } from '../pages/compile/literals.ts';
import { declaredBy, isFunction, keyOf, type Syntax } from './syntax.ts';

export interface Guard {
  line: number;
  /** `if`, `unless`, `while`, `case` or `after`. */
  word: string;
  text: string;
  test: AnyNode;
}

export interface Context {
  file: string;
  line: number;
  /** The text of that line. */
  source: string;
  /** Such as `onMessage("hit")` or `fall()`. */
  script?: string;
  scriptLine: number;
  /** From the outside in. */
  guards: Guard[];
}

/** The wait or the loop that has to end before a statement is reached. */
function awaited(before: AnyNode[]): AnyNode | undefined {
  for (const node of before.toReversed()) {
    if (node.type === 'WhileStatement') return node;
    if (node.type === 'ExpressionStatement' && calleeName(node.expression) === 'waitUntil') return node.expression;
  }
  return undefined;
}

export function contextOf(syntax: Syntax, node: AnyNode): Context {
  const { file, source } = syntax.pageOf(node);
  const around = syntax.around(node);
  const text = ({ start, end }: AnyNode) => source.text.slice(start, end).replace(/\s*\n\s*/g, ' ');
  const guard = (word: string, test: AnyNode, shown = text(test)) => [
    { line: source.lineOf(test.start), word, test, text: shown },
  ];
  const guards = around.slice(1).flatMap((outer, at): Guard[] => {
    const inner = around[at]!;
    if ('test' in outer && outer.test && outer.test !== inner) {
      if (outer.type === 'SwitchCase') return guard('case', outer.test);
      if ('alternate' in outer) return guard(outer.alternate === inner ? 'unless' : 'if', outer.test);
      return outer.type === 'WhileStatement' && outer.test.type !== 'Literal' ? guard('while', outer.test) : [];
    }
    const wait = outer.type === 'BlockStatement' && awaited(outer.body.filter(({ end }) => end <= inner.start));
    if (!wait) return [];
    return wait.type === 'WhileStatement'
      ? guard('after', wait.test, `while (${text(wait.test)})`)
      : guard('after', wait);
  });
  const top = around.at(-1)!;
  const method = around.find(({ type }) => type === 'MethodDefinition');
  const hat = top.type === 'ExpressionStatement' && top.expression.type === 'CallExpression' && top.expression;
  const [named] = declaredBy(top);
  const options = hat ? hat.arguments.slice(0, -1).map(text).join(', ') : '';
  const script = hat
    ? calleeName(hat) === 'loose'
      ? 'loose blocks, which never run'
      : `${text(hat.callee)}${options && `(${options})`}`
    : named && `${named.name}${method ? `.${keyOf(method)}` : ''}${around.some(isFunction) ? '()' : ''}`;
  return {
    file,
    line: source.lineOf(node.start),
    source: source.text.slice(source.lineStart(node.start)).split('\n', 1)[0]!.trim(),
    script,
    scriptLine: source.lineOf((method ?? top).start),
    guards: guards.reverse(),
  };
}
