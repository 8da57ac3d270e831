// Functions. Most become a custom block in each sprite that uses them. One that is handed a function is written out
// at the call, since Scratch cannot pass a block.
import type { AnyNode } from 'acorn';
import { remembered } from '../../../base/lazy.ts';
import { inputTypes, PLAIN_RETURN } from '../../functions.ts';
import { ANY, BOOLEAN, UNDEFINED } from '../../kinds.ts';
import { FORMS, MATH_FUNCTIONS } from '../../syntax.ts';
import { FUNCTION_AS_VALUE, NO_ASYNC, NO_GENERATORS } from '../advice.ts';
import type { LibraryFile } from '../bind/library.ts';
import {
  functionAt,
  isFunctionNode,
  Names,
  type Argument,
  type Binding,
  type Callback,
  type Func,
  type FunctionNode,
} from '../bind/names.ts';
import { mentionsIn, namesIn, parameterName, returnedBy, scanOf } from '../bind/scan.ts';
import type { Node, Procedure, Variable } from '../ir/index.ts';
import {
  callTo,
  hasReturnBlocks,
  isLiteral,
  labelled,
  literal,
  local,
  make,
  procedure,
  read,
  sequence,
} from '../ir/index.ts';
import { directivesIn, literalValue } from '../literals.ts';
import { bindPattern } from './assignments.ts';
import { checkUse, expectArguments } from './blocks.ts';
import {
  beyondCore,
  holding,
  originOf,
  placed,
  refuse,
  temporary,
  tolerant,
  type Context,
  type Use,
} from './context.ts';
import { readBinding } from './data.ts';
import { expression, only, unless, value } from './expressions.ts';
import { arrayOf } from './objects.ts';
import { declare, endsAbruptly, hoistVars, returning, statements } from './statements.ts';

/** A function that hands itself a new function at each call would have no end of them. */
const MOST_VERSIONS = 64;

const isCallable = (argument: Argument): argument is Func | Callback =>
  argument.kind === 'function' || argument.kind === 'callback';

/** A body that only calls a block, or a function that gives nothing, is no reason to count as giving a value. */
export function givesValue(func: Func, { table }: Procedure['home'], asked: Func[] = []): boolean {
  if (asked.includes(func)) return false;
  return returnedBy(func.node.body).some((given) => {
    if (given.type !== 'CallExpression' || given.callee.type !== 'Identifier') return true;
    const other = func.names.callable(given.callee.name);
    if (other) return other.kind === 'callback' || givesValue(other, { table } as Procedure['home'], [...asked, func]);
    return !/^(stack|cap)$/.test(table.byName(given.callee.name)?.shape ?? '');
  });
}

const defaultFunction = (parameter: AnyNode) =>
  parameter.type === 'AssignmentPattern' && isFunctionNode(parameter.right) ? parameter.right : undefined;

const hasDefaultFunction = ({ params }: FunctionNode) => params.some(defaultFunction);

/** Whether it can be lowered only together with the function that it is handed. */
export function takesFunction({ node, names }: Func, { table }: Procedure['home']): boolean {
  const parameters = node.params.flatMap(namesIn);
  const isKnown = (name: string) =>
    names.callable(name) ?? table.byName(name) ?? (MATH_FUNCTIONS.has(name) || FORMS.has(name));
  return hasDefaultFunction(node) || parameters.some((name) => scanOf(node).called.has(name) && !isKnown(name));
}

function capturesOf(func: Func, handed: Func[] = []): Variable[] {
  const [found, seen] = [new Set<Variable>(), new Set<Binding>()];
  const search = (one: Func) => {
    for (const name of mentionsIn(one.node)) {
      for (const binding of [one.names.get(name), one.names.callable(name)]) {
        if (!binding || seen.has(binding) || (name === 'this' && one.isMethod)) continue;
        seen.add(binding);
        if (binding.kind === 'variable' && binding.variable.owner) found.add(binding.variable);
        else if (binding.kind === 'function' && binding.outer) search(binding);
      }
    }
  };
  for (const one of [func, ...handed]) if (one.outer && !one.isMethod) search(one);
  return [...found];
}

/** Gives a parameter its value. Unless it changes later, it needs no variable of its own. */
function bindParameter(context: Context, parameter: AnyNode, given: Node, before: Node[]): void {
  const { assigned } = scanOf(context.outer!);
  if (parameter.type === 'Identifier' && !assigned.has(parameter.name)) {
    if (given.kind === 'literal') return void context.names.own.set(parameter.name, { kind: 'constant', node: given });
    if (given.kind === 'read')
      return void context.names.own.set(parameter.name, { kind: 'variable', variable: given.variable });
  }
  beyondCore(context);
  before.push(...declare(context, namesIn(parameter), false));
  before.push(
    placed(
      context,
      parameter,
      tolerant(() => bindPattern(context, parameter, given, true)),
    ),
  );
}

