// Works out the game's own functions for a condition. Their locals are slots of the reader, and nothing else changes.
import { GandiError } from '../../base/errors.ts';
import { ABSENT } from '../stored/read.ts';
import type { Expression } from './expression.ts';
import { itemsOf } from './members.ts';
import { isTrue } from './values.ts';

export type Statement = 'call' | 'recur' | 'steps' | 'store' | 'jump' | 'loop' | 'forOf' | 'switch';

type Read = () => unknown;

const MOST = { turns: 1_000_000, depth: 200 };

class Jump {
  constructor(
    readonly way: unknown,
    readonly value: unknown,
  ) {}
}

function giveUp(cause: string): never {
  throw new GandiError('E_CONDITION', `A function that a condition calls ${cause}. Give it less to do.`);
}

export class Statements {
  /** By the slot of the first parameter. */
  private readonly bodies = new Map<number, Read>();
  private depth = 0;
  private turns = 0;

  constructor(private readonly slots: unknown[]) {}

  /** Undefined for any other kind of expression. */
  make({ op, value }: Expression, reads: Read[]): Read | undefined {
    const [slot, [first, second, third]] = [Number(value), reads as [Read, Read, Read]];
    switch (op) {
      case 'call':
        return () => {
          this.bodies.set(slot, first);
          return this.call(slot, reads.slice(1));
        };
      case 'recur':
        return () => {
          const outer = [...this.slots];
          const result = this.call(slot, reads);
          Object.assign(this.slots, outer);
          return result;
        };
      case 'steps':
        return () => this.inTurn(reads);
      case 'store':
        return () => void (this.slots[slot] = first());
      case 'jump':
        return () => new Jump(value, reads[0]?.());
      case 'loop':
        return () => this.repeat((turn) => (turn && third(), isTrue(first())), second);
      case 'forOf':
        return (items = itemsOf(first()) ?? []) =>
          this.repeat((turn) => ((this.slots[slot] = items[turn]), turn < items.length), second);
      case 'switch':
        return () => {
          const start = reads.findIndex((test, at) => at % 2 === 0 && isTrue(test()));
          const left = start < 0 ? undefined : this.inTurn(reads.filter((_, at) => at % 2 && at > start));
          return left?.way === 'break' ? undefined : left;
        };
      default:
        return undefined;
    }
  }

  private call(slot: number, inputs: Read[]): unknown {
    const values = inputs.map((read) => read());
    if (values.includes(undefined)) return undefined;
    values.forEach((it, at) => (this.slots[slot + at] = it));
    if (this.depth === 0) this.turns = 0;
    this.count();
    try {
      if (++this.depth > MOST.depth) giveUp(`goes more than ${MOST.depth} calls deep`);
      const left = this.bodies.get(slot)!();
      return left instanceof Jump ? left.value : ABSENT;
    } finally {
      this.depth--;
    }
  }

  private count(): void {
    if (++this.turns > MOST.turns) giveUp(`takes more than ${MOST.turns} turns and calls`);
  }

  private inTurn(reads: Read[]): Jump | undefined {
    for (const read of reads) {
      const left = read();
      if (left instanceof Jump) return left;
    }
    return undefined;
  }

  private repeat(goesOn: (turn: number) => boolean, body: Read): Jump | undefined {
    for (let turn = 0; goesOn(turn); turn++) {
      this.count();
      const left = body();
      if (left instanceof Jump && left.way !== 'continue') return left.way === 'break' ? undefined : left;
    }
    return undefined;
  }
}
