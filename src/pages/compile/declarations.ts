import type { AnyNode, FunctionDeclaration, VariableDeclarator } from 'acorn';
import type { Editor } from '../../blocks/index.ts';
import type { Value } from '../../project/model.ts';
import type { DataKind, Signature } from '../../project/scripts/index.ts';
import {
  freshArgumentIds,
  inputTypes,
  parseGandiDirective,
  parseLabel,
  plainProccode,
  WITHOUT_REFRESH,
} from '../functions.ts';
import { isIdentifier } from '../identifiers.ts';
import { FORMS, quote } from '../syntax.ts';
import { argumentsOf, calleeName, savedValue, stringText } from './literals.ts';
import { attempt, type Source } from './source.ts';

/** One `let`. What it leaves unsaid is absent. */
export interface Declaration {
  source: Source;
  start: number;
  identifier: string;
  name?: string;
  kind?: DataKind;
  value?: Value | Value[];
  cloud?: boolean;
}

const DECLARING_FORMS = new Map<string | undefined, Pick<Declaration, 'kind' | 'cloud'>>([
  ['variable', { kind: 'variable', cloud: false }],
  ['list', { kind: 'list', cloud: false }],
  ['cloud', { kind: 'variable', cloud: true }],
  ['cloudList', { kind: 'list', cloud: true }],
]);

function valueOf(node: AnyNode, identifier: string, source: Source): Value | Value[] {
  const advice =
    node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression'
      ? `For a custom block, write function ${identifier}() { … }.`
      : `Write let ${identifier} = 0; here, and set it in a script.`;
  const fixed = (item: AnyNode | null) =>
    (item && savedValue(item)) ??
    source.refuse(
      item ?? node,
      'saved-value',
      `A saved value is a number, text, true or false, or a list of those. ${advice}`,
    );
  return node.type === 'ArrayExpression' ? node.elements.map(fixed) : fixed(node);
}

function declarationOf({ id, init, start }: VariableDeclarator, source: Source): Declaration {
  if (id.type !== 'Identifier' || !isIdentifier(id.name)) {
    return source.refuse(
      id,
      'bad-name',
      `${source.excerpt(id)} cannot name a variable. Write let name = 0; with a plain name.`,
    );
  }
  const declaration = { source, start, identifier: id.name };
  if (!init) return declaration;
  source.unparsedNames.add(id.name);
  const formName = calleeName(init);
  const form = DECLARING_FORMS.get(formName);
  const [first, given, extra] = form ? argumentsOf(init, formName!)! : [undefined, init];
  const name = form ? stringText(first) : id.name;
  const value = given && valueOf(given, id.name, source);
  const kind = Array.isArray(value) ? 'list' : 'variable';
  if (name === undefined || extra || (form && given && form.kind !== kind)) {
    return source.refuse(init, 'arguments', `Write ${formName}("its name", ${form?.kind === 'list' ? '[1, 2]' : 0}).`);
  }
  source.unparsedNames.delete(id.name);
  return { ...declaration, name, value, kind, cloud: false, ...form };
}

/** The variables and lists that a page declares. */
export function declarationsIn(source: Source): Declaration[] {
  const declarators = source.body.flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []));
  return declarators.flatMap((declarator) => attempt(() => declarationOf(declarator, source)) ?? []);
}

function returnsValue(node: unknown): boolean {
  const pending = [node];
  while (pending.length) {
    const next = pending.pop() as AnyNode | null;
    if (typeof next !== 'object' || !next) continue;
    if (next.type === 'ReturnStatement' && next.argument) return true;
    for (const child of Object.values(next)) pending.push(child);
  }
  return false;
}

/** The custom block that a function defines, with fresh input ids. */
export function signatureIn(node: FunctionDeclaration, source: Source, editor: Editor): Signature {
  const { name } = node.id;
  if (FORMS.has(name) || !isIdentifier(name)) {
    source.refuse(node.id, 'bad-name', `${name} is part of page syntax. Give the function another name.`);
  }
  if (node.async || node.generator)
    source.refuse(node, 'unsupported', `Blocks wait by themselves. Write function ${name}(…).`);
  const argumentNames = node.params.map((param) =>
    param.type === 'Identifier' && isIdentifier(param.name)
      ? param.name
      : source.refuse(
          param,
          'unsupported',
          'A parameter is a plain name, and each call gives its value. Write just a name.',
        ),
  );
  const count = argumentNames.length;
  const signature: Signature = {
    proccode: plainProccode(name, count),
    argumentIds: freshArgumentIds(count),
    argumentNames,
    warp: false,
    flags: {},
  };
  for (const statement of node.body.body) {
    if (statement.type !== 'ExpressionStatement' || statement.directive === undefined) break;
    const text = stringText(statement.expression)!;
    const flags = parseGandiDirective(text);
    if (flags && editor === 'gandi') signature.flags = flags;
    else if (flags)
      source.report(
        'error',
        statement,
        'other-editor',
        'Only Gandi has this. Remove it, or set "editor" to "gandi" in gandi.json.',
      );
    else if (text === WITHOUT_REFRESH || /^(use )?warp$/.test(text)) signature.warp = true;
    else if (text.startsWith('define ')) {
      const label = parseLabel(text.slice('define '.length));
      if (label.argumentNames.length === count && inputTypes(label.proccode).length === count)
        Object.assign(signature, label);
      else
        source.report(
          'error',
          statement,
          'label',
          `${name} has ${count} parameters. Write one {name} in the label for each, and no %s.`,
        );
    } else {
      const message = `${quote(text)} means nothing here. Write "${WITHOUT_REFRESH}", or a label such as "define jump {height} high".`;
      source.report('error', statement, 'unknown-directive', message);
    }
  }
  if (editor === 'gandi' && !Object.keys(signature.flags).length && returnsValue(node.body)) {
    signature.flags = parseGandiDirective('gandi reporter')!;
  }
  return signature;
}
