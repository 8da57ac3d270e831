// Calls to Scratch's blocks, by name or in the generic form, and what may stand in each kind of slot.
import type { AnyNode, CallExpression } from 'acorn';
import type { Argument, Block as BlockInfo, LiteralType, MenuArgument } from '../../../blocks/index.ts';
import { prefixOf } from '../../../blocks/prefixes.ts';
import { dataKindOf, makeBlock, type Field } from '../../../project/scripts/index.ts';
import { misplacement, unavailable } from '../../../project/scripts/validator.ts';
import { literalInput, messageField, SLOT } from '../../inputs.ts';
import { EMPTY, kindOfSaved, LETTERS, NUMBER } from '../../kinds.ts';
import { firstNameIn, resolveMenu, type Menu } from '../../menus.ts';
import { isColour, quote, stopsOthers } from '../../syntax.ts';
import { typeOf } from '../infer/types.ts';
import {
  chosenIn,
  exit,
  fixed,
  listBlock,
  literal,
  make,
  onList,
  type Node,
  type NodeOf,
  type Slot,
} from '../ir/index.ts';
import {
  argumentsOf,
  calleeName,
  entriesOf,
  jsonOf,
  literalText,
  numberText,
  stringText,
  wrappedText,
} from '../literals.ts';
import { attempt } from '../source.ts';
import { beyondCore, placed, refuse, tolerant, warn, type Context, type Use } from './context.ts';
import { constantOf, dataField, isDeclaredList, missingName } from './data.ts';
import { condition, expression } from './expressions.ts';
import { arrowBody } from './statements.ts';

const GENERIC_USAGE = 'Write block("opcode", { INPUT: 1, FIELD: field("value"), MENU: menu("name", "value") }).';
const LIST_POSITIONS = /^(last|all|random|any)$/;

export function usageOf({ name, method, args, shape }: BlockInfo): string {
  const words = args.map((argument) => (argument.kind === 'substack' ? '() => { … }' : argument.name.toLowerCase()));
  if (shape === 'hat') words.push('() => { … }');
  return name ? `${name}(${words.join(', ')})` : `list.${method}(${words.slice(1).join(', ')})`;
}

export function expectArguments(context: Context, node: AnyNode, given: number, wanted: number, usage: string): void {
  if (given === wanted) return;
  const message = `This takes ${wanted} ${wanted === 1 ? 'input' : 'inputs'}, and was given ${given}. Write ${usage}.`;
  refuse(context, node, 'arguments', message);
}

const MISPLACED = {
  'nested-hat': 'starts a script. Move it to the top level of the page.',
  'unused-value': 'only gives a value. Use it in a block, an if or an assignment.',
  'no-value': 'gives no value. Make it a statement of its own.',
};

export function checkUse(context: Context, node: AnyNode, shape: BlockInfo['shape'], use: Use): void {
  const rule = misplacement(shape, { position: use === 'value' ? use : 'statement' }) as
    keyof typeof MISPLACED | undefined;
  if (!rule || (use === 'either' && rule !== 'nested-hat')) return;
  refuse(
    context,
    node,
    rule,
    `${context.source.excerpt(node.type === 'CallExpression' ? node.callee : node)} ${MISPLACED[rule]}`,
  );
}

/** The text of a literal, or of a constant that stands for one. */
function textOf(context: Context, node: AnyNode): string | undefined {
  const constant = constantOf(context, node);
  return constant?.kind === 'literal' ? String(constant.value) : literalText(node);
}

/** A dropdown's value, unless the node is a reporter. */
function choice(context: Context, node: AnyNode, menu: Menu): Field | undefined {
  const { source, procedure } = context;
  let value = missingName(context, node, menu.names ?? 'choice') ?? wrappedText(node, 'exactly', source);
  if (value === undefined) {
    const spelling = textOf(context, node);
    if (spelling === undefined) return undefined;
    const meant = resolveMenu(menu, spelling, procedure.home);
    if (meant.value === undefined) return refuse(context, node, meant.problem.rule, meant.problem.message);
    if (meant.problem) warn(context, node, meant.problem.rule, meant.problem.message);
    value = meant.value;
  }
  return menu.names === 'message' ? messageField(value, procedure.home.stage) : { value };
}

