// Names that stand for data: reading them, assigning them, and choosing them in a dropdown.
import type { AnyNode, Identifier } from 'acorn';
import { remembered } from '../../../base/lazy.ts';
import type { Target } from '../../../project/model.ts';
import type { DataKind, Field } from '../../../project/scripts/index.ts';
import { shortHash } from '../../../project/scripts/match.ts';
import { quote } from '../../syntax.ts';
import { FUNCTION_AS_VALUE, LEFT_OUT } from '../advice.ts';
import type { Binding } from '../bind/names.ts';
import { literal, make, read, set, type List, type Node, type Variable } from '../ir/index.ts';
import { wrappedText } from '../literals.ts';
import { Refusal } from '../source.ts';
import { beyondCore, holding, refuse, warn, type Context } from './context.ts';

type VariableBinding = Extract<Binding, { kind: 'variable' }>;

const privateOwners = remembered(
  (sprites: readonly Target[]) =>
    new Map(
      sprites
        .toReversed()
        .flatMap((sprite) => Object.values(sprite.variables).map(([name]) => [name, sprite.name] as const)),
    ),
);

export function refuseName(context: Context, node: AnyNode, name: string, rule: string, message: string): never {
  if (context.program.unparsedNames.has(name) || context.names.get(name)?.kind === 'broken') throw new Refusal();
  return refuse(context, node, rule, message);
}

export function unknownData(
  context: Context,
  node: Identifier,
  kind: DataKind = 'variable',
  member = 'x position',
): never {
  const { name } = node;
  const { table, sprites, target } = context.procedure.home;
  const owner = privateOwners(sprites).get(name);
  const known = () => [...context.names.all()].flatMap(([it, binding]) => (binding.kind === 'function' ? [] : it));
  const guess = context.source.guess(name, known);
  const advice =
    LEFT_OUT.get(name) ??
    (/^[xy]$/.test(name) && !target.isStage
      ? `For the sprite's place, use ${name}Position(), set${name.toUpperCase()} and change${name.toUpperCase()}. To declare a variable, write let ${name} = 0;.`
      : undefined) ??
    (sprites.some((sprite) => sprite.name === name)
      ? `Write the sprite's name in quotes, or read from it with propertyOf(${quote(member)}, ${quote(name)}).`
      : owner !== undefined && owner !== target.name
        ? `It is private to ${owner}: declare it on the stage's page, or read propertyOf(${quote(name)}, ${quote(owner)}).`
        : `${table.byName(name) ? `For the block, write ${name}(). ` : guess ? `${guess} ` : ''}To declare it, write let ${name} = ${kind === 'list' ? '[]' : 0}; at the top of ${target.isStage ? 'the page' : 'stage/main.js for all sprites, or of this page for this sprite alone'}.`);
  return refuseName(context, node, name, `unknown-${kind}`, `There is no ${kind} ${quote(name)}. ${advice}`);
}

export function bindingOf({ names }: Context, node: AnyNode): Binding | undefined {
  // In a static method, `this` is the class.
  if (node.type === 'ThisExpression' && names.get('this')?.kind === 'class') return names.get('this');
  return node.type === 'Identifier' ? names.get(node.name) : undefined;
}

export function constantOf(context: Context, node: AnyNode): Node | undefined {
  const binding = bindingOf(context, node);
  if (binding?.kind !== 'constant') return undefined;
  beyondCore(context);
  return binding.node;
}

export function isDeclaredList(context: Context, node: AnyNode): boolean {
  const binding = bindingOf(context, node);
  return binding?.kind === 'variable' && binding.variable.data?.kind === 'list';
}

/** The name in `missing("name")`. */
export function missingName(context: Context, node: AnyNode, what: string): string | undefined {
  const name = wrappedText(node, 'missing', context.source);
  if (name === undefined) return undefined;
  const message = `The ${what} ${quote(name)} is marked as missing. Put a ${what} that exists in place of missing(…).`;
  warn(context, node, 'missing-name', message);
  return name;
}

