// Custom blocks as functions: the strings at the top of a function's body, and the blocks behind it.
import { remembered } from '../base/lazy.ts';
import { definitionOf, makeBlock, type Block, type Input, type Signature } from '../project/scripts/index.ts';
import { inputTypes, PLACEHOLDER } from '../project/scripts/references.ts';
import { PARAMETER_OPCODES } from './syntax.ts';

export { inputTypes };

export const WITHOUT_REFRESH = 'without screen refresh';

/** Says that a function which returns a value is just its blocks: its loops yield, and it may end with no return. */
export const PLAIN_RETURN = 'plain return';

const SUFFIXES: Record<string, string> = { s: '', n: ':number', b: ':boolean' };

/** The VM keeps labels in plain objects, and throws at a call to one such as `toString`. A space keeps it apart. */
export const plainProccode = (identifier: string, inputs: number): string =>
  identifier + (' %s'.repeat(inputs) || (identifier in Object.prototype ? ' ' : ''));

/** TurboWarp's debugger blocks, which have no definition, expect these same ids. */
export const freshArgumentIds = (count: number): string[] => Array.from({ length: count }, (_, at) => `arg${at}`);

export const parameterOpcode = (type: string | undefined): string =>
  PARAMETER_OPCODES[type === 'b' ? 'booleanParam' : 'param'];

/** A block's words with its inputs named in place: `jump {height} if {on ground?:boolean}`. */
export function labelOf({ proccode, argumentNames }: Signature): string {
  const escape = (text: string) => text.replace(/[\\{}]/g, '\\$&');
  const input = (name: string, type: string) =>
    `{${escape(name).replace(/:(?=(number|boolean)$)/, '\\:')}${SUFFIXES[type]}}`;
  const parts = proccode.split(PLACEHOLDER);
  return parts.map((part, at) => (at % 2 ? input(argumentNames[(at - 1) / 2]!, part) : escape(part))).join('');
}

/** A label's words without its inputs. */
export const nameInLabel = (proccode: string): string =>
  proccode
    .replace(/%[snb]/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

export function parseLabel(label: string): Pick<Signature, 'proccode' | 'argumentNames'> {
  const argumentNames: string[] = [];
  const proccode = label.replace(
    /\\([^])|\{((?:\\[^]|[^\\{}])*?)(?::(number|boolean))?\}/g,
    (_, escaped?: string, name?: string, type?: string) => {
      if (escaped !== undefined) return escaped;
      argumentNames.push(name!.replace(/\\([^])/g, '$1'));
      return `%${type?.[0] ?? 's'}`;
    },
  );
  return { proccode, argumentNames };
}

/** Gandi's own marks on a custom block, as `gandi reporter global`. */
export function gandiDirective({ isreporter, isglobal, targetid = '' }: Signature['flags']): string | undefined {
  if (!isreporter && !isglobal && !targetid) return undefined;
  return `gandi${isreporter ? ' reporter' : ''}${isglobal ? ' global' : ''}${targetid === 'null' ? '' : ` of ${targetid}`}`;
}

/** Gandi marks every custom block that it saves, and other editors can ignore all but these two marks. */
export const needsGandi = ({ isreporter, isglobal }: Signature['flags']): boolean => !!(isreporter ?? isglobal);

export function parseGandiDirective(text: string): Signature['flags'] | undefined {
  const found = /^gandi( reporter)?( global)?(?: of ([^]*))?$/.exec(text);
  if (!found) return undefined;
  const [, reporter, global, targetid = 'null'] = found;
  return {
    ...(reporter && { isreporter: 'true' }),
    ...(global && { isglobal: 'true' }),
    ...(targetid && { targetid }),
  };
}

/** The signature of a `define` hat, if a function can say all of it. */
export function functionOf(block: Block): Signature | undefined {
  const signature = definitionOf(block);
  if (!signature || Object.keys({ ...block.inputs, ...block.fields }).length !== 1) return undefined;
  const { proccode, argumentIds, argumentNames, flags } = signature;
  const count = inputTypes(proccode).length;
  const fits = argumentIds.length === count && argumentNames.length === count && !flags.return;
  return fits && [flags.isreporter, flags.isglobal].every((flag = 'true') => flag === 'true') ? signature : undefined;
}

/** By label, the function that a call reaches: the first with that label. */
export const calleesIn = remembered(
  (functions: ReadonlyMap<string, Signature>) =>
    new Map([...functions].reverse().map((entry) => [entry[1].proccode, entry])),
);

/** Where a block stands. */
export type Position = 'statement' | 'value' | 'condition';

/** The flags of a call that is written as `name(…)`. TurboWarp marks a round call 1 and a pointed one 2. */
export const callFlags = ({ flags }: Signature, position: Position): Signature['flags'] =>
  position === 'statement' || flags.isreporter ? flags : { return: position === 'condition' ? '2' : '1', ...flags };

export const callOpcode = (flags: Signature['flags']): string =>
  flags.isreporter ? 'procedures_call_with_return' : 'procedures_call';

export function callMutation({ proccode, argumentIds, warp, flags }: Signature): Record<string, unknown> {
  const gandi = gandiDirective(flags) && { isreporter: 'false', isglobal: 'false' };
  const argumentids = JSON.stringify(argumentIds);
  return { tagName: 'mutation', children: [], proccode, argumentids, warp: String(warp), ...gandi, ...flags };
}

export function definitionBlock(signature: Signature): Block {
  const { proccode, argumentIds, argumentNames, flags } = signature;
  const types = inputTypes(proccode);
  const inputs = argumentIds.map((id, at): [string, Input] => {
    const shadow = makeBlock(parameterOpcode(types[at]), {}, { VALUE: { value: argumentNames[at]! } });
    return [id, { blocks: [], shadow }];
  });
  const mutation = {
    ...callMutation(signature),
    argumentnames: JSON.stringify(argumentNames),
    argumentdefaults: JSON.stringify(types.map((type) => (type === 'b' ? 'false' : ''))),
    ...(gandiDirective(flags) && { type: 'procedures_prototype' }),
  };
  const shadow = { ...makeBlock('procedures_prototype', Object.fromEntries(inputs)), mutation };
  return makeBlock('procedures_definition', { custom_block: { blocks: [], shadow } });
}
