// How far a condition is from being true, so that a search can tell when it is getting warmer.
import { comparable } from '../../pages/compile/optimise/operators.ts';
import type { Value } from '../../project/model.ts';
import type { Expression } from './expression.ts';
import { apart, showing } from './functions.ts';
import { itemsOf } from './members.ts';
import type { Reader } from './reader.ts';
import type { Actor } from './scene.ts';

/** For a miss that has no measure, and the farthest that anything is. */
const FAR = 1e9;
const COMPARISONS = new Set(['==', '!=', '===', '!==', '<', '>', '<=', '>=']);

/** 0 exactly when the condition is `wanted`. Otherwise 1, plus the gap between its numbers or sprites. */
export function distanceFrom(condition: Expression, reader: Reader, wanted = true): () => number {
  const { op, args } = condition;
  if (op === 'not') return distanceFrom(args[0]!, reader, !wanted);
  if (op === 'and' || op === 'or') {
    const [one, other] = args.map((part) => distanceFrom(part, reader, wanted)) as [() => number, () => number];
    return (op === 'and') === wanted ? () => one() + other() : () => Math.min(one(), other());
  }
  const holds = reader.condition(condition);
  const gap = gapOf(condition, reader, wanted);
  return () => (holds() === wanted ? 0 : 1 + Math.min(gap(), FAR));
}

function gapOf({ op, args }: Expression, reader: Reader, wanted: boolean): () => number {
  const [first, second] = args.map((part) => reader.closure(part)) as [() => unknown, () => unknown];
  const filter = args[0]?.op === 'length' ? args[0].args[0]! : undefined;
  // `some(…)` is as near as its nearest clone or item.
  if (wanted && op === '>' && filter?.op === 'filter' && args[1]!.value === 0) {
    const [clones, distance] = [reader.closure(filter.args[0]!), distanceFrom(filter.args[1]!, reader)];
    const distanceOf = (item: unknown, at: number) => {
      [reader.each[+filter.value!], reader.each[+filter.value! + 1]] = [item, at];
      return distance();
    };
    return () => (itemsOf(clones()) ?? []).map(distanceOf).reduce((a, b) => Math.min(a, b), FAR);
  }
  if (COMPARISONS.has(op)) {
    return () => {
      const [a, b] = [first(), second()] as (Value | undefined)[];
      return [a, b].some((it) => it === undefined || typeof it === 'object')
        ? FAR
        : Math.abs(comparable(a!) - comparable(b!)) || 0;
    };
  }
  if (op !== 'touching' || !wanted) return () => 0;
  return () => {
    const [ones, others] = [first(), second()].map((actor) => (actor ? showing(actor as Actor) : []));
    return Math.min(...ones!.map((one) => Math.min(...others!.map((other) => apart(one, other) || 0))));
  };
}
