import type { AnyNode, ClassDeclaration, FunctionDeclaration, SwitchStatement, VariableDeclaration } from 'acorn';
import { RETURN_INPUT } from '../../../blocks/index.ts';
import { endsStack } from '../../../project/scripts/validator.ts';
import { SLOT } from '../../inputs.ts';
import { adviceFor, NO_ASYNC, NO_GENERATORS } from '../advice.ts';
import { aliasesIn } from '../bind/aliases.ts';
import { classAt } from '../bind/classes.ts';
import { functionAt, isFunctionNode } from '../bind/names.ts';
import { namesIn, scanOf, varsIn, visitSyntax } from '../bind/scan.ts';
import type { Node } from '../ir/index.ts';
import {
  chosenIn,
  exit,
  hasReturnBlocks,
  labelled,
  literal,
  local,
  make,
  op,
  read,
  sequence,
  set,
  when,
} from '../ir/index.ts';
import { booleanOf, literalValue } from '../literals.ts';
import { attempt } from '../source.ts';
import { bindPattern, hinted, pairwise } from './assignments.ts';
import { beyondCore, holding, inner, nested, placed, refuse, siteAt, type Context, type Jumps } from './context.ts';
import { condition, expression, value } from './expressions.ts';
import { invoke } from './functions.ts';
import { loop } from './loops.ts';

const LOOPS = /^(While|DoWhile|For|ForOf|ForIn)Statement$/;

/** Whether a break inside leaves this loop or switch. A break with a name is taken to. */
export function isLeft(node: AnyNode): boolean {
  let found = false;
  const search = (root: AnyNode, isOwn: boolean) =>
    visitSyntax(root, (it) => {
      if (it.type === 'BreakStatement' && (isOwn || it.label)) found = true;
      if (it === root || !(LOOPS.test(it.type) || it.type === 'SwitchStatement'))
        return /Statement$|^SwitchCase$/.test(it.type) && it.type !== 'ExpressionStatement';
      search(it, false);
      return false;
    });
  search(node, true);
  return found;
}

export const isEndless = (node: AnyNode): boolean =>
  (node.type === 'WhileStatement' || node.type === 'ForStatement') &&
  (!node.test || !!booleanOf(node.test)) &&
  !isLeft(node);

/** Whether the statement after it can never run. */
export function endsAbruptly(node: AnyNode | null | undefined): boolean {
  switch (node?.type) {
    case 'ReturnStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
      return true;
    case 'BlockStatement':
      return node.body.some(endsAbruptly);
    case 'IfStatement':
      return endsAbruptly(node.consequent) && endsAbruptly(node.alternate);
    case 'SwitchStatement':
      return node.cases.some(({ test }) => !test) && !isLeft(node) && node.cases.at(-1)!.consequent.some(endsAbruptly);
    default:
      return !!node && isEndless(node);
  }
}

/** Gives each name a variable. One that an inner function shares and that changes lives in a record, made here. */
export function declare(context: Context, names: string[], isConst: boolean): Node[] {
  const { assigned, captured } = scanOf(context.outer!);
  return names.flatMap((name) => {
    const hint = context.isLibrary && name === 'result' ? context.hint : undefined;
    const variable = local(context.procedure, hint ? `new ${hint}` : name, context.isLibrary ? 'temporary' : 'local');
    const changes = !isConst && assigned.has(name);
    const isBoxed = changes && captured.has(name);
    variable.isConstant = isBoxed || !changes;
    context.names.own.set(name, { kind: 'variable', variable, isConst, isBoxed });
    if (!isBoxed) return [];
    const site = { ...siteAt(context, context.outer!, 'record'), name, keys: new Set(['value']) };
    return [set(variable, placed(context, context.outer!, make({ kind: 'new', site, keys: [] })))];
  });
}

