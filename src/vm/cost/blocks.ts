// Makes compiled scripts tell `runtime.meter` what their blocks would cost an interpreter.
// The count is of the project's own blocks, since the compiler folds many of them away.
import { remembered } from '../../base/lazy.ts';
import type { JsGenerator } from '../compiler.ts';
import { compilerOf, rewrite } from '../hook.ts';
import type { TurboWarp, VmBlock } from '../turbowarp.ts';
import { entriesOf, priceOf, PRICES, type Counts, type Kind } from './prices.ts';

/** After these, a script always goes straight on to the next block. */
const GOES_STRAIGHT_ON = /^(data_|pen_|motion_(?!glide)|looks_(?!.*(forsecs|andwait)))/;
const LIST_SEARCHES = ['LIST_CONTAINS', 'LIST_INDEX_OF', 'LIST_CONTENTS'];

type Blocks = Record<string, VmBlock>;

function kindOf({ opcode }: VmBlock): Kind {
  if (opcode === 'procedures_call') return 'calls';
  return opcode.startsWith('motion_') ? 'moves' : /^(looks|pen)_/.test(opcode) ? 'looks' : 'statements';
}

function reportersIn({ inputs }: VmBlock, blocks: Blocks): number {
  let count = 0;
  for (const name in inputs) {
    const held = name.startsWith('SUBSTACK') ? undefined : blocks[inputs[name]!.block ?? ''];
    if (held && !held.shadow) count += 1 + reportersIn(held, blocks);
  }
  return count;
}

/** What each block of one sprite costs. Runs of a project share their blocks, and so this. */
const costsIn = remembered((blocks: Blocks) => {
  const work = remembered((block: VmBlock): Counts => ({ [kindOf(block)]: 1, reporters: reportersIn(block, blocks) }));
  const price = remembered((block: VmBlock) => priceOf(work(block)));
  const goesOn = remembered(({ opcode }: VmBlock) => GOES_STRAIGHT_ON.test(opcode));
  const after = (block: VmBlock) => (goesOn(block) ? blocks[block.next ?? ''] : undefined);
  const priceOfRun = remembered((first: VmBlock) => {
    let sum = 0;
    for (let block: VmBlock | undefined = first; block; block = after(block)) sum += price(block);
    return sum;
  });
  return { work, price, after, priceOfRun };
});

/**
 * A straight run of blocks costs the run one addition. If it `isItemised`, each block gives its own counts instead.
 * Call this before any script has run.
 */
export function countBlocks(vm: TurboWarp, isItemised: boolean): void {
  const searches = LIST_SEARCHES.map((name) => compilerOf(vm).InputOpcode[name]);
  const open: (VmBlock | undefined)[] = [];
  /** The conditions of blocks that wait, which are run again in each pass. */
  const awaited = new Map<unknown, VmBlock>();
  /** The next block of the straight run that is being written. */
  let paidFor: VmBlock | undefined;

  function codeFor({ target }: JsGenerator, block: VmBlock, measure: 'price' | 'priceOfRun' = 'price'): string {
    const costs = costsIn(target.blocks._blocks);
    if (!isItemised) return `runtime.meter.spent += ${costs[measure](block)}`;
    return entriesOf(costs.work(block))
      .map(([kind, count]) => `runtime.meter.charge('${kind}', ${count})`)
      .join();
  }

  rewrite(vm, 'cost', {
    block(generator, write, { blockId = '', inputs }) {
      const blocks = generator.target.blocks._blocks;
      const block = blocks[blockId];
      if (block && (isItemised || block !== paidFor))
        generator.source += `${codeFor(generator, block, 'priceOfRun')};\n`;
      if (block?.opcode === 'control_wait_until') awaited.set(inputs.condition, block);
      open.push(block);
      write();
      open.pop();
      paidFor = block && costsIn(blocks).after(block);
    },
    input(generator, write, node) {
      const { opcode, inputs } = node;
      const code = awaited.has(node) ? `(${codeFor(generator, awaited.get(node)!)}, ${write()})` : write();
      if (!searches.includes(opcode)) return code;
      const length = `${generator.referenceVariable(inputs.list)}.value.length`;
      const charge = isItemised ? `charge('items', ${length})` : `spent += ${PRICES.items} * ${length}`;
      return `(runtime.meter.${charge}, ${code})`;
    },
    // An interpreter runs a loop's own block again for each turn.
    turn(generator, write) {
      write();
      const loop = open.at(-1);
      if (loop) generator.source += `${codeFor(generator, loop)};\n`;
    },
  });
}