function field(context: Context, node: AnyNode, menu: Menu): NodeOf<'block'>['fields'][string] {
  if (menu.names === 'variable' || menu.names === 'list') return dataField(context, node, menu.names);
  const chosen = choice(context, node, menu);
  if (chosen) return chosen;
  const example = menu.choices[0]?.page ?? firstNameIn(menu, context.procedure.home) ?? 'name';
  const message = `This dropdown takes no variable or reporter. Write a fixed value, such as ${quote(example)}.`;
  return refuse(context, node, 'fixed-value', message);
}

/** The forms that say what a slot holds, and so mean the same wherever they stand. */
export function slotForm(context: Context, node: AnyNode): Node | undefined {
  switch (calleeName(node)) {
    case 'shadow':
      return make({ kind: 'fixed' }, [generic(context, node)], [], typeOf(NUMBER));
    case 'emptySlot':
      return fixed(undefined, EMPTY);
    case 'exactly': {
      const text = wrappedText(node, 'exactly', context.source)!;
      return Object.assign(literal(kindOfSaved(text) === NUMBER ? Number(text) : text, text), { isExact: true });
    }
    default:
      return undefined;
  }
}

function colour(context: Context, node: AnyNode, text: string): Node {
  const hex = /^\d+$/.test(text) && !stringText(node) ? `#${Number(text).toString(16).padStart(6, '0')}` : text;
  const full = hex.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  if (!isColour(full)) refuse(context, node, 'colour', `${quote(text)} is no colour. Write one as "#ff8800".`);
  return fixed(literalInput(SLOT.colour, full), LETTERS);
}

/** A list's name in a block is Scratch's reporter for that list. */
export function blockValue(context: Context, node: AnyNode): Node {
  const value = expression(context, node);
  if (!isDeclaredList(context, node)) return value;
  return placed(context, node, onList('contents', [value]));
}

/** What stands where Scratch wants a number. A number keeps the way it was typed, since random(1.0, 2) is fractional. */
export function numberSlot(context: Context, node: AnyNode, type: LiteralType = SLOT.number): Node {
  const [given, extra] = argumentsOf(node, 'Number') ?? [];
  const inner = given && !extra ? given : node;
  const typed = numberText(inner);
  if (typed !== undefined) return literal(Number(typed), typed);
  const text = stringText(inner);
  if (text !== undefined && Number.isNaN(Number(text)) && !(type === SLOT.integer && LIST_POSITIONS.test(text)))
    warn(context, inner, 'not-a-number', `${quote(text)} counts as 0 here, where a number is needed. Write a number.`);
  return tolerant(() => expression(context, inner));
}

function menuSlot(context: Context, node: AnyNode, argument: MenuArgument): Node {
  const chosen = choice(context, node, argument);
  if (!chosen) return blockValue(context, node);
  return fixed({ blocks: [], shadow: makeBlock(argument.shadow, {}, { [argument.field]: chosen }) });
}

function input(context: Context, node: AnyNode, argument: Argument & Slot): Node {
  if (argument.kind === 'menu') return menuSlot(context, node, argument);
  if (argument.kind !== 'literal') return condition(context, node);
  if (isDeclaredList(context, node)) return blockValue(context, node);
  if (argument.type < SLOT.colour) return numberSlot(context, node, argument.type);
  const text = argument.type === SLOT.colour ? textOf(context, node) : undefined;
  return text === undefined ? blockValue(context, node) : colour(context, node, text);
}

function checkAvailable(context: Context, node: AnyNode, info: BlockInfo): void {
  const { editor, target } = context.procedure.home;
  const fault = unavailable(info, editor, target.isStage, info.name ?? '');
  if (fault && !context.isLibrary) context.source.report(fault.severity, node, fault.rule, fault.message);
}

