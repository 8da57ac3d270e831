// The names at the top of pages and modules.
import type { AnyNode, ClassDeclaration, FunctionDeclaration, VariableDeclaration } from 'acorn';
import type { Value } from '../../../project/model.ts';
import type { Data, Signature } from '../../../project/scripts/index.ts';
import type { Scope } from '../../scope.ts';
import { declaresData, signatureIn } from '../declarations.ts';
import { typeOf } from '../infer/types.ts';
import { literal, type Variable } from '../ir/index.ts';
import { literalValue } from '../literals.ts';
import type { Program } from '../program.ts';
import { attempt } from '../source.ts';
import { aliasesIn } from './aliases.ts';
import { classAt } from './classes.ts';
import { functionAt, isFunctionNode, type Binding, type Names, type Place } from './names.ts';
import { namesIn } from './scan.ts';

/** A page or a module, with its names bound. */
export interface File extends Place {
  /** The target that stores its variables. */
  home: Scope;
  isModule?: boolean;
  /** The static fields of its classes, which get their values where the class stands. */
  statics: Map<AnyNode, [Binding, AnyNode | null | undefined][]>;
}

export const declarationIn = (node: AnyNode): AnyNode =>
  (node.type === 'ExportNamedDeclaration' && node.declaration) || node;

export const savedIn = ({ target }: Scope, { kind, id }: Data): Value | Value[] =>
  (kind === 'list' ? target.lists : target.variables)[id]![1];

/** Binds the variables and lists that the plain core declares. */
export function bindData(program: Program, home: Scope, names: Names): void {
  for (const [identifier, data] of home.data) {
    const variable: Variable = { name: data.name, type: typeOf(0), home, role: 'named', data };
    if (data.kind === 'variable') variable.value = savedIn(home, data) as Value;
    program.variables.push(variable);
    names.own.set(identifier, { kind: 'variable', variable });
  }
}

export function bindName({ names, source, isModule }: File, node: AnyNode, name: string, binding: Binding): void {
  const known = names.own.get(name);
  if (known && known !== binding) {
    const message = `Another page of this sprite defines ${name}. Rename or remove one of the two.`;
    source.report('error', node, 'defined-twice', message);
  } else if (!isModule && binding.kind === 'variable' && names.outer?.get(name)?.kind === 'variable') {
    const message = `The stage declares ${name} for all sprites already. Remove this line to use that one, or choose another name.`;
    if (names.outer.get(name) !== binding) source.report('error', node, 'already-global', message);
  } else names.own.set(name, binding);
}

function newVariable(program: Program, { home, source }: File, node: AnyNode, name: string, isConst: boolean): Binding {
  const at = { source, start: node.start };
  const variable: Variable = { name, type: typeOf(0), home, role: 'named', isConstant: isConst, at };
  program.variables.push(variable);
  return { kind: 'variable', variable, isConst };
}

function bindVariables(program: Program, file: File, node: VariableDeclaration): void {
  const isConst = node.kind === 'const';
  for (const declarator of node.declarations) {
    const { id, init } = declarator;
    const name = id.type === 'Identifier' ? id.name : undefined;
    if (!file.isModule && declaresData(declarator, isConst)) {
      const binding = file.names.own.get(name!);
      if (binding?.kind !== 'variable' || !isConst) continue;
      binding.isConst = binding.variable.isConstant = true;
    } else {
      const constant = isConst && init && literalValue(init);
      const aliases = isConst && aliasesIn(declarator);
      if (aliases) for (const alias of aliases) bindName(file, id, ...alias);
      else if (name && isFunctionNode(init)) bindName(file, id, name, functionAt(file, name, init));
      else if (name && constant) bindName(file, id, name, { kind: 'constant', node: literal(constant.value) });
      else for (const it of namesIn(id)) bindName(file, id, it, newVariable(program, file, id, it, isConst));
    }
    program.beyondCore.add(file.home);
  }
}

function bindFunction(program: Program, file: File, node: FunctionDeclaration): void {
  const { source, home, isModule } = file;
  const { name } = node.id;
  const signature = attempt(() => signatureIn(node, source, home.editor));
  if (!signature) return void program.unparsedNames.add(name);
  bindName(file, node.id, name, functionAt(file, name, node, { signature, home: isModule ? undefined : home }));
  const functions = home.functions as Map<string, Signature>;
  if (isModule || functions.has(name)) return;
  signature.argumentIds = home.argumentIds?.get(signature.proccode) ?? signature.argumentIds;
  if (signature.argumentIds.length !== node.params.length) return;
  functions.set(name, signature);
}

function bindClass(program: Program, file: File, node: ClassDeclaration): void {
  const { name } = node.id;
  const { made, staticFields = [] } = attempt(() => classAt(file, name, node)) ?? {};
  bindName(file, node.id, name, made ?? { kind: 'broken' });
  const values = staticFields.map(([key, value]): [Binding, typeof value] => {
    made!.statics.set(key, newVariable(program, file, node, `${name}.${key}`, false));
    return [made!.statics.get(key)!, value];
  });
  file.statics.set(node, values);
  program.beyondCore.add(file.home);
}

export function bindFile(program: Program, file: File): void {
  program.addSource(file.source);
  for (const statement of file.source.body) {
    const node = file.isModule ? declarationIn(statement) : statement;
    if (node.type === 'VariableDeclaration') bindVariables(program, file, node);
    else if (node.type === 'FunctionDeclaration') bindFunction(program, file, node as FunctionDeclaration);
    else if (node.type === 'ClassDeclaration') bindClass(program, file, node as ClassDeclaration);
  }
}

export function warnOfTwinLabels(files: readonly File[]): void {
  const labels = new Set<string>();
  for (const { source, names } of files) {
    for (const node of source.body) {
      const func = node.type === 'FunctionDeclaration' && names.own.get(node.id.name);
      if (!func || func.kind !== 'function' || func.node !== node) continue;
      const message = 'Another function has the same label, so calls reach only one of the two. Change a label.';
      if (labels.has(func.signature!.proccode)) source.report('warning', node.id, 'defined-twice', message);
      labels.add(func.signature!.proccode);
    }
  }
}
