import type { AnyNode, FunctionDeclaration, VariableDeclarator } from 'acorn';
import type { Editor } from '../../blocks/index.ts';
import type { Value } from '../../project/model.ts';
import type { DataKind, Signature } from '../../project/scripts/index.ts';
import {
  freshArgumentIds,
  inputTypes,
  needsGandi,
  parseGandiDirective,
  parseLabel,
  PLAIN_RETURN,
  plainProccode,
  WITHOUT_REFRESH,
} from '../functions.ts';
import { isIdentifier } from '../identifiers.ts';
import { FORMS, quote } from '../syntax.ts';
import { parameterName, returnedBy } from './bind/scan.ts';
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

const fixedItem = (node: AnyNode) => savedValue(node) ?? stringText(argumentsOf(node, 'exactly')?.[0]);

function fixedValue(node: AnyNode): Value | Value[] | undefined {
  if (node.type !== 'ArrayExpression') return fixedItem(node);
  const items = node.elements.map((item) => (item ? fixedItem(item) : undefined));
  return items.includes(undefined) ? undefined : (items as Value[]);
}

/** Whether it declares one variable or list of Scratch's, with its saved value. Any other is the compiler's to store. */
export function declaresData({ id, init }: VariableDeclarator, isConst: boolean): boolean {
  if (id.type !== 'Identifier') return false;
  if (!init || DECLARING_FORMS.has(calleeName(init))) return true;
  return fixedValue(init) !== undefined && (!isConst || init.type === 'ArrayExpression');
}

export function declarationOf({ id, init, start }: VariableDeclarator, source: Source): Declaration {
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
  const value = given && fixedValue(given);
  const kind = Array.isArray(value) ? 'list' : 'variable';
  if (name === undefined || extra || (form && given && (form.kind !== kind || value === undefined))) {
    return source.refuse(init, 'arguments', `Write ${formName}("its name", ${form?.kind === 'list' ? '[1, 2]' : 0}).`);
  }
  source.unparsedNames.delete(id.name);
  return { ...declaration, name, value, kind, cloud: false, ...form };
}

/** The variables and lists that a page declares. */
export function declarationsIn(source: Source): Declaration[] {
  return source.body.flatMap((node) => {
    if (node.type !== 'VariableDeclaration') return [];
    const own = node.declarations.filter((it) => declaresData(it, node.kind === 'const'));
    return own.flatMap((declarator) => attempt(() => declarationOf(declarator, source)) ?? []);
  });
}

/** The custom block that a function defines, with fresh input ids. */
export function signatureIn(node: FunctionDeclaration, source: Source, editor: Editor): Signature {
  const { name } = node.id;
  if (FORMS.has(name) || !isIdentifier(name)) {
    source.refuse(node.id, 'bad-name', `${name} is part of page syntax. Give the function another name.`);
  }
  const argumentNames = node.params.map((it, at) => parameterName(it) ?? `input ${at + 1}`);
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
    if (flags && (editor === 'gandi' || !needsGandi(flags))) signature.flags = flags;
    else if (flags)
      source.report(
        'error',
        statement,
        'other-editor',
        'Only Gandi has this. Remove it, or set "editor" to "gandi" in gandi.json.',
      );
    else if (text === WITHOUT_REFRESH || /^(use )?warp$/.test(text)) signature.warp = true;
    else if (text === PLAIN_RETURN || text === 'use strict') continue;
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
  if (editor === 'gandi' && !Object.keys(signature.flags).length && returnedBy(node.body).length) {
    signature.flags = parseGandiDirective('gandi reporter')!;
  }
  return signature;
}
