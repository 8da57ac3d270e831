// What can be told about one sprite's blocks before they run.
import { remembered } from '../../base/lazy.ts';
import type { VmBlock } from '../turbowarp.ts';

/** What working out a value may do, as bits. */
export const DOES = {
  /** It takes a random number. */
  draw: 1,
  /** How many it takes is itself a matter of luck. */
  drawTwice: 2,
  /** It runs a custom block, or a block of an extension. */
  call: 4,
  /** It reads a clock that goes on within a frame. */
  readClock: 8,
  /** It reads something that only a later frame changes. */
  readFrame: 16,
} as const;

const SENSES: Record<string, number> = {
  sensing_dayssince2000: DOES.readClock,
  sensing_current: DOES.readClock,
  sensing_timer: DOES.readFrame,
  sensing_keypressed: DOES.readFrame,
  sensing_mousedown: DOES.readFrame,
  sensing_mousex: DOES.readFrame,
  sensing_mousey: DOES.readFrame,
};

const OWN_CATEGORY = /^(motion|looks|sound|event|control|sensing|operator|data|procedures|argument|pen|music)_/;
export const isOfExtension = ({ opcode, shadow }: VmBlock): boolean => !shadow && !OWN_CATEGORY.test(opcode);

const PROMISING = new Set(
  `looks_sayforsecs looks_thinkforsecs sensing_askandwait sound_playuntildone sound_seteffectto sound_changeeffectby
  sound_setvolumeto sound_changevolumeby`.split(/\s+/),
);
const BRANCHING = new Set(['control_if', 'control_if_else', 'control_all_at_once']);

export const isStackSlot = (name: string): boolean => name.startsWith('SUBSTACK');
export const literalOf = (block: VmBlock | undefined): unknown =>
  block?.shadow ? Object.values(block.fields)[0]?.value : undefined;

interface Procedure {
  isWarp: boolean;
  definition: VmBlock;
}

class Facts {
  private readonly procedures = new Map<string, Procedure>();

  constructor(
    private readonly blocks: Record<string, VmBlock>,
    scripts: string[],
  ) {
    for (const definition of scripts.map((id) => blocks[id]!)) {
      const { proccode, warp } = this.inSlot(definition, 'custom_block')?.mutation ?? {};
      if (proccode !== undefined && !this.procedures.has(proccode))
        this.procedures.set(proccode, { definition, isWarp: String(warp) === 'true' });
    }
  }

  inSlot(block: VmBlock, name: string): VmBlock | undefined {
    return this.blocks[block.inputs[name]?.block ?? ''];
  }

  /** The bits of `DOES`, for a value and all that is in it. */
  private readonly ofValue = remembered((block: VmBlock): number => {
    const { opcode } = block;
    const inner = this.ofInputs(block);
    const index = opcode === 'data_itemoflist' && literalOf(this.inSlot(block, 'INDEX'));
    if (opcode === 'operator_random' || index === 'random' || index === 'any')
      return inner | DOES.draw | (inner & DOES.draw ? DOES.drawTwice : 0);
    return inner | (opcode === 'procedures_call' || isOfExtension(block) ? DOES.call : (SENSES[opcode] ?? 0));
  });

  ofInputs(block: VmBlock): number {
    let bits = 0;
    for (const name in block.inputs) {
      const held = this.inSlot(block, name);
      if (held && !held.shadow && !isStackSlot(name)) bits |= this.ofValue(held);
    }
    return bits;
  }

  /** `first`, the blocks under it, and all that are inside them. */
  from(first: VmBlock | undefined): Set<VmBlock> {
    const found = new Set(first && [first]);
    for (const block of found) {
      const next = this.blocks[block.next ?? ''];
      if (next) found.add(next);
      for (const name in block.inputs) {
        const held = this.inSlot(block, name);
        if (held && !held.shadow) found.add(held);
      }
    }
    return found;
  }

  /** Whether a script goes on from this block when a promise is settled. */
  private awaitsItself(block: VmBlock): boolean {
    const stopsNext = this.blocks[block.next ?? '']?.fields.STOP_OPTION?.value === 'all';
    return !stopsNext && (PROMISING.has(block.opcode) || isOfExtension(block));
  }

  private readonly bodyOf = remembered(({ definition }: Procedure) => {
    const body = [...this.from(definition)];
    return {
      awaits: body.some((block) => this.awaitsItself(block)),
      callees: body.flatMap(({ mutation }) => this.procedures.get(mutation?.proccode ?? '') ?? []),
    };
  });

  /** A custom block, and all that it calls, directly or through others. */
  private readonly reachOf = remembered((procedure: Procedure) => {
    const reached = new Set([procedure]);
    for (const caller of reached) for (const callee of this.bodyOf(caller).callees) reached.add(callee);
    return { reached, awaits: [...reached].some((it) => this.bodyOf(it).awaits) };
  });

  isWarp(proccode: string): boolean {
    return this.procedures.get(proccode)?.isWarp ?? false;
  }

  reaches(proccode: string, other: string): boolean {
    const procedure = this.procedures.get(proccode);
    return !!procedure && this.reachOf(procedure).reached.has(this.procedures.get(other)!);
  }

  /** Whether a custom block may wait on a promise. */
  awaits(proccode: string): boolean {
    const procedure = this.procedures.get(proccode);
    return !!procedure && this.reachOf(procedure).awaits;
  }

  /** A promise can make a custom block lose its "without screen refresh", so there it is known only as it runs. */
  mayLoseWarp(proccode: string): boolean {
    return this.isWarp(proccode) && this.awaits(proccode);
  }

  private unsure?: boolean;
  get isWarpUnsure(): boolean {
    return (this.unsure ??= [...this.procedures.keys()].some((proccode) => this.mayLoseWarp(proccode)));
  }

  holdsAwaitingReporter(block: VmBlock): boolean {
    if (!(this.ofInputs(block) & DOES.call)) return false;
    const values = Object.keys(block.inputs).flatMap((name) =>
      isStackSlot(name) ? [] : [...this.from(this.inSlot(block, name))],
    );
    return values.some(({ opcode, mutation }) => opcode === 'procedures_call' && this.awaits(mutation!.proccode!));
  }

  /** Whether the last thing that a stack block does may be to wait on a promise. */
  endsInPromise(block: VmBlock): boolean {
    if (this.holdsAwaitingReporter(block)) return true;
    if (block.opcode === 'procedures_call') return this.awaits(block.mutation!.proccode!);
    return BRANCHING.has(block.opcode) ? this.stacksEndInPromise(block) : this.awaitsItself(block);
  }

  stacksEndInPromise(block: VmBlock): boolean {
    return Object.keys(block.inputs).some((name) => {
      let last = isStackSlot(name) ? this.inSlot(block, name) : undefined;
      while (last?.next && this.blocks[last.next]) last = this.blocks[last.next];
      return !!last && this.endsInPromise(last);
    });
  }
}

const known = new WeakMap<object, Facts>();

/** For the reader or the generator of a script. Runs of one project share their blocks, and so their facts. */
export function factsOf({ target }: { target: { blocks: { _blocks: Record<string, VmBlock>; _scripts: string[] } } }) {
  const { _blocks, _scripts } = target.blocks;
  if (!known.has(_blocks)) known.set(_blocks, new Facts(_blocks, _scripts));
  return known.get(_blocks)!;
}