function checkKind(context: Context, { node }: Func): void {
  if (node.async || node.generator) refuse(context, node, 'unsupported', node.async ? NO_ASYNC : NO_GENERATORS);
}

function fieldsOf(context: Context, func: Func): Node[] {
  const self = () => readBinding(context, func.node, context.names.get('this')!);
  return (func.fields ?? []).map(([name, given]) =>
    placed(
      context,
      given,
      make({ kind: 'put', name }, [
        self(),
        value(
          {
            ...context,
            hint: func.isLibrary
              ? `${context.hint ?? func.name.slice('set up '.length)} ${name.replace('#', '')}`
              : name,
          },
          given,
        ),
      ]),
    ),
  );
}

function lowerBody(context: Context, func: Func): Node[] {
  const { body } = func.node;
  if (body.type !== 'BlockStatement') return [tolerant(() => returning(context, body, body))];
  const lowered = [...hoistVars(context, body), ...statements(context, body.body.slice(directivesIn(body).length))];
  const { result } = context.returns;
  const mayEnd = result && !endsAbruptly(body) && !directivesIn(body).includes(PLAIN_RETURN);
  if (mayEnd) beyondCore(context);
  return mayEnd ? [...lowered, returning(context, body)] : lowered;
}

/** The function as a custom block of the sprite whose code is in hand. Its body is lowered later, in turn. */
export function instanceOf(caller: Context, syntax: AnyNode | undefined, func: Func): Procedure {
  const { program } = caller;
  const { home } = caller.procedure;
  const instances = func.instances.get(home) ?? func.instances.set(home, new Map()).get(home)!;
  const call = program.copied.has(func.node) ? syntax : undefined;
  const known = caller.copies?.get(func.node) ?? instances.get(call);
  if (known) return known;
  const origin = func.isLibrary ? originOf(caller, syntax!) : undefined;
  const made = procedure('function', func.name, home, origin ?? { source: func.source, start: func.node.start });
  instances.set(call, made);
  made.syntax = func.isLibrary ? undefined : func.node;
  made.signature = func.home === home && instances.size === 1 ? func.signature : undefined;
  made.isPlain = !!made.signature;
  made.warp = !!func.signature?.warp || !!func.isLibrary;
  const isAsTyped = func.node.body.type === 'BlockStatement' && directivesIn(func.node.body).includes(PLAIN_RETURN);
  if (!func.fields && (isAsTyped || givesValue(func, home))) made.result = local(made, `${func.name} result`, 'local');
  made.isInstant = !!(made.result ?? func.fields) && !isAsTyped;
  if (made.result && !hasReturnBlocks(home.editor)) made.isPlain = false;

  const parameter = (name: string) => {
    made.parameters.push({ ...local(made, name, 'parameter'), isConstant: true });
    return made.parameters.at(-1)!;
  };
  const self = func.isMethod ? parameter('this') : undefined;
  const own = func.node.params.map((it, at) => parameter(parameterName(it) ?? `input ${at + 1}`));
  inputTypes(func.signature?.proccode ?? '').forEach((type, at) => type === 'b' && (own[at]!.type.kinds |= BOOLEAN));
  const captured = new Map((func.captures ??= capturesOf(func)).map((it) => [it, parameter(it.name)]));
  const context: Context = {
    program,
    procedure: made,
    names: new Names(func.names),
    source: func.source,
    isLibrary: func.isLibrary,
    outer: func.outer ?? func.node,
    origin,
    returns: { label: made.end, result: made.result, hint: func.name.replace(/^(make|create|new|spawn)(?=[A-Z])/, '') },
    captured,
    copies: call && new Map([...(caller.copies ?? []), [func.node, made]]),
    inlined: [],
  };
  program.add(made, () => {
    if (made.isPlain && program.memo.recalls(made)) return;
    checkKind(context, func);
    if (self) context.names.own.set('this', { kind: 'variable', variable: self });
    made.body.push(...fieldsOf(context, func));
    func.node.params.forEach((it, at) =>
      bindParameter(context, it.type === 'RestElement' ? it.argument : it, read(own[at]!), made.body),
    );
    made.body.push(...lowerBody(context, func));
  });
  return made;
}

