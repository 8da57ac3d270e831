// What a call means: a function, a block, or one of the forms of page syntax.
import type { AnyNode, CallExpression, NewExpression } from 'acorn';
import type { Signature } from '../../../project/scripts/index.ts';
import { PROCEDURE_FLAGS } from '../../../project/scripts/references.ts';
import { calleesIn, callMutation, callOpcode, freshArgumentIds, inputTypes } from '../../functions.ts';
import { SLOT } from '../../inputs.ts';
import { ANY, ARRAY, LETTERS } from '../../kinds.ts';
import { FORMS, MATH_FUNCTIONS, PARAMETER_OPCODES, quote } from '../../syntax.ts';
import { adviceFor, FUNCTION_AS_VALUE, LEFT_OUT } from '../advice.ts';
import { functionAt, isFunctionNode, isGetter, type Argument, type Func } from '../bind/names.ts';
import { CAPITALS, NUMERAL, PIECE, SMALL_LETTERS } from '../infer/traits.ts';
import { block, callTo, halt, make, mathBlock, sequence, type Node, type Slot } from '../ir/index.ts';
import { jsonOf, stringText, wrappedText } from '../literals.ts';
import { changeVariable } from './assignments.ts';
import { blockValue, checkUse, expectArguments, generic, numberSlot, tableBlock } from './blocks.ts';
import { globalFunction, newArray } from './built-ins.ts';
import { beyondCore, refuse, tolerant, warn, type Context, type Use } from './context.ts';
import { bindingOf, refuseName } from './data.ts';
import { asNumber, condition, joined, only, rawCondition, value } from './expressions.ts';
import { instanceOf, invoke } from './functions.ts';
import { methodCall, staticMember, textCall } from './members.ts';
import { instance } from './objects.ts';

function argument(context: Context, node: AnyNode): Argument[] {
  if (isFunctionNode(node)) {
    beyondCore(context);
    return [functionAt(context, 'arrow', node, { isInline: true })];
  }
  const binding =
    bindingOf(context, node.type === 'SpreadElement' ? node.argument : node) ?? staticMember(context, node);
  if (node.type === 'SpreadElement') {
    beyondCore(context);
    return binding?.kind === 'rest' ? binding.values : [{ kind: 'spread', node: value(context, node.argument) }];
  }
  const callable =
    (binding?.kind === 'function' && !isGetter(binding)) || binding?.kind === 'callback'
      ? binding
      : globalFunction(context, node);
  if (callable) beyondCore(context);
  return [callable ?? value(context, node)];
}

export const argumentsIn = (context: Context, node: CallExpression | NewExpression): Argument[] =>
  node.arguments.flatMap((it) => argument(context, it));

/** A custom block's label may ask for a condition or a number. */
function typedArguments(context: Context, args: readonly AnyNode[], proccode: string): Argument[] {
  const types = inputTypes(proccode);
  return args.flatMap((it, at) => {
    if (types[at] === 'b') return [condition(context, it)];
    return types[at] === 'n' ? [numberSlot(context, it)] : argument(context, it);
  });
}

export function unknownBlock(context: Context, node: AnyNode, name: string): never {
  const known = () => [
    ...[...context.names.all()].flatMap(([it, { kind }]) => (kind === 'function' ? it : [])),
    ...(context.procedure.home.globalBlocks?.keys() ?? []),
    ...MATH_FUNCTIONS.keys(),
    ...context.procedure.home.table.all.flatMap((it) => (it.hidden ? [] : (it.name ?? []))),
  ];
  const binding = context.names.get(name);
  if (binding && context.isLibrary)
    refuse(context, node, 'function-as-value', 'A function must stand here. Write an arrow: (item) => ….');
  const advice =
    binding?.kind === 'class'
      ? `Write new ${name}(…).`
      : binding
        ? `For the variable, write ${name} without brackets. ${FUNCTION_AS_VALUE}`
        : (LEFT_OUT.get(name) ??
          (context.program.names.get(context.program.stage)?.own.get(name)?.kind === 'function'
            ? `It is the stage's own. To use it here too, move it to a module in lib/ and import it.`
            : undefined) ??
          context.source.guess(name, known) ??
          `Look it up with gandi blocks, or define it on one of this sprite's pages: function ${name}() { … }.`);
  return refuseName(context, node, name, 'unknown-block', `There is no block ${quote(name)}. ${advice}`);
}

