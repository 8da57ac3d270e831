// Custom blocks in their short form: a definition is only a mutation, and a call names its inputs by their parameters.
import { groupBy } from '../../base/group.ts';
import { suggest } from '../../base/nearest.ts';
import type { Argument } from '../../blocks/index.ts';
import { definitionOf, signatureOf, type Block, type Signature } from '../../project/scripts/index.ts';
import { labelFault } from '../../project/scripts/validator.ts';
import {
  callFlags,
  callMutation,
  callOpcode,
  freshArgumentIds,
  functionOf,
  inputTypes,
  needsGandi,
} from '../functions.ts';
import { quote } from '../syntax.ts';
import { reportAll, type Context, type Report } from './slots.ts';

const NO_RETURN_VALUES =
  'Scratch has no return block. Write the function in a page, where it may return a value, or set "editor" to "turbowarp" or "gandi" in gandi.json.';

export const DEFINITION = 'procedures_definition';

/** What a definition declares, in its short form or its full one. */
export function declaredBy(block: Block): Signature | undefined {
  return block.opcode === DEFINITION ? (definitionOf(block) ?? signatureOf(block)) : undefined;
}

/** The custom blocks that these scripts define, by label. */
export const definitionsIn = (tops: Block[]): Map<string, Signature[]> =>
  groupBy(
    tops.flatMap((top) => declaredBy(top) ?? []),
    ({ proccode }) => proccode,
  );

/** Calls that stay keep working, since a definition takes the ids that they give its inputs. */
function withIds(signature: Signature, { scope }: Context): Signature {
  const count = inputTypes(signature.proccode).length;
  const given = signature.argumentIds.filter((id) => id !== '__proto__');
  const own = given.length === count && new Set(given).size === count ? given : freshArgumentIds(count);
  return { ...signature, argumentIds: scope.argumentIds?.get(signature.proccode) ?? own };
}

export function completeSignature(block: Block, context: Context, report: Report): Signature | undefined {
  const signature = declaredBy(block);
  const example = `<mutation proccode="jump %s" argumentnames='["height"]' warp="false"/>`;
  if (!signature) return void report('mutation', `A definition needs a label. Put ${example} in it.`);
  const { proccode, argumentNames, flags } = signature;
  const [label, count] = [quote(proccode), inputTypes(proccode).length];
  if (argumentNames.length !== count)
    return void report('mutation', `${label} has ${count} inputs. Name each in argumentnames, as in ${example}.`);
  reportAll([labelFault(proccode)], report);
  if (context.definitions.get(proccode)?.[1])
    report('defined-twice', `${label} is defined twice. Change a label, or replace the other definition.`);
  if ((needsGandi(flags) || flags.return) && context.scope.editor !== 'gandi')
    report('other-editor', `Only Gandi has ${Object.keys(flags).join(' and ')} on a definition. Remove it.`);
  return withIds(signature, context);
}

const argumentFor = (name: string, type: string): Argument =>
  type === 'b' ? { kind: 'boolean', name } : { kind: 'literal', name, type: type === 'n' ? 4 : 10, default: '' };

/** The call with its whole mutation, and its arguments under the names that it uses for them. */
export function completeCall(block: Block, isValue: boolean, context: Context, report: Report) {
  const given = signatureOf(block);
  if (!given) return void report('mutation', 'A call needs a label. Put <mutation proccode="jump %s"/> in it.');
  const [own, twin] = context.definitions.get(given.proccode) ?? [];
  const defined = own ?? [...(context.scope.globalBlocks?.values() ?? [])].find((it) => it.proccode === given.proccode);
  const label = quote(given.proccode);
  if (!defined) {
    const advice = suggest(given.proccode, context.definitions.keys());
    return void report('unknown-block', `There is no custom block ${label} here. ${advice}`);
  }
  if (twin) return void report('defined-twice', `${label} is defined twice. Change one of the labels.`);
  const callee = own ? withIds(own, context) : defined;
  const { editor } = context.scope;
  if (isValue && !callee.flags.isreporter && editor !== 'turbowarp')
    report(
      'no-value',
      editor === 'scratch' ? NO_RETURN_VALUES : `${label} gives no value. Define it with isreporter="true".`,
    );
  const flags = { ...callFlags(callee, isValue ? 'value' : 'statement') };
  if (flags.return && given.flags.return === '2') flags.return = '2';
  const has = (name: string | undefined) =>
    name !== undefined && [block.inputs, block.fields].some((parts) => Object.hasOwn(parts, name));
  const args = inputTypes(callee.proccode).map((type, at) => {
    const names = [given.argumentIds[at], callee.argumentNames[at], defined.argumentIds[at], callee.argumentIds[at]];
    const mayBeEmpty = type === 'b' && (given.argumentIds[at] ?? callee.argumentNames[at]);
    return argumentFor(mayBeEmpty && !names.some(has) ? mayBeEmpty : (names.find(has) ?? names[1] ?? ''), type);
  });
  if (new Set(args.map(({ name }) => name)).size < args.length)
    report('arguments', `Inputs of ${label} share a name. List ids for them in argumentids, and name them by those.`);
  const shape = flags.isreporter || flags.return ? ('reporter' as const) : ('stack' as const);
  return {
    opcode: callOpcode(flags),
    mutation: callMutation({ ...callee, flags }),
    ids: callee.argumentIds,
    args,
    shape,
  };
}

/** A definition or a call in its short form. Any other block stays as it is. */
export function shortened(block: Block, { definitions }: Context): Block {
  const own = functionOf(block);
  if (own) {
    const { proccode, argumentIds, argumentNames, warp, flags } = own;
    const areFresh = String(argumentIds) === String(freshArgumentIds(argumentIds.length));
    const ids = !areFresh && { argumentids: JSON.stringify(argumentIds) };
    const mutation = { proccode, argumentnames: JSON.stringify(argumentNames), ...ids, warp: String(warp), ...flags };
    return { ...block, inputs: {}, mutation };
  }
  const call = signatureOf(block);
  const callee = call && definitions.get(call.proccode)?.[0];
  if (!callee || String(callee.argumentIds) !== String(call.argumentIds)) return block;
  const { argumentIds, argumentNames } = callee;
  if (new Set([...argumentNames, ...argumentIds, '__proto__']).size !== 2 * argumentIds.length + 1) return block;
  const inputs = argumentIds.flatMap((id, at) =>
    Object.hasOwn(block.inputs, id) ? [[argumentNames[at]!, block.inputs[id]!] as const] : [],
  );
  const mutation = { proccode: call.proccode, ...(call.flags.return && { return: call.flags.return }) };
  return { ...block, inputs: Object.fromEntries(inputs), mutation };
}