/** `f(...values)` for a function with a fixed number of parameters reads that many items. */
function withoutSpread(
  context: Context,
  syntax: AnyNode,
  args: Argument[],
  count: number,
  use: (args: Argument[]) => Node,
): Node {
  const at = args.findIndex(({ kind }) => kind === 'spread');
  if (at < 0 || at >= count) return use(args);
  if (args.some(isCallable)) refuse(context, syntax, 'unsupported', 'Give each argument by itself here, without ... .');
  return holding(context, arrayOf(context, syntax, args as Node[]), (held) =>
    use(
      Array.from({ length: count }, (_, place) =>
        placed(context, syntax, make({ kind: 'get' }, [held(), literal(place)])),
      ),
    ),
  );
}

/** A function's syntax with some parameters left out. It must stay the same for a later compilation to copy it. */
const formsOf = remembered<FunctionNode, Map<string, FunctionNode>>(() => new Map());

/** A function that calls itself cannot be written out. It becomes a custom block that knows what it was handed. */
function versionFor(func: Func, args: Argument[]): Func | undefined {
  const handed = args.filter(isCallable);
  if (func.isInline || !handed.length || !handed.every((it) => it.kind === 'function')) return undefined;
  const key = func.node.params.map((_, at) => handed.find((it) => it === args[at]));
  const known = func.versions?.find(([other]) => other.every((it, at) => it === key[at]));
  if (known || (func.versions?.length ?? 0) >= MOST_VERSIONS) return known?.[1];
  const names = new Names(func.names);
  func.node.params.forEach((it, at) => key[at] && names.own.set(parameterName(it) ?? '', key[at]));
  const [forms, form] = [formsOf(func.node), key.map(Boolean).join()];
  if (!forms.has(form)) forms.set(form, { ...func.node, params: func.node.params.filter((_, at) => !key[at]) });
  const more = { isMethod: func.isMethod, fields: func.fields, captures: capturesOf(func, handed) };
  const version = functionAt({ ...func, names }, func.name, forms.get(form)!, more);
  (func.versions ??= []).push([key, version]);
  return version;
}

function inline(caller: Context, syntax: AnyNode, func: Func, args: Argument[], self?: Node): Node {
  if (caller.inlined.filter((it) => it === func.node).length > (func.isLibrary ? 12 : func.name === 'arrow' ? 3 : 0)) {
    const message = `${func.name} calls itself, so it must be handed the same function of your own each time. Name that function, and hand it on.`;
    refuse(caller, syntax, 'unsupported', message);
  }
  beyondCore(caller);
  const { body, params } = func.node;
  const result = local(caller.procedure, func.isLibrary || func.name === 'arrow' ? 'result' : `${func.name} result`);
  const context: Context = {
    ...caller,
    names: new Names(func.names),
    source: func.source,
    isLibrary: func.isLibrary,
    outer: func.outer ?? func.node,
    origin: func.isLibrary ? originOf(caller, syntax) : undefined,
    returns: { label: { name: func.name }, result },
    jumps: undefined,
    within: undefined,
    inlined: [...caller.inlined, func.node],
  };
  checkKind(context, func);

  const held: [Variable, Node][] = [];
  const hold = (given: Node, name = 'value'): Node => {
    if (given.kind === 'literal') return literal(given.value);
    if (given.kind === 'read' && given.variable.isConstant) return read(given.variable);
    held.push([temporary(context, name), given]);
    return read(held.at(-1)![0]);
  };
  if (self)
    context.names.own.set('this', {
      kind: 'variable',
      variable: (hold(self, 'this') as Node & { variable: Variable }).variable,
    });
  const values = args.map((it, at): Argument => {
    if (isCallable(it)) return it;
    // A copy, since the function may change the array while it goes through it.
    if (it.kind === 'spread')
      return { kind: 'spread', node: hold(func.name === 'push' ? arrayOf(caller, syntax, [it]) : it.node) };
    return hold(it, params[at] && parameterName(params[at]));
  });
  const before = fieldsOf(context, func);
  for (const [at, parameter] of params.entries()) {
    const [given = literal(undefined), name] = [values[at], parameterName(parameter)];
    if (parameter.type === 'RestElement') {
      if (func.isLibrary) context.names.own.set(name!, { kind: 'rest', values: values.slice(at) });
      else bindParameter(context, parameter.argument, arrayOf(context, parameter, values.slice(at) as Node[]), before);
    } else if (isCallable(given)) context.names.own.set(name ?? '', given);
    else if (defaultFunction(parameter) && isLiteral(given as Node, undefined))
      context.names.own.set(name ?? '', functionAt(context, 'arrow', defaultFunction(parameter)!, { isInline: true }));
    else if (parameter.type === 'AssignmentPattern' && given.kind === 'literal') {
      const chosen = given.value === undefined ? value(context, parameter.right) : given;
      bindParameter(context, parameter.left, chosen.kind === 'read' ? only(chosen, ANY) : chosen, before);
    } else bindParameter(context, parameter, given as Node, before);
  }
  const rest = body.type === 'BlockStatement' ? body.body.slice(directivesIn(body).length) : [body];
  const [first] = rest;
  const sole =
    body.type !== 'BlockStatement' ? body : rest.length === 1 && first?.type === 'ReturnStatement' && first.argument;
  const lowered = sole
    ? tolerant(() => expression(context, sole, 'either'))
    : labelled(context.returns.label, lowerBody(context, func), result);
  return held.reduceRight(
    (inside, [variable, given]) => make({ kind: 'with', variable }, [given, inside]),
    sequence([...before, lowered]),
  );
}

