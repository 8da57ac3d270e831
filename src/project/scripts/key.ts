import { hasPlainMutation } from './foreign.ts';
import { dataKindOf, definitionOf, signatureOf, type DataFinder } from './references.ts';
import { literalOf, shownIn, type Block, type Input, type Script } from './tree.ts';

const text = (value: string) => `${value.length}:${value}`;

/** Most are in order already, and sorting even a short array is slow. */
function sortedKeys(table: object): string[] {
  const keys = Object.keys(table);
  return keys.every((key, at) => !at || keys[at - 1]! < key) ? keys : keys.sort();
}

/** The inputs that count, in an order that does not depend on how they were stored. */
export function orderedInputs(block: Block): [name: string, input: Input | undefined][] {
  if (block.opcode === 'procedures_prototype') return [];
  const { inputs } = block;
  const ids = signatureOf(block)?.argumentIds;
  if (ids) return ids.map((id, at) => [String(at), Object.hasOwn(inputs, id) ? inputs[id] : undefined]);
  return sortedKeys(inputs).map((name) => [name, inputs[name]]);
}

/** Every block that shows, in the same order for any two scripts with the same key. */
export function blocksInOrder(script: Script): Block[] {
  const all: Block[] = [];
  const add = (block: Block) => {
    all.push(block);
    for (const [, input] of orderedInputs(block)) shownIn(input).forEach(add);
  };
  script.blocks.forEach(add);
  return all;
}

function mutationKey(block: Block): string {
  if (hasPlainMutation(block)) return '';
  const signature = signatureOf(block);
  if (!signature) {
    const { tagName, children = [], ...rest } = block.mutation!;
    return JSON.stringify([children, rest]);
  }
  const { proccode, flags, argumentNames, warp } = signature;
  return JSON.stringify([proccode, flags, block.opcode === 'procedures_prototype' && [argumentNames, warp]]);
}

/** Equal for two scripts exactly when their pages say the same: no ids, positions or hidden values. */
export function scriptKey(script: Script, find: DataFinder): string {
  const stack = (blocks: Block[]): string => {
    let key = '';
    for (const block of blocks) {
      const literal = literalOf(block);
      if (literal !== undefined) {
        key += text(literal);
        continue;
      }
      key += `(${block.opcode}${mutationKey(block)}`;
      for (const name of sortedKeys(block.fields)) {
        const [field, kind] = [block.fields[name]!, dataKindOf(name)];
        const data = kind && find(kind, field);
        key += ` ${name}=${data ? `${data.global ? 'g' : 'l'}${data.twin}.${text(data.name)}` : text(field.value)}`;
      }
      for (const [name, input] of orderedInputs(block)) key += ` ${name}[${stack(shownIn(input))}]`;
      key += block.comment ? `//${text(String(block.comment.text))})` : ')';
    }
    return key;
  };
  return stack(script.blocks);
}

/** A script's first block in a few words, such as `event_whenkeypressed space`. */
export function headOf({ blocks: [first] }: Script): string {
  const definition = definitionOf(first!);
  if (definition) return `define ${definition.proccode}`;
  return [first!.opcode, ...Object.values(first!.fields).map(({ value }) => value)].join(' ');
}