/** Binds the names that a block declares, since its functions may use them before their line. */
export function hoist(context: Context, nodes: readonly AnyNode[]): Node[] {
  const { own } = context.names;
  return nodes.flatMap((node) => {
    if (node.type === 'FunctionDeclaration')
      own.set(node.id!.name, functionAt(context, node.id!.name, node as FunctionDeclaration));
    else if (node.type === 'ClassDeclaration') {
      own.set(node.id!.name, { kind: 'broken' });
      attempt(() => {
        const { made, staticFields } = classAt(context, node.id!.name, node as ClassDeclaration);
        if (staticFields.length) refuse(context, node, 'unsupported', 'Move this class to the top level of the page.');
        own.set(made.name, made);
      });
    } else if (node.type === 'VariableDeclaration') {
      return node.declarations.flatMap((declarator) => {
        const { id, init } = declarator;
        if (node.kind === 'var' && !isFunctionNode(init) && namesIn(id).every((it) => context.names.get(it))) return [];
        const isFixed =
          id.type === 'Identifier' && init && (node.kind === 'const' || !scanOf(context.outer!).assigned.has(id.name));
        const constant = isFixed && node.kind === 'const' ? literalValue(init) : undefined;
        const aliases = node.kind === 'const' && aliasesIn(declarator);
        if (aliases) for (const alias of aliases) own.set(...alias);
        else if (isFixed && isFunctionNode(init)) own.set(id.name, functionAt(context, id.name, init));
        else if (isFixed && constant) own.set(id.name, { kind: 'constant', node: literal(constant.value) });
        else return declare(context, namesIn(id), node.kind === 'const');
        return [];
      });
    }
    return [];
  });
}

/** A `var` belongs to the whole function. */
export function hoistVars(context: Context, body: AnyNode): Node[] {
  const declarators = varsIn(body).filter(({ init }) => !isFunctionNode(init));
  const names = [...new Set(declarators.flatMap(({ id }) => namesIn(id)))].filter((it) => !context.names.own.has(it));
  const blank = declarators.filter(({ id, init }) => !init && id.type === 'Identifier' && names.includes(id.name));
  return [
    ...declare(context, names, false),
    ...blank.map(({ id }) => bindPattern(context, id, literal(undefined), true)),
  ];
}

const declares = ({ type }: AnyNode) => type.endsWith('Declaration');

/** Whether no block can follow it. */
function isCap(context: Context, node: Node): boolean {
  if (node.kind === 'exit') return !!node.isKept;
  if (node.kind !== 'block' || node.isGeneric) return false;
  return endsStack(context.procedure.home.table.byOpcode(node.opcode)?.shape, chosenIn(node, 'STOP_OPTION'));
}

export function statements(outer: Context, nodes: readonly AnyNode[]): Node[] {
  const context = nodes.some(declares) ? inner(outer) : outer;
  const lowered = context === outer ? [] : hoist(context, nodes);
  let ended = false;
  for (const node of nodes) {
    if (node.type === 'EmptyStatement') continue;
    if (ended && !/^(FunctionDeclaration|(Break|Continue|Return)Statement)$/.test(node.type)) {
      const message =
        'Nothing can follow while (true), stop or deleteClone. Move this before it, or into another script.';
      context.source.report('error', node, 'unreachable', message);
    }
    const made = attempt(() => nested(context, node, () => statement(context, node)));
    if (made) lowered.push(placed(context, node, made));
    ended = !!made && (isCap(context, made) || isEndless(node));
  }
  return lowered;
}

export const bodyOf = (context: Context, node: AnyNode): Node[] =>
  statements(context, node.type === 'BlockStatement' ? node.body : [node]);

