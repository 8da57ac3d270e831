// Wrong calls of the kit that JavaScript would let pass: an argument too few or too many, or a misspelt option.
import type { AnyNode, CallExpression } from 'acorn';
import { isKit } from '../../../base/kit.ts';
import { isFunctionNode, type Func } from './names.ts';
import { namesIn, parameterName, visitSyntax } from './scan.ts';
import type { File } from './top-level.ts';

function keysOf(node: AnyNode | undefined): string[] {
  if (node?.type === 'AssignmentPattern') return keysOf(node.left);
  if (node?.type !== 'ObjectPattern' && node?.type !== 'ObjectExpression') return [];
  return node.properties.flatMap((it) => {
    if (it.type !== 'Property' || it.computed) return [];
    return it.key.type === 'Identifier' ? it.key.name : it.key.type === 'Literal' ? String(it.key.value) : [];
  });
}

function faultOf({ arguments: given }: CallExpression, { name, node: { params } }: Func): string | undefined {
  if (given.some(({ type }) => type === 'SpreadElement')) return undefined;
  const form = `${name}(${params.map((it) => parameterName(it) ?? `{ ${keysOf(it).join(', ')} }`).join(', ')})`;
  const needed = params.filter(({ type }) => type !== 'AssignmentPattern').length;
  if (given.length < needed) return `${name} needs more arguments. Write ${form}.`;
  if (given.length > params.length) return `${name} has too many arguments. Write ${form}.`;
  for (const [at, argument] of given.entries()) {
    const [options, keys] = [keysOf(params[at]), keysOf(argument)];
    const unknown = options.length ? keys.find((key) => !options.includes(key)) : undefined;
    if (unknown) return `${name} has no option ${unknown}. Write ${form}.`;
    if (options.length && /Literal$/.test(argument.type)) return `Options go in a record. Write ${form}.`;
    const parameter = params[at]!;
    if (keys.length && parameter.type === 'AssignmentPattern' && parameter.right.type === 'Literal')
      return `${name} takes no options. Write ${form}.`;
  }
  return undefined;
}

/** The names that may stand for something else than an import. */
function declaredIn(statement: AnyNode): Set<string> {
  const patterns: AnyNode[] = [];
  visitSyntax(statement, (node) => {
    if ('id' in node && node.id) patterns.push(node.id);
    if ('params' in node) patterns.push(...node.params);
  });
  return new Set(patterns.flatMap(namesIn));
}

/** `isReset` says whether a module's file has state that the green flag resets. */
export function checkKitCalls({ source, names }: File, isReset: (file: string) => boolean): void {
  for (const statement of source.body) {
    const declared = declaredIn(statement);
    const bindingOf = (node: AnyNode): ReturnType<File['names']['get']> => {
      if (node.type === 'Identifier') return declared.has(node.name) ? undefined : names.own.get(node.name);
      if (node.type !== 'MemberExpression' || node.property.type !== 'Identifier') return undefined;
      const holder = bindingOf(node.object);
      return holder?.kind === 'module' ? holder.exports.get(node.property.name) : undefined;
    };
    const atTop = new Set<AnyNode>();
    visitSyntax(
      statement,
      (node) => !!atTop.add(node) && !isFunctionNode(node) && !/^(Function|Class)/.test(node.type),
    );
    visitSyntax(statement, (node) => {
      const func = node.type === 'CallExpression' ? bindingOf(node.callee) : undefined;
      if (func?.kind !== 'function' || !isKit(func.source.file)) return;
      const fault =
        atTop.has(node) && isReset(func.source.file!)
          ? `The green flag resets the kit, and does not run this line again. Call ${func.name} inside onFlag.`
          : faultOf(node as CallExpression, func);
      if (fault) source.report('error', node, 'arguments', fault);
    });
  }
}
