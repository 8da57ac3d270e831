// From a block as it was written to one that an editor opens and runs. Printing asks this too, so the two cannot drift.
import { suggest } from '../../base/nearest.ts';
import { RETURN_INPUT, type Block as BlockInfo, type Shape } from '../../blocks/index.ts';
import { isThirdParty, prefixOf } from '../../blocks/prefixes.ts';
import { isCall } from '../../project/dialects/rewrite.ts';
import { dataFinder, dataKindOf, dataOf, literalOf, type Block, type Signature } from '../../project/scripts/index.ts';
import { definitionBlock } from '../functions.ts';
import { PARAMETER_OPCODES, quote, stopsOthers } from '../syntax.ts';
import { completeCall, completeSignature, DEFINITION } from './custom.ts';
import { completeSlots, MENUS, type Context, type Report } from './slots.ts';

/** Where a block stands. */
export interface Place {
  position: 'top' | 'statement' | 'value';
  hasNext: boolean;
  /** The custom block whose definition it is in. */
  within?: Signature;
}

export const positionIn = (inputName: string): Place['position'] =>
  inputName.startsWith('SUBSTACK') ? 'statement' : 'value';

function checkPlace({ opcode, fields }: Block, shape: Shape, { position, hasNext }: Place, report: Report): void {
  const reports = shape === 'reporter' || shape === 'boolean';
  if (shape === 'hat' && position !== 'top')
    report('nested-hat', `${opcode} starts a script. Move it to the top level.`);
  else if (reports && (position === 'statement' || hasNext))
    report('unused-value', `${opcode} only gives a value. Put it alone in a <value> of another block.`);
  else if (!reports && position === 'value') report('no-value', `${opcode} gives no value. Put it in a <next>.`);
  else if (shape === 'cap' && hasNext && !stopsOthers(fields.STOP_OPTION?.value))
    report('after-end', `Nothing can follow ${opcode}. Move or remove its <next>.`);
}

function checkNames({ opcode, fields }: Block, { within }: Place, { scope }: Context, report: Report): void {
  const { target, stage } = scope;
  for (const [name, field] of Object.entries(fields)) {
    const kind = dataKindOf(name);
    if (!kind || dataFinder(target, stage)(kind, field)) continue;
    const known = [target, stage].flatMap(dataOf).flatMap((it) => (it.kind === kind ? it.name : []));
    const declare = `To declare it, put <variable${kind === 'list' ? ' type="list"' : ''}>…</variable> in <variables>.`;
    report(
      `unknown-${kind}`,
      `There is no ${kind} ${quote(field.value)}. ${suggest(field.value, known)} ${declare}`,
      name,
    );
  }
  const parameter = Object.values<string>(PARAMETER_OPCODES).includes(opcode) ? fields.VALUE?.value : undefined;
  if (parameter === undefined || within?.argumentNames.includes(parameter)) return;
  const advice = within ? suggest(parameter, within.argumentNames) : 'Use it under its definition.';
  report('unknown-parameter', `There is no parameter ${quote(parameter)} here. ${advice}`, 'VALUE');
}

/** An editor takes what comes before an opcode's `_` for an extension, and opens nothing if it cannot find that. */
function checkForeign({ opcode, inputs }: Block, { scope, extensions }: Context, report: Report): void {
  const isForeign = (it: string) => extensions.has(prefixOf(it)) && isThirdParty(prefixOf(it));
  if (!isForeign(opcode)) {
    const opcodes = scope.table.all.map((it) => it.opcode);
    return report('unknown-block', `There is no block ${quote(opcode)}. ${suggest(opcode, opcodes)}`);
  }
  for (const [name, { shadow }] of Object.entries(inputs)) {
    if (!shadow || literalOf(shadow) !== undefined || MENUS.has(shadow.opcode) || isForeign(shadow.opcode)) continue;
    report(
      'unknown-shadow',
      `There is no shadow ${quote(shadow.opcode)}. ${suggest(shadow.opcode, ['text', ...MENUS])}`,
      name,
    );
  }
}

function tableBlock(block: Block, info: BlockInfo, context: Context, report: Report): Block {
  const { editor } = context.scope;
  if (!info.editors.includes(editor)) {
    const advice = `Do without it, or set "editor" to "${info.editors[0]}" in gandi.json.`;
    report('other-editor', `This project is for ${editor}, which has no ${info.opcode}. ${advice}`);
  }
  const isGandiReturn = info.opcode === 'procedures_return' && editor === 'gandi';
  const args = isGandiReturn ? [{ ...info.args[0]!, name: RETURN_INPUT.gandi }] : info.args;
  const done = completeSlots({ ...block, mutation: undefined }, args, context, report);
  if (info.opcode !== 'control_stop') return done;
  const hasnext = String(stopsOthers(done.fields.STOP_OPTION?.value));
  return { ...done, mutation: { tagName: 'mutation', children: [], hasnext } };
}

function customCall(block: Block, place: Place, context: Context, report: Report): Block {
  const call = completeCall(block, place.position === 'value', context, report);
  if (!call) return block;
  const { opcode, mutation, ids, args, shape } = call;
  checkPlace(block, shape, place, report);
  const done = completeSlots(block, args, context, report);
  const inputs = args.flatMap(({ name }, at) =>
    Object.hasOwn(done.inputs, name) ? [[ids[at], done.inputs[name]]] : [],
  );
  return { ...done, opcode, mutation, inputs: Object.fromEntries(inputs) as Block['inputs'] };
}

function definition(block: Block, context: Context, report: Report): Block {
  for (const name of Object.keys({ ...block.inputs, ...block.fields }))
    if (name !== 'custom_block')
      report('arguments', `A definition has no ${quote(name)}. Put its body in <next>.`, name);
  const signature = completeSignature(block, context, report);
  return signature ? { ...definitionBlock(signature), comment: block.comment } : block;
}

/** Completes one block, and not the blocks in its inputs. What cannot be completed exactly is reported. */
export function complete(block: Block, place: Place, context: Context, report: Report): Block {
  if (isCall(block)) return customCall(block, place, context, report);
  checkNames(block, place, context, report);
  const info = context.scope.table.byOpcode(block.opcode);
  if (!info) {
    checkForeign(block, context, report);
    return block;
  }
  checkPlace(block, info.shape, place, report);
  return block.opcode === DEFINITION ? definition(block, context, report) : tableBlock(block, info, context, report);
}