/** The blocks in `() => { … }`. As in any arrow, a return ends only this turn of them. */
export function arrowBody(context: Context, node: AnyNode, returns?: Context['returns']): Node[] {
  const named = node.type === 'Identifier' ? context.names.callable(node.name) : undefined;
  if (named) return (beyondCore(context), [placed(context, node, invoke(context, node, named, [], 'either'))]);
  if (!isFunctionNode(node)) return refuse(context, node, 'arguments', 'The blocks go here. Write () => { … }.');
  if (node.async || node.generator) refuse(context, node, 'unsupported', node.async ? NO_ASYNC : NO_GENERATORS);
  if (node.params.length) {
    const message = 'These blocks are given no inputs. Write () => { … }, or count with for (let i = 0; i < 10; i++).';
    context.source.report('error', node.params[0]!, 'arguments', message);
  }
  const own = { ...inner(context), returns: returns ?? { label: { name: 'turn' } }, jumps: undefined };
  const { body } = node;
  const before = hoistVars(own, body);
  const lowered = bodyOf(
    own,
    body.type === 'BlockStatement' ? body : { ...body, type: 'ExpressionStatement', expression: body },
  );
  lowered.unshift(...before);
  return returns ? lowered : [labelled(own.returns.label, lowered)];
}

function variables(context: Context, node: VariableDeclaration): Node {
  if (node.kind.endsWith('using')) refuse(context, node, 'unsupported', `Write const in place of ${node.kind}.`);
  return sequence(
    node.declarations.flatMap((declarator) => {
      const { id, init } = declarator;
      if (node.kind === 'const' && aliasesIn(declarator)) return [];
      if (
        id.type === 'Identifier' &&
        (context.names.get(id.name)?.kind !== 'variable' || (node.kind === 'var' && !init))
      )
        return [];
      const given = () => (init ? value(hinted(context, id), init) : literal(undefined));
      return placed(
        context,
        id,
        (init && pairwise(context, id, init, true)) ?? bindPattern(context, id, given(), true),
      );
    }),
  );
}

/** `return given`. */
export function returning(context: Context, syntax: AnyNode, given?: AnyNode | null): Node {
  const { procedure } = context;
  const { label, result, hint } = context.returns;
  const { editor } = procedure.home;
  if (label !== procedure.end) beyondCore(context);
  if (given?.type === 'ConditionalExpression') {
    beyondCore(context);
    const [test, sides] = [condition(context, given.test), [given.consequent, given.alternate]];
    if (test.kind === 'literal') return returning(context, syntax, sides[test.value ? 0 : 1]);
    return placed(
      context,
      syntax,
      when(test, ...(sides.map((it) => [returning(context, it, it)]) as [Node[], Node[]])),
    );
  }
  if (result) {
    if (!given) beyondCore(context);
    const lowered = given
      ? expression(hint ? { ...context, hint } : context, given, procedure.isPlain ? 'value' : 'either')
      : literal(undefined);
    if (label === procedure.end) return placed(context, syntax, exit(label, lowered));
    return placed(context, syntax, sequence([placed(context, syntax, set(result, lowered)), exit(label)]));
  }
  if (!given) return placed(context, syntax, { ...exit(label), isKept: procedure.isPlain });
  if (label === procedure.end && procedure.kind === 'script' && hasReturnBlocks(editor)) {
    const slot = { kind: 'literal', name: RETURN_INPUT[editor as 'gandi'], type: SLOT.text, default: '' } as const;
    return make({ kind: 'block', opcode: 'procedures_return', slots: [slot], fields: {} }, [value(context, given)]);
  }
  beyondCore(context);
  return placed(context, syntax, sequence([expression(context, given, 'either'), exit(label)]));
}