/** A block of the table. A hat's script is the last of `args`, and is left to the caller. */
export function tableBlock(context: Context, node: AnyNode, info: BlockInfo, args: readonly AnyNode[]): Node {
  expectArguments(context, node, args.length, info.args.length + (info.shape === 'hat' ? 1 : 0), usageOf(info));
  checkAvailable(context, node, info);
  const slots: Slot[] = [];
  const made = make({ kind: 'block', opcode: info.opcode, slots, fields: {} }, [], []);
  for (const [at, argument] of info.args.entries()) {
    if (argument.kind === 'substack') {
      (made.mouths ??= []).push(argument.name);
      made.bodies.push(attempt(() => arrowBody(context, args[at]!)) ?? []);
    } else if (argument.kind !== 'field') {
      slots.push(argument as Slot);
      made.args.push(tolerant(() => input(context, args[at]!, argument as Argument & Slot)));
    }
  }
  for (const [at, argument] of info.args.entries()) {
    if (argument.kind !== 'field') continue;
    const menu = { ...argument, owner: chosenIn(made, 'OBJECT') };
    made.fields[argument.name] = attempt(() => field(context, args[at]!, menu)) ?? { value: '' };
  }
  if (info.opcode !== 'control_stop') return made;
  const option = chosenIn(made, 'STOP_OPTION');
  if (option === 'this script') return { ...exit(context.procedure.end), isKept: true };
  made.mutation = { tagName: 'mutation', children: [], hasnext: String(stopsOthers(option)) };
  return made;
}

function genericField(context: Context, node: AnyNode, name: string): NodeOf<'block'>['fields'][string] {
  const [kind, value] = [dataKindOf(name), literalText(node)];
  if (value === undefined)
    return kind ? dataField(context, node, kind) : refuse(context, node, 'arguments', GENERIC_USAGE);
  return name === 'BROADCAST_OPTION' ? messageField(value, context.procedure.home.stage) : { value };
}

function genericInput(context: Context, node: AnyNode, opcode: string): Node {
  const menu = argumentsOf(node, 'menu')?.map(literalText);
  if (menu) {
    const [name, value] = menu;
    if (!name || value === undefined) return refuse(context, node, 'arguments', GENERIC_USAGE);
    return fixed({ blocks: [], shadow: makeBlock(`${prefixOf(opcode)}_menu_${name}`, {}, { [name]: { value } }) });
  }
  const text = literalText(node);
  if (text === undefined) return blockValue(context, node);
  return fixed(literalInput(numberText(node) ? SLOT.number : isColour(text) ? SLOT.colour : SLOT.text, text));
}

export function generic(context: Context, node: AnyNode): Node {
  const { source } = context;
  const [first, parts, mutation, ...more] = (node as CallExpression).arguments;
  const opcode = stringText(first);
  if (!opcode || more.length || [parts, mutation].some((it) => it && it.type !== 'ObjectExpression'))
    return refuse(context, node, 'arguments', GENERIC_USAGE);
  const slots: Slot[] = [];
  const made = make({ kind: 'block', opcode, slots, fields: {}, isGeneric: true }, [], []);
  for (const [name, value] of parts?.type === 'ObjectExpression' ? entriesOf(parts, source) : []) {
    attempt(() => {
      if (name === '__proto__') refuse(context, value, 'arguments', 'No block has an input of this name. Remove it.');
      const [chosen] = argumentsOf(value, 'field') ?? [];
      (made.order ??= []).push(name);
      if (chosen) made.fields[name] = genericField(context, chosen, name);
      else if (value.type === 'ArrowFunctionExpression') {
        made.bodies.push(arrowBody(context, value));
        (made.mouths ??= []).push(name);
      } else {
        made.args.push(genericInput(context, value, opcode));
        slots.push({ kind: calleeName(value) === 'condition' ? 'boolean' : 'any', name });
      }
    });
  }
  if (mutation) made.mutation = { tagName: 'mutation', children: [], ...(jsonOf(mutation, source) as object) };
  return made;
}

/** A list's block, for a list that is no array of the page's: a missing one, or one of the compiler's own. */
export function rawListBlock(context: Context, node: AnyNode, info: BlockInfo, args: readonly AnyNode[]): Node {
  const [list, ...rest] = args;
  expectArguments(context, node, rest.length, info.args.length - 1, usageOf(info));
  const LIST = dataField(context, list!, 'list');
  if ('home' in LIST) beyondCore(context);
  const inputs = rest.map((it, at) => input(context, it, info.args[at + 1] as Argument & Slot));
  return listBlock(info.method as 'item', LIST as Field, ...inputs);
}
