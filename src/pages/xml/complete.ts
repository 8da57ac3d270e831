// From a block as it was written to one that an editor opens and runs. Printing asks this too, so the two cannot drift.
import { suggest } from '../../base/nearest.ts';
import { RETURN_INPUT, type Block as BlockInfo } from '../../blocks/index.ts';
import { isThirdParty, prefixOf } from '../../blocks/prefixes.ts';
import { dataFinder, dataKindOf, dataOf, isCall, type Block, type Signature } from '../../project/scripts/index.ts';
import { extraParts, faultsOf, unavailable, unknownBlock, VALUES } from '../../project/scripts/validator.ts';
import { stopsOthers, type Place as BlockPlace } from '../../project/scripts/validator.ts';
import { definitionBlock } from '../functions.ts';
import { PARAMETER_OPCODES, quote } from '../syntax.ts';
import { completeCall, completeSignature, DEFINITION } from './custom.ts';
import { completeSlots, reportAll, type Context, type Report } from './slots.ts';

/** `within` is the custom block whose definition a block is in. */
export type Place = BlockPlace & { within?: Signature };

export const positionIn = (inputName: string): Place['position'] =>
  inputName.startsWith('SUBSTACK') ? 'statement' : 'value';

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
  if (!isForeign(opcode)) return reportAll([unknownBlock(opcode, scope.editor, scope.table.all)], report);
  for (const [name, { shadow }] of Object.entries(inputs)) {
    if (!shadow || VALUES.has(shadow.opcode) || isForeign(shadow.opcode)) continue;
    report('unknown-shadow', `There is no shadow ${quote(shadow.opcode)}. ${suggest(shadow.opcode, VALUES)}`, name);
  }
}

function tableBlock(block: Block, info: BlockInfo, place: Place, context: Context, report: Report): Block {
  const { editor } = context.scope;
  reportAll([unavailable(info, editor)], report);
  const isGandiReturn = info.opcode === 'procedures_return' && editor === 'gandi';
  const args = isGandiReturn ? [{ ...info.args[0]!, name: RETURN_INPUT.gandi }] : info.args;
  const form = { name: info.opcode, shape: info.shape, args };
  const done = completeSlots({ ...block, mutation: undefined }, form, place, context, report);
  if (info.opcode !== 'control_stop') return done;
  const hasnext = String(stopsOthers(done.fields.STOP_OPTION?.value));
  return { ...done, mutation: { tagName: 'mutation', children: [], hasnext } };
}

function customCall(block: Block, place: Place, context: Context, report: Report): Block {
  const call = completeCall(block, place.position === 'value', context, report);
  if (!call) return block;
  const { opcode, mutation, ids, args, shape } = call;
  const form = { name: block.opcode, shape, args };
  const done = completeSlots({ ...block, opcode, mutation }, form, place, context, report);
  const inputs = args.flatMap(({ name }, at) =>
    Object.hasOwn(done.inputs, name) ? [[ids[at], done.inputs[name]]] : [],
  );
  return { ...done, inputs: Object.fromEntries(inputs) as Block['inputs'] };
}

function definition(block: Block, place: Place, context: Context, report: Report): Block {
  reportAll(faultsOf({ ...block, mutation: undefined }, place), report);
  for (const name of extraParts(block, [{ name: 'custom_block' }]))
    report('arguments', `A definition has no ${quote(name)}. Put its body in <next>.`, name);
  const signature = completeSignature(block, context, report);
  return signature ? { ...definitionBlock(signature), comment: block.comment } : block;
}

/** Completes one block, and not the blocks in its inputs. What cannot be completed exactly is reported. */
export function complete(block: Block, place: Place, context: Context, report: Report): Block {
  if (isCall(block)) return customCall(block, place, context, report);
  checkNames(block, place, context, report);
  if (block.opcode === DEFINITION) return definition(block, place, context, report);
  const info = context.scope.table.byOpcode(block.opcode);
  if (info) return tableBlock(block, info, place, context, report);
  checkForeign(block, context, report);
  return block;
}
