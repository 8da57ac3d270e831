// A block's inputs and fields, as the block table wants them.
import { suggest } from '../../base/nearest.ts';
import type { Argument, FieldArgument, MenuArgument } from '../../blocks/index.ts';
import {
  dataKindOf,
  literalOf,
  makeBlock,
  shownIn,
  type Block,
  type Field,
  type Input,
  type Signature,
} from '../../project/scripts/index.ts';
import { extraParts, faultsOf, VALUES, type Fault, type Form, type Place } from '../../project/scripts/validator.ts';
import { covering, literalInput } from '../inputs.ts';
import { firstNameIn, namesIn, resolveMenu } from '../menus.ts';
import type { Scope } from '../scope.ts';
import { quote } from '../syntax.ts';

/** What the blocks of one target can name. */
export interface Context {
  scope: Scope;
  /** The ids of the extensions that the project has. */
  extensions: ReadonlySet<string>;
  definitions: ReadonlyMap<string, Signature[]>;
}

/** `part` is the input or field that is at fault. */
export type Report = (rule: string, message: string, part?: string) => void;

const ADVICE: Record<string, string> = {
  'nested-hat': 'Move it to the top level.',
  'unused-value': 'Put it alone in a <value> of another block.',
  'no-value': 'Put it in a <next>.',
  'after-end': 'Move or remove its <next>.',
  'missing-field': 'Write it as a <field> of that name.',
};

/** Reports the validator's errors, with advice in the words of XML. */
export function reportAll(faults: (Fault | undefined)[], report: Report): void {
  for (const { rule, message, cause, part } of faults.flatMap((it) => (it?.severity === 'error' ? it : [])))
    report(rule, rule in ADVICE ? `${cause} ${ADVICE[rule]}` : message, part);
}

const own = <T>(parts: Record<string, T>, name: string) => (Object.hasOwn(parts, name) ? parts[name] : undefined);

function choice(field: Field, menu: FieldArgument | MenuArgument, block: Block, scope: Scope, report: Report): Field {
  const owner = Object.values(shownIn(block.inputs.OBJECT)[0]?.fields ?? {})[0]?.value;
  const isFixed = !block.inputs.OBJECT?.blocks.length;
  const options = { ...menu, owner: isFixed ? owner : undefined };
  // XML holds stored values, so a sprite named "edge" comes before the menu's word for `_edge_`.
  if (namesIn(options, scope)?.has(field.value)) return field;
  const { value, problem } = resolveMenu(options, field.value, scope);
  if (value === undefined) report(problem.rule, problem.message, menu.name);
  return { ...field, value: value ?? field.value };
}

/** The one value of a literal or a menu, whatever type it was given and whether or not it was written as a shadow. */
function plainValue(input: Input | undefined, { scope }: Context): Field | undefined {
  const [shown, next] = shownIn(input);
  if (!shown || next || shown.comment || scope.table.byOpcode(shown.opcode)) return undefined;
  // A misspelt reporter with one field is no value.
  if (input!.blocks.length && !VALUES.has(shown.opcode)) return undefined;
  const [name, other] = Object.keys(shown.fields);
  if (other || Object.keys(shown.inputs).length || dataKindOf(name ?? '')) return undefined;
  return name === undefined ? (literalOf(shown) !== undefined ? { value: '' } : undefined) : shown.fields[name];
}

function slot(block: Block, argument: Exclude<Argument, FieldArgument>, context: Context, report: Report) {
  const { name } = argument;
  const input = own(block.inputs, name);
  const plain = input ? plainValue(input, context) : own(block.fields, name);
  const fail = (rule: string, message: string) => void report(rule, message, name);
  if (argument.kind !== 'literal' && argument.kind !== 'menu') {
    if (input?.blocks.length && !plain) return { blocks: input.blocks };
    return plain ? literalInput(10, plain.value) : input;
  }
  const typed = argument.kind === 'literal' ? literalInput(argument.type, argument.default).shadow! : undefined;
  const menuOf = (menu: MenuArgument, field: Field) => makeBlock(menu.shadow, {}, { [menu.field]: field });
  if (plain) {
    if (argument.kind === 'menu')
      return { blocks: [], shadow: menuOf(argument, choice(plain, argument, block, context.scope, report)) };
    if (argument.type === 9 && !/^#([\da-f]{3}){1,2}$|^-?\d+$/i.test(plain.value))
      fail('colour', `${quote(plain.value)} is no colour. Write one as #ff8800.`);
    return literalInput(argument.type, plain.value);
  }
  if (input?.blocks.length) {
    const { blocks } = input;
    if (argument.kind === 'literal') return { ...covering(blocks[0]!, argument.type), blocks };
    const value = argument.default || (firstNameIn(argument, context.scope) ?? '');
    return { blocks, shadow: menuOf(argument, { value: argument.names === 'message' ? 'message1' : value }) };
  }
  const { opcode, fields } = typed ?? menuOf(argument as MenuArgument, { value: '' });
  const shadow = `<shadow type="${opcode}"><field name="${Object.keys(fields)[0]}">…</field></shadow>`;
  return fail('arguments', `${block.opcode} needs a value for ${name}. Write <value name="${name}">${shadow}</value>.`);
}

/** Gives each input its right shadow and each dropdown its stored value, and reports what is missing or unknown. */
export function completeSlots(block: Block, form: Form, place: Place, context: Context, report: Report): Block {
  const { args } = form;
  const names = args.map(({ name }) => name);
  const strangers = extraParts(block, args);
  for (const name of strangers) {
    const advice = names.length ? suggest(name, names) : 'Remove it.';
    report('arguments', `${block.opcode} has no input or field ${quote(name)}. ${advice}`, name);
  }
  const done: Block = { ...block, inputs: {}, fields: {} };
  // A misspelt name has been reported already, and need not be missed as well.
  const given = args.filter(({ name }) => !strangers.length || own(block.inputs, name) || own(block.fields, name));
  for (const argument of given) {
    const input = argument.kind !== 'field' && slot(block, argument, context, report);
    if (input) done.inputs[argument.name] = input;
  }
  for (const argument of given) {
    if (argument.kind !== 'field') continue;
    const { name } = argument;
    const field = own(block.fields, name);
    if (field && !own(block.inputs, name)) done.fields[name] = choice(field, argument, done, context.scope, report);
  }
  reportAll(faultsOf(done, place, { ...form, args: given }), report);
  return done;
}