function switchOn(outer: Context, node: SwitchStatement, names: string[]): Node {
  const jumps: Jumps = { names, takesBreak: true, leave: { name: 'switch' }, outer: outer.jumps };
  const context = { ...inner(outer), jumps };
  const before = hoist(
    context,
    node.cases.flatMap(({ consequent }) => consequent),
  );
  const lower = (held: () => Node): Node => {
    const groups: { tests: Node[]; isDefault: boolean; body: Node[]; ends: boolean }[] = [];
    let open = { tests: [] as Node[], isDefault: false };
    for (const one of node.cases) {
      if (!one.test) open.isDefault = true;
      else
        open.tests.push(
          placed(context, one, make({ kind: 'compare', operator: '===' }, [held(), value(context, one.test)])),
        );
      if (!one.consequent.length && one !== node.cases.at(-1)) continue;
      const body = one.consequent.flatMap(
        (it) =>
          attempt(() =>
            placed(
              context,
              it,
              nested(context, it, () => statement(context, it)),
            ),
          ) ?? [],
      );
      groups.push({ ...open, body, ends: one.consequent.some(endsAbruptly) || one === node.cases.at(-1) });
      open = { tests: [], isDefault: false };
    }
    const pick = (bodies: Node[][], none: Node[]) =>
      groups.reduceRight(
        (otherwise, { tests }, at) => {
          const isNeedless = !tests.length || (groups[at]!.isDefault && at === groups.length - 1);
          if (isNeedless) return otherwise;
          const test = tests.reduce((a, b) => make({ kind: 'logic', operator: '||' }, [a, b]));
          return [when(test, bodies[at]!, otherwise)];
        },
        bodies[groups.findIndex(({ isDefault }) => isDefault)] ?? none,
      );
    const isSimple = groups.every(
      ({ ends, isDefault, tests }, at) => ends && (!isDefault || !tests.length || at === groups.length - 1),
    );
    if (isSimple)
      return sequence(
        pick(
          groups.map(({ body }) => body),
          [],
        ),
      );
    // Each case runs if the search stopped at it or before it.
    const first = local(context.procedure, 'case');
    const search = pick(
      groups.map((_, at) => [set(first, literal(at + 1))]),
      [set(first, literal(groups.length + 1))],
    );
    return sequence([...search, ...groups.map(({ body }, at) => when(op('lt', read(first), literal(at + 2)), body))]);
  };
  return labelled(jumps.leave, [...before, holding(outer, value(outer, node.discriminant), lower)]);
}

function statement(context: Context, node: AnyNode, names: string[] = []): Node {
  switch (node.type) {
    case 'ExpressionStatement':
      return expression(context, node.expression, 'statement');
    case 'BlockStatement':
      return make({ kind: 'sequence' }, statements(context, node.body));
    case 'IfStatement': {
      const test = condition(context, node.test);
      const side = (it: AnyNode | null | undefined, holds: boolean) =>
        it && !(context.isLibrary && test.kind === 'literal' && test.value !== holds) ? bodyOf(context, it) : [];
      return make(
        { kind: 'if', hasElse: !!node.alternate },
        [test],
        [side(node.consequent, true), side(node.alternate, false)],
      );
    }
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
    case 'ForOfStatement':
    case 'ForInStatement':
      return loop(context, node, names);
    case 'ReturnStatement':
      return returning(context, node, node.argument);
    default:
  }
  beyondCore(context);
  switch (node.type) {
    case 'VariableDeclaration':
      return variables(context, node);
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'EmptyStatement':
      return sequence([]);
    case 'SwitchStatement':
      return switchOn(context, node, names);
    case 'LabeledStatement': {
      if (LOOPS.test(node.body.type)) return statement(context, node.body, [node.label.name]);
      const jumps = {
        names: [node.label.name],
        takesBreak: false,
        leave: { name: node.label.name },
        outer: context.jumps,
      };
      return labelled(jumps.leave, bodyOf({ ...context, jumps }, node.body));
    }
    case 'BreakStatement':
    case 'ContinueStatement': {
      const breaks = node.type === 'BreakStatement';
      let jumps = context.jumps!;
      while (!(node.label ? jumps.names.includes(node.label.name) : breaks ? jumps.takesBreak : jumps.next))
        jumps = jumps.outer!;
      return exit(breaks ? jumps.leave : jumps.next!);
    }
    default:
      return refuse(context, node, 'unsupported', adviceFor(node));
  }
}

export const initialiser = (context: Context, node: AnyNode): Node =>
  node.type === 'VariableDeclaration' ? variables(context, node) : expression(context, node, 'statement');
