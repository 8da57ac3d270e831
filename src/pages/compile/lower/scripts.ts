// The statements at the top of a page: scripts, functions, and the setup that gives variables their saved values.
import type { AnyNode, CallExpression, VariableDeclaration } from 'acorn';
import type { Value } from '../../../project/model.ts';
import type { Scope } from '../../scope.ts';
import { isBareNumber } from '../../syntax.ts';
import { aliasesIn } from '../bind/aliases.ts';
import { isFunctionNode } from '../bind/names.ts';
import { declarationIn, savedIn, type File } from '../bind/top-level.ts';
import { declaresData } from '../declarations.ts';
import { literal, make, procedure, set, type Node, type Procedure } from '../ir/index.ts';
import { calleeName, stringText } from '../literals.ts';
import type { Program } from '../program.ts';
import { attempt, Source } from '../source.ts';
import { bindPattern, hinted } from './assignments.ts';
import { expectArguments, tableBlock } from './blocks.ts';
import { unknownBlock } from './calls.ts';
import { placed, refuse, tolerant, type Context } from './context.ts';
import { assignBinding } from './data.ts';
import { expression, value } from './expressions.ts';
import { instanceOf, takesFunction } from './functions.ts';
import { arrowBody, statements } from './statements.ts';

const contextFor = (program: Program, file: File, owner: Procedure, outer: AnyNode): Context => ({
  program,
  procedure: owner,
  names: file.names,
  source: file.source,
  outer,
  returns: { label: owner.end },
  inlined: [],
});

/** What runs while the pages are compiled. It starts by making the lists that the plain core declares. */
export function setupFor(program: Program, home: Scope): Procedure {
  const at = { source: new Source(''), start: 0 };
  const setup = procedure('setup', 'setup', home, at);
  program.procedures.push(setup);
  for (const variable of program.variables) {
    if (variable.home !== home || variable.data?.kind !== 'list') continue;
    const saved = savedIn(home, variable.data) as Value[];
    const site = {
      kind: 'array' as const,
      at,
      keys: new Set<string>(),
      length: 0,
      name: variable.name,
      startsEmpty: !saved.length,
    };
    setup.body.push(set(variable, make({ kind: 'new', site, saved, isShared: home.target.isStage })));
  }
  return setup;
}

function lowerScript(context: Context, node: AnyNode, call: CallExpression, name: string): Node[] {
  const { procedure: script, returns } = context;
  const args = call.arguments;
  if (name === 'loose' || name === 'script') {
    expectArguments(context, node, args.length, 1, `${name}(() => { … })`);
    if (isFunctionNode(args[0])) return arrowBody(context, args[0], returns);
    return [placed(context, node, make({ kind: 'loose' }, [expression(context, args[0]!)]))];
  }
  const info = script.home.table.byName(name);
  script.hat = attempt(() =>
    placed(context, node, info ? tableBlock(context, node, info, args) : unknownBlock(context, node, name)),
  );
  const body = script.hat || args.some(isFunctionNode) ? (args.findLast(isFunctionNode) ?? args.at(-1)!) : undefined;
  return body ? [...(script.hat ? [script.hat] : []), ...arrowBody(context, body, returns)] : [];
}

/** The call, if the statement is a script. A name that is no block or function is taken for a misspelt hat. */
function scriptCall({ names, home }: File, node: AnyNode): CallExpression | undefined {
  const call = node.type === 'ExpressionStatement' ? node.expression : undefined;
  const name = calleeName(call);
  if (name === undefined || names.callable(name)) return undefined;
  return (home.table.byName(name)?.shape ?? 'hat') === 'hat' ? (call as CallExpression) : undefined;
}

/** Saved text that reads as a number counts as one, unless the page itself writes it in quotes. */
function quotedNumbers(init: AnyNode | null | undefined): boolean {
  const given = init?.type === 'CallExpression' ? init.arguments[1] : init;
  const values = given?.type === 'ArrayExpression' ? given.elements : [given];
  return values.some((it) => isBareNumber(stringText(it ?? undefined) ?? ''));
}

function initialise(context: Context, file: File, node: VariableDeclaration): Node[] {
  return node.declarations.flatMap((declarator) => {
    const { id, init } = declarator;
    const binding = id.type === 'Identifier' ? file.names.own.get(id.name) : undefined;
    if (id.type === 'Identifier' && binding?.kind !== 'variable') return [];
    if (node.kind === 'const' && aliasesIn(declarator)) return [];
    if (file.isModule || !declaresData(declarator, node.kind === 'const')) {
      const given = init ? value(hinted(context, id), init) : literal(undefined);
      return placed(
        context,
        id,
        tolerant(() => bindPattern(context, id, given, true)),
      );
    }
    if (binding?.kind === 'variable' && context.program.blank.has(binding.variable)) {
      context.program.beyondCore.add(file.home);
      return set(binding.variable, literal(undefined));
    }
    if (binding?.kind === 'variable' && quotedNumbers(init)) {
      context.program.beyondCore.add(file.home);
      context.program.holdsText.add(binding.variable);
    }
    return [];
  });
}

function lowerSetup(context: Context, file: File, node: AnyNode): Node[] {
  switch (node.type) {
    case 'VariableDeclaration':
      return initialise(context, file, node);
    case 'ClassDeclaration':
      return (file.statics.get(node) ?? []).map(([binding, given]) =>
        placed(
          context,
          node,
          assignBinding(context, node, binding, given ? value(context, given) : literal(undefined)),
        ),
      );
    case 'FunctionDeclaration': {
      const func = file.names.own.get(node.id!.name);
      if (file.isModule || func?.kind !== 'function' || func.node !== node) return [];
      if (takesFunction(func, file.home)) context.program.beyondCore.add(file.home);
      else if (!context.program.copied.has(node)) instanceOf(context, undefined, func);
      return [];
    }
    case 'ImportDeclaration':
    case 'EmptyStatement':
      return [];
    default:
      if (file.isModule && /^Export(Named|All)/.test(node.type)) return [];
      if ('directive' in node && node.directive === 'use strict') return [];
      context.program.beyondCore.add(file.home);
      return statements(context, [node]);
  }
}

export function lowerFile(program: Program, file: File, setup: Procedure): void {
  const { source, home } = file;
  for (const statement of source.body) {
    const node = file.isModule ? declarationIn(statement) : statement;
    const call = scriptCall(file, node);
    attempt(() => {
      if (!call) return setup.body.push(...lowerSetup(contextFor(program, file, setup, node), file, node));
      const name = calleeName(call)!;
      const script = procedure('script', name, home, { source, start: node.start });
      const context = contextFor(program, file, script, node);
      if (file.isModule) refuse(context, node, 'misplaced', "A module has no scripts. Move this to a sprite's page.");
      Object.assign(script, { isPlain: true, syntax: node });
      program.procedures.push(script);
      return program.memo.recalls(script) || (script.body = lowerScript(context, node, call, name));
    });
  }
}
