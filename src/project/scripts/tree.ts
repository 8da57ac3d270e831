// Scripts as nested blocks. Like the model, a tree is never changed in place once it has been handed on.
import { LITERAL_SHADOWS } from '../../blocks/index.ts';
import type { CommentJson } from '../model.ts';

export interface Field {
  value: string;
  /** Of a variable, list or message. */
  id?: string;
}

export interface Input {
  /** One reporter, a stack, or nothing. */
  blocks: Block[];
  /** The literal or menu that shows when no reporter covers it. */
  shadow?: Block;
}

export interface Comment extends CommentJson {
  id?: string;
}

/** What project.json shortens to an array, such as a literal or a variable, is a block here too. */
export interface Block {
  /** Absent from a block that is new, or stored as an array inside an input. */
  id?: string;
  opcode: string;
  fields: Record<string, Field>;
  /** An input that holds nothing is absent. */
  inputs: Record<string, Input>;
  mutation?: Record<string, unknown>;
  /** What PenguinMod stores as the third item of a field, by the field's name. */
  fieldTypes?: Record<string, unknown>;
  comment?: Comment;
  /** Keys that other editors add, such as Gandi's `hidden` and `locked`. */
  extra?: Record<string, unknown>;
}

export interface Script {
  /** Never empty. */
  blocks: Block[];
  /** The id of its first block, by which Gandi's frames know it. */
  id?: string;
  x?: number;
  y?: number;
}

/** The blocks that project.json stores as `[type, value, …]`, by type. */
export const PRIMITIVES: ReadonlyMap<number, { opcode: string; field: string }> = new Map([
  ...Object.entries(LITERAL_SHADOWS).map(([type, shadow]) => [Number(type), shadow] as const),
  [11, { opcode: 'event_broadcast_menu', field: 'BROADCAST_OPTION' }],
  [12, { opcode: 'data_variable', field: 'VARIABLE' }],
  [13, { opcode: 'data_listcontents', field: 'LIST' }],
]);

const LITERAL_FIELDS = new Map(Object.values(LITERAL_SHADOWS).map(({ opcode, field }) => [opcode, field]));

export const makeBlock = (opcode: string, inputs: Block['inputs'] = {}, fields: Block['fields'] = {}): Block => ({
  opcode,
  fields,
  inputs,
});

/** The text of a typed-in number, text or colour. */
export function literalOf(block: Block | undefined): string | undefined {
  const field = block && LITERAL_FIELDS.get(block.opcode);
  return field && (block.fields[field]?.value ?? '');
}

/** What a person sees in an input: its blocks, or else its shadow. */
export const shownIn = (input: Input | undefined): Block[] =>
  input?.blocks.length ? input.blocks : input?.shadow ? [input.shadow] : [];

/** Visits each block that shows, a block before its inputs. `holders` is what it sits in, outermost first, during the call. */
export function walk(blocks: Block[], visit: (block: Block, holders: readonly Block[]) => void): void {
  const holders: Block[] = [];
  const descend = (stack: Block[]) => {
    for (const block of stack) {
      visit(block, holders);
      holders.push(block);
      for (const name in block.inputs) descend(shownIn(block.inputs[name]));
      holders.pop();
    }
  };
  descend(blocks);
}

/** Puts every block and shadow through `change`, inputs first. A script in which nothing changes stays the same object. */
export function mapBlocks(script: Script, change: (block: Block, original: Block) => Block): Script {
  const mapStack = (stack: Block[]) => {
    const mapped = stack.map(mapOne);
    return mapped.every((block, at) => block === stack[at]) ? stack : mapped;
  };
  const mapOne = (block: Block): Block => {
    let { inputs } = block;
    for (const [name, input] of Object.entries(inputs)) {
      const [blocks, shadow] = [mapStack(input.blocks), input.shadow && mapOne(input.shadow)];
      if (blocks !== input.blocks || shadow !== input.shadow) inputs = { ...inputs, [name]: { blocks, shadow } };
    }
    return change(inputs === block.inputs ? block : { ...block, inputs }, block);
  };
  const blocks = mapStack(script.blocks);
  return blocks === script.blocks ? script : { ...script, blocks };
}