function reach(context: Context, node: { start: number }, { variable }: VariableBinding): Variable {
  const own = context.captured?.get(variable) ?? variable;
  const { procedure } = context;
  if (own.owner ? own.owner !== procedure : own.home !== procedure.home && !own.home.target.isStage) {
    const message = own.owner
      ? `${own.name} belongs to the function around this one, which may have ended by now. Keep it in a field of the record.`
      : `${own.name} is private to ${own.home.target.name}, and ${procedure.home.target.name} runs this code too. Declare it on the stage's page.`;
    refuse(context, node, 'out-of-reach', message);
  }
  if (own.role !== 'parameter' && !own.data) beyondCore(context);
  return own;
}

export function dataField(context: Context, node: AnyNode, kind: DataKind): Field | Variable | List {
  const binding = bindingOf(context, node);
  if (binding?.kind === 'list' && kind === 'list') return binding.list;
  const variable = binding?.kind === 'variable' && binding.variable.role === 'named' ? binding.variable : undefined;
  if (variable && (variable.data?.kind ?? kind) === kind) return reach(context, node, binding as VariableBinding);
  const missing = missingName(context, node, kind);
  if (missing !== undefined) return { value: missing, id: `missing-${shortHash(kind + missing)}` };
  if (node.type === 'Identifier' && (!binding || binding.kind === 'broken')) return unknownData(context, node, kind);
  const is = variable ? `is a ${variable.data!.kind}` : `is no ${kind} that is declared with let at the top of a page`;
  const message = `${context.source.excerpt(node)} ${is}. ${variable || node.type === 'Literal' ? `Write the name of a ${kind} here, without quotes.` : `Copy the value into such a ${kind}, and write its name here.`}`;
  return refuse(context, node, `not-a-${kind}`, message);
}

export function readBinding(context: Context, node: AnyNode, binding: Binding): Node {
  const name = context.source.excerpt(node);
  switch (binding.kind) {
    case 'variable': {
      const value = read(reach(context, node, binding));
      return binding.isBoxed ? make({ kind: 'get', name: 'value' }, [value]) : value;
    }
    case 'constant':
      beyondCore(context);
      return { ...binding.node };
    case 'broken':
      throw new Refusal();
    case 'function':
    case 'callback':
      if (context.isLibrary) refuse(context, node, 'function-as-value', 'Give a value here, and not a function.');
      return refuse(context, node, 'function-as-value', `To call it, write ${name}(…). ${FUNCTION_AS_VALUE}`);
    case 'class':
      return refuse(context, node, 'unsupported', `A class is no value. Write new ${name}(…).`);
    default:
      return refuse(context, node, 'unsupported', `${name} is no value. Write ${name}.name for one of its parts.`);
  }
}

export function readName(context: Context, node: Identifier): Node {
  const binding = context.names.get(node.name);
  if (binding) return readBinding(context, node, binding);
  if (node.name !== 'undefined') return unknownData(context, node);
  beyondCore(context);
  return literal(undefined);
}

/** `declares` is for the one assignment that a `const` has. The result's value is what was assigned. */
export function assignBinding(context: Context, node: AnyNode, binding: Binding, value: Node, declares = false): Node {
  if (binding.kind === 'broken') throw new Refusal();
  if (binding.kind !== 'variable' || (binding.isConst && !declares)) {
    const name = context.source.excerpt(node);
    const is = binding.kind === 'variable' || binding.kind === 'constant' ? 'constant' : binding.kind;
    return refuse(
      context,
      node,
      'assigns-const',
      `${name} is a ${is}, so it cannot change. Declare a variable with let.`,
    );
  }
  const variable = reach(context, node, binding);
  if (declares && binding.isConst && value.kind === 'new') binding.made = value;
  if (variable !== binding.variable && !binding.isBoxed) {
    const message = `This function changes ${variable.name} and is handed to one that calls itself. Give it a name first: const visit = (…) => { … };`;
    refuse(context, node, 'unsupported', message);
  }
  if (!binding.isBoxed) return set(variable, value);
  return holding(context, value, (held) => make({ kind: 'put', name: 'value' }, [read(variable), held()]));
}