function callBlock(context: Context, syntax: AnyNode, func: Func, args: Argument[], use: Use, self?: Node): Node {
  const callee = instanceOf(context, syntax, func);
  const { params } = func.node;
  const { signature, result, home } = callee;
  if (signature?.flags.isreporter && !result) checkUse(context, syntax, 'reporter', use);
  else if (use === 'value' && !result && home.editor !== 'turbowarp')
    refuse(context, syntax, 'no-value', `${func.name} gives no value. End it with return value.`);
  if (!signature || (result && !hasReturnBlocks(home.editor))) beyondCore(context);
  const hasRest = params.at(-1)?.type === 'RestElement';
  if (!hasRest && args.length > params.length && use !== 'either' && !context.isLibrary)
    expectArguments(
      context,
      syntax,
      args.length,
      params.length,
      `${func.name}(${params.map(parameterName).join(', ')})`,
    );
  if (args.length !== params.length) beyondCore(context);
  const given = params.map((parameter, at) => {
    if (parameter.type === 'RestElement')
      return arrayOf({ ...context, hint: parameterName(parameter) }, syntax, args.slice(at) as Node[]);
    const fallback = parameter.type === 'AssignmentPattern' ? literalValue(parameter.right) : undefined;
    if (!args[at]) return literal(fallback?.value);
    // A fixed default is filled in here, so that the function need not test for it.
    return fallback ? unless(context, args[at] as Node, UNDEFINED, () => literal(fallback.value)) : (args[at] as Node);
  });
  const captures = func.captures!.map((it) => read(context.captured?.get(it) ?? it));
  const unused = hasRest ? [] : (args.slice(params.length) as Node[]);
  return sequence([
    ...unused,
    placed(context, syntax, callTo(callee, [...(self ? [self] : []), ...given, ...captures])),
  ]);
}

export function invoke(
  context: Context,
  syntax: AnyNode,
  func: Func | Callback,
  args: Argument[],
  use: Use,
  self?: Node,
): Node {
  if (func.kind === 'callback') return func.call(args);
  const { params } = func.node;
  const rest = params.findIndex(({ type }) => type === 'RestElement');
  const spread = args.findIndex(({ kind }) => kind === 'spread');
  if (rest >= 0 && spread >= 0 && spread < rest)
    refuse(
      context,
      syntax,
      'unsupported',
      `Give the first ${rest} of the arguments by themselves, before the one with ... .`,
    );
  if (rest >= 0 && args.slice(rest).some(isCallable)) refuse(context, syntax, 'function-as-value', FUNCTION_AS_VALUE);
  return withoutSpread(context, syntax, args, rest < 0 ? params.length : 0, (plain) => {
    const isAgain =
      context.inlined.includes(func.node) || func.versions?.some(([, it]) => it.node === context.procedure.syntax);
    const version = isAgain ? versionFor(func, plain) : undefined;
    if (version)
      return callBlock(
        context,
        syntax,
        version,
        plain.filter((it) => !isCallable(it)),
        use,
        self,
      );
    const isInline = func.isInline || plain.some(isCallable) || hasDefaultFunction(func.node);
    return isInline ? inline(context, syntax, func, plain, self) : callBlock(context, syntax, func, plain, use, self);
  });
}

export const useLibrary = (
  context: Context,
  syntax: AnyNode,
  file: LibraryFile,
  name: string,
  args: Argument[],
): Node =>
  placed(
    context,
    syntax,
    invoke(context, syntax, context.program.library.exportsOf(file).get(name) as Func, args, 'either'),
  );