function inputsFor(context: Context, node: AnyNode, args: readonly AnyNode[], proccode: string, form: string): Node[] {
  expectArguments(context, node, args.length, inputTypes(proccode).length, form);
  return typedArguments(context, args, proccode).map((it) =>
    'args' in it ? it : refuse(context, node, 'arguments', 'Give a value for each input.'),
  );
}

/** A call of a custom block that this sprite does not define. */
const callElsewhere = (signature: Signature, inputs: Node[]): Node =>
  make(
    {
      kind: 'block',
      opcode: callOpcode(signature.flags),
      slots: slotsOf(signature),
      fields: {},
      mutation: callMutation(signature),
    },
    inputs,
  );

function globalCall(context: Context, node: CallExpression, name: string, signature: Signature, use: Use): Node {
  const { proccode, argumentNames, flags } = signature;
  checkUse(context, node, flags.isreporter ? 'reporter' : 'stack', use);
  const inputs = inputsFor(context, node, node.arguments, proccode, `${name}(${argumentNames.join(', ')})`);
  return callElsewhere({ ...signature, warp: false }, inputs);
}

/** `call("jump %s", 10)`, with the call's flags in an object at the end. */
function explicitCall(context: Context, node: CallExpression, use: Use): Node {
  const { home } = context.procedure;
  const [first, ...args] = node.arguments;
  const proccode = stringText(first) ?? refuse(context, node, 'arguments', 'Write call("jump %s", 10).');
  const last = args.at(-1)?.type === 'ObjectExpression' ? args.pop() : undefined;
  const given = (last ? jsonOf(last, context.source) : {}) as Record<string, unknown>;
  const flags = Object.fromEntries(
    PROCEDURE_FLAGS.flatMap((flag) => (given[flag] ? [[flag, String(given[flag])]] : [])),
  );
  if (!flags.return && !flags.isreporter) checkUse(context, node, 'stack', use);
  const inputs = inputsFor(context, node, args, proccode, 'one for each %s, %n and %b');
  const [identifier] = calleesIn(home.functions).get(proccode) ?? [];
  const defined = identifier === undefined ? undefined : context.program.names.get(home)!.own.get(identifier);
  if (defined) return Object.assign(callTo(instanceOf(context, node, defined as Func), inputs), { flags });
  const global = flags.isglobal && home.globalBlocks && calleesIn(home.globalBlocks).get(proccode)?.[1];
  // TurboWarp's debugger blocks begin with a zero-width space.
  if (!flags.isglobal && !proccode.startsWith('\u200b')) {
    const message = `The custom block ${quote(proccode)} has no definition here, so this call does nothing. Define it or remove the call.`;
    warn(context, node, 'missing-definition', message);
  }
  const argumentIds = global
    ? global.argumentIds
    : (home.argumentIds?.get(proccode) ?? freshArgumentIds(inputs.length));
  return callElsewhere({ proccode, argumentIds, argumentNames: [], warp: false, flags }, inputs);
}

export const slotsOf = ({ proccode, argumentIds }: Signature): Slot[] =>
  inputTypes(proccode).map((type, at) => {
    const name = argumentIds[at]!;
    if (type === 'b') return { kind: 'boolean', name };
    return { kind: 'literal', name, type: type === 'n' ? SLOT.number : SLOT.text, default: '' };
  });

/** In the library, a key that the record has, or a letter that the text has. */
const surely = (given: Node): Node =>
  given.kind === 'get' ? Object.assign(given, { inRange: true }) : make({ kind: 'only', kinds: LETTERS }, [given]);

const recased = (traits: number) => (args: Node[]) => make({ kind: 'recased', traits: traits | NUMERAL | PIECE }, args);

/** What only the library can call. */
const INTRINSICS = new Map<string, (args: Node[]) => Node>([
  ['surely', ([given]) => surely(given!)],
  ['noArray', ([given]) => only(given!, ANY & ~ARRAY)],
  ['anArray', ([given]) => only(given!, ARRAY)],
  ['isGap', (args) => make({ kind: 'gap' }, args)],
  ['halt', ([message]) => sequence(halt(message!))],
  ['inCapitals', recased(CAPITALS)],
  ['inSmallLetters', recased(SMALL_LETTERS)],
  ['areCapitals', (args) => make({ kind: 'capitals' }, args)],
]);

