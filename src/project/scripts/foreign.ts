// What another editor adds to a block that a page writes in its plain form: PenguinMod's colours and types of fields.
// It is kept by what the block is, and not by where it stands, so it lasts through edits of the script.
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../base/group.ts';
import { dataKindOf, PROCEDURE_FLAGS, signatureOf } from './references.ts';
import { mapBlocks, walk, type Block, type Script } from './tree.ts';

type Table = Record<string, unknown>;

interface Additions {
  mutation?: Table;
  fieldTypes?: Table;
  /** Of fields that a page knows only by their text. */
  fieldIds?: Record<string, string>;
}

/** For the blocks of each kind in a script, in order. The last stands for all that follow. */
export type ForeignParts = Record<string, Additions[]>;

const FRAME = ['tagName', 'children'];
const WRITTEN = new Set([
  ...FRAME,
  ...PROCEDURE_FLAGS,
  ...'proccode argumentids argumentnames argumentdefaults warp hasnext type'.split(' '),
]);

/** Whether a mutation tells no more than the block's menu does, or only gives a parameter its colour. */
export const hasPlainMutation = ({ opcode, mutation }: Block): boolean =>
  !mutation ||
  opcode === 'control_stop' ||
  (opcode.startsWith('argument_reporter_') && Object.keys(mutation).every((key) => [...FRAME, 'color'].includes(key)));

function additionsOf(block: Block): Additions {
  const { mutation, fields, fieldTypes } = block;
  const isWrittenPlain = mutation && (hasPlainMutation(block) || signatureOf(block));
  const keys = isWrittenPlain ? Object.entries(mutation).filter(([key]) => !WRITTEN.has(key)) : [];
  const ids = Object.entries(fields).flatMap(([name, { id }]) =>
    id && !dataKindOf(name) && name !== 'BROADCAST_OPTION' ? [[name, id] as const] : [],
  );
  return {
    ...(keys.length && { mutation: Object.fromEntries(keys) }),
    ...(fieldTypes && { fieldTypes }),
    ...(ids.length && { fieldIds: Object.fromEntries(ids) }),
  };
}

function kindOf({ opcode, mutation, fields }: Block): string {
  // A variable may be renamed, and every variable has the same type.
  const choices = Object.keys(fields).flatMap((name) => (dataKindOf(name) ? [] : fields[name]!.value));
  return [opcode, mutation?.proccode ?? choices.sort()].flat().join(' ');
}

const isEmpty = (additions: Additions) => Object.keys(additions).length === 0;

function blocksOf({ blocks }: Script): Block[] {
  const all: Block[] = [];
  walk(blocks, (block) => all.push(block));
  return all;
}

export function foreignPartsOf(script: Script): ForeignParts | undefined {
  const blocks = blocksOf(script);
  if (blocks.every((block) => isEmpty(additionsOf(block)))) return undefined;
  const entries = [...groupBy(blocks, kindOf)].flatMap(([kind, alike]) => {
    const all = alike.map(additionsOf);
    while (all.length > 1 && isDeepStrictEqual(all.at(-1), all.at(-2))) all.pop();
    return all.every(isEmpty) ? [] : [[kind, all] as const];
  });
  return Object.fromEntries(entries);
}

function withAdditions(block: Block, { mutation, fieldTypes, fieldIds = {} }: Additions = {}): Block {
  const fields = Object.entries(block.fields).map(([name, field]) => [
    name,
    Object.hasOwn(fieldIds, name) ? { id: fieldIds[name], ...field } : field,
  ]);
  return {
    ...block,
    fields: Object.fromEntries(fields) as Block['fields'],
    ...(mutation && { mutation: { tagName: 'mutation', children: [], ...mutation, ...block.mutation } }),
    ...(fieldTypes && { fieldTypes }),
  };
}

export function withForeignParts(script: Script, parts: ForeignParts): Script {
  const given = new Map<Block, Additions | undefined>();
  for (const [kind, alike] of groupBy(blocksOf(script), kindOf)) {
    if (Object.hasOwn(parts, kind))
      alike.forEach((block, at) => given.set(block, parts[kind]![at] ?? parts[kind]!.at(-1)));
  }
  return mapBlocks(script, (block, was) => (given.has(was) ? withAdditions(block, given.get(was)) : block));
}
