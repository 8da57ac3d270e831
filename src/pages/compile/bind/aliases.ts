// Short names for parts of Math: `const { floor, PI } = Math` and `const abs = Math.abs`.
import type { AnyNode, ExpressionStatement, VariableDeclarator } from 'acorn';
import { literal } from '../ir/index.ts';
import { Source } from '../source.ts';
import { keyOf } from './classes.ts';
import { functionAt, Names, type Binding, type FunctionNode } from './names.ts';

const isMath = (node: AnyNode | null | undefined) => node?.type === 'Identifier' && node.name === 'Math';

function partOfMath(name: string | undefined): Binding | undefined {
  const part: unknown = Object.getOwnPropertyDescriptor(Math, name ?? '')?.value;
  if (typeof part === 'number') return { kind: 'constant', node: literal(part) };
  if (typeof part !== 'function') return undefined;
  const inputs = ['', 'x', '...values'][part.length]!;
  const source = new Source(`(${inputs}) => Math.${name}(${inputs});`);
  const node = (source.body[0] as ExpressionStatement).expression as FunctionNode;
  return functionAt({ source, names: new Names(), isLibrary: true }, name!, node, { isInline: true });
}

/** What a constant's names stand for, if all of them are parts of Math. */
export function aliasesIn({ id, init }: VariableDeclarator): [string, Binding][] | undefined {
  let pairs: [target: AnyNode, name?: string][] = [];
  if (id.type === 'ObjectPattern' && isMath(init))
    pairs = id.properties.map((it) => (it.type === 'Property' ? [it.value, keyOf(it.key, it.computed)] : [it]));
  else if (init?.type === 'MemberExpression' && isMath(init.object))
    pairs = [[id, keyOf(init.property, init.computed)]];
  const aliases = pairs.flatMap(([target, name]): [string, Binding][] => {
    const part = partOfMath(name);
    return part && target.type === 'Identifier' ? [[target.name, part]] : [];
  });
  return aliases.length && aliases.length === pairs.length ? aliases : undefined;
}
