import type { AnyNode, ClassDeclaration, ClassExpression, FunctionExpression, Property } from 'acorn';
import { remembered } from '../../../base/lazy.ts';
import { literalText } from '../literals.ts';
import type { Source } from '../source.ts';
import { functionAt, isFunctionNode, Names, type Class, type Place } from './names.ts';
import { targetsOf, visitSyntax } from './scan.ts';

export const NO_INHERITANCE =
  'A class cannot extend another. Give each class its own methods, or keep what they share in a record or a function.';

/** The name of a field or a method, where it is fixed. */
export function keyOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Literal' && typeof key.value === 'number') return String(key.value);
  return key.type === 'Identifier' ? (computed ? undefined : key.name) : literalText(key);
}

export const fixedKey = ({ key, computed }: Pick<Property, 'computed'> & { key: AnyNode }, source: Source): string =>
  keyOf(key, computed) ??
  source.refuse(key, 'unsupported', "A record's keys are fixed when it is written. For keys that vary, use a Map.");

const ownField = (node: AnyNode): string | undefined =>
  node.type === 'MemberExpression' && node.object.type === 'ThisExpression'
    ? keyOf(node.property, node.computed)
    : undefined;

/** What an assignment sets, or the fields that `Object.assign(this, { … })` does. */
function assignedIn(node: AnyNode): AnyNode[] {
  if (node.type === 'AssignmentExpression') return targetsOf(node.left);
  if (node.type !== 'CallExpression' || node.arguments[0]?.type !== 'ThisExpression') return [];
  const isAssign = node.callee.type === 'MemberExpression' && keyOf(node.callee.property, false) === 'assign';
  return isAssign ? node.arguments.flatMap((it) => (it.type === 'ObjectExpression' ? it.properties : [])) : [];
}

/** The fields that a constructor sets before anything can read them. */
function setAtOnce(statements: AnyNode[], declared: Iterable<string>): Set<string> {
  const sure = new Set(declared);
  const late = new Set<string>();
  for (const statement of statements) {
    const assigned: string[] = [];
    let rest = statement.type === 'ExpressionStatement' ? statement.expression : statement;
    for (; rest.type === 'AssignmentExpression' && rest.operator === '=' && ownField(rest.left); rest = rest.right)
      assigned.push(ownField(rest.left)!);
    let escapes = false;
    visitSyntax(rest, (node) => {
      const field = ownField(node);
      if (field !== undefined && !sure.has(field)) late.add(field);
      if (node.type === 'ThisExpression' || node.type === 'ReturnStatement') escapes = true;
      if (node.type === 'CallExpression' && ownField(node.callee) !== undefined) escapes = true;
      return field === undefined;
    });
    if (escapes) break;
    for (const field of assigned) if (!late.has(field)) sure.add(field);
  }
  return sure;
}

const STORING =
  /^(Identifier|Literal|BlockStatement|ExpressionStatement|(Function|Assignment|Member|This|Unary)Expression)$/;

/** Such a constructor is written out at each `new`, which then costs no more than a record in braces. */
function onlyStores(part: AnyNode | undefined): boolean {
  let isSimple = true;
  if (part) visitSyntax(part, ({ type }) => (isSimple &&= STORING.test(type)));
  return isSimple;
}

/** The same each time, since a later compilation knows the functions to copy by their syntax. */
const emptyConstructor = remembered((node: ClassDeclaration | ClassExpression) => {
  const body = { ...node.body, type: 'BlockStatement', body: [] };
  return { ...node, type: 'FunctionExpression', params: [], body } as unknown as FunctionExpression;
});

export const emptyClass = (name: string): Class => ({
  kind: 'class',
  name,
  methods: new Map(),
  statics: new Map(),
  keys: [],
  unset: new Set(),
});

/** The class, and its static fields, which are for the caller to store. */
export function classAt(place: Place, name: string, node: ClassDeclaration | ClassExpression) {
  const { source } = place;
  if (node.superClass) source.refuse(node.superClass, 'unsupported', NO_INHERITANCE);
  const made = emptyClass(name);
  const [keys, fields] = [new Set<string>(), [] as [string, AnyNode][]];
  const staticFields: [name: string, value: AnyNode | null | undefined][] = [];
  const inStatic = { ...place, names: new Names(place.names) };
  inStatic.names.own.set('this', made);
  let construct: FunctionExpression | undefined;
  for (const member of node.body.body) {
    if (member.type === 'StaticBlock') source.refuse(member, 'unsupported', 'Write these statements below the class.');
    else if (member.type === 'MethodDefinition' && member.kind === 'constructor') construct = member.value;
    else {
      const key = fixedKey(member, source);
      const accessor = member.type === 'MethodDefinition' && member.kind !== 'method' ? `${member.kind} ` : '';
      if (isFunctionNode(member.value)) {
        const more = { isMethod: !member.static, isInline: place.isLibrary };
        const method = functionAt(member.static ? inStatic : place, `${accessor}${name}.${key}`, member.value, more);
        (member.static ? made.statics : made.methods).set(accessor + key, method);
      } else if (member.static) staticFields.push([key, member.value]);
      else {
        keys.add(key);
        if (member.value) fields.push([key, member.value]);
      }
    }
  }
  for (const part of [construct, ...node.body.body]) {
    if (!part || ('static' in part && part.static)) continue;
    const found: AnyNode[] = [];
    visitSyntax(part, (inner) => void found.push(...assignedIn(inner)));
    for (const target of found.sort((a, b) => a.start - b.start)) {
      const key = target.type === 'Property' ? keyOf(target.key, target.computed) : ownField(target);
      if (key !== undefined && !made.methods.has(`set ${key}`)) keys.add(key);
    }
  }
  const sure = setAtOnce(
    construct?.body.body ?? [],
    fields.map(([key]) => key),
  );
  made.keys = [...keys];
  made.unset = new Set(made.keys.filter((key) => !sure.has(key)));
  made.construct = functionAt(place, `set up ${name}`, construct ?? emptyConstructor(node), {
    isMethod: true,
    isInline: place.isLibrary || [construct, ...fields.map(([, value]) => value)].every(onlyStores),
    fields,
  });
  return { made, staticFields };
}