/** A call by a name that is none of the page's functions. */
function named(context: Context, node: CallExpression, name: string, use: Use): Node {
  const args = node.arguments;
  if (name === 'refuse' && context.isLibrary) return make({ kind: 'refusal', message: stringText(args[0])! });
  if (context.isLibrary && INTRINSICS.has(name)) return INTRINSICS.get(name)!(args.map((it) => value(context, it)));
  if (name === 'block') return generic(context, node);
  if (name === 'call') return explicitCall(context, node, use);
  const info = context.procedure.home.table.byName(name);
  const choice = MATH_FUNCTIONS.get(name);
  if (!info && !choice && !FORMS.has(name) && name !== 'String') {
    const global = !context.isLibrary && context.procedure.home.globalBlocks?.get(name);
    if (global) return globalCall(context, node, name, global, use);
    const made = newArray(context, node) ?? globalFunction(context, node.callee)?.call(argumentsIn(context, node));
    beyondCore(context);
    return made ?? unknownBlock(context, node, name);
  }
  const shape = name === 'loose' || name === 'script' ? 'hat' : name === 'changeVariable' ? 'stack' : 'reporter';
  checkUse(context, node, info?.shape ?? shape, use);
  if (name === 'join' && args.length > 2)
    return joined(
      context,
      node,
      args.map((it) => tolerant(() => blockValue(context, it))),
    );
  if (info) return tableBlock(context, node, info, args);
  if (name === 'param' || name === 'booleanParam')
    return block(PARAMETER_OPCODES[name], [], { VALUE: { value: wrappedText(node, name, context.source)! } });
  if (name === 'changeVariable') {
    expectArguments(context, node, args.length, 2, 'changeVariable(variable, by)');
    return changeVariable(context, args[0]!, () => numberSlot(context, args[1]!));
  }
  if (!choice && name !== 'Number' && name !== 'String' && name !== 'condition')
    refuse(context, node, 'misplaced', `${name}(…) has no meaning here. Write a value, a variable or a reporter.`);
  expectArguments(context, node, args.length, 1, `${name}(x)`);
  if (choice) return mathBlock(choice, numberSlot(context, args[0]!));
  if (name === 'condition') return rawCondition(context, args[0]!);
  return name === 'Number'
    ? asNumber(numberSlot(context, args[0]!))
    : textCall(context, node, value(context, args[0]!));
}

export function call(context: Context, node: CallExpression, use: Use): Node {
  const { callee } = node;
  if (callee.type === 'MemberExpression') return methodCall(context, node, callee, use);
  if (isFunctionNode(callee))
    return invoke(context, node, argument(context, callee)[0] as Func, argumentsIn(context, node), use);
  if (callee.type !== 'Identifier')
    return refuse(context, node, 'unsupported', callee.type === 'Super' ? adviceFor(callee) : FUNCTION_AS_VALUE);
  const found = context.names.callable(callee.name);
  if (!found) return named(context, node, callee.name, use);
  const proccode = found.kind === 'function' ? found.signature?.proccode : undefined;
  return invoke(
    context,
    node,
    found,
    typedArguments({ ...context, hint: undefined }, node.arguments, proccode ?? ''),
    use,
  );
}

export function construct(context: Context, node: NewExpression): Node {
  beyondCore(context);
  const { callee } = node;
  const name = callee.type === 'Identifier' ? callee.name : '';
  const found =
    staticMember(context, callee) ??
    context.names.get(name) ??
    context.program.library.exportsOf('collections').get(name);
  if (found?.kind === 'class') return instance(context, node, found, argumentsIn(context, node));
  const advice = LEFT_OUT.get(name) ?? 'Declare it with class, or use a record, an array, a Map or a Set.';
  const message = `There is no class ${quote(context.source.excerpt(callee))}. ${advice}`;
  return newArray(context, node) ?? refuseName(context, callee, name, 'unknown-name', message);
}
