// Ways to think of an answer. An attempt mostly keeps to one, so a way that is right stays right for a whole quiz.
import { bubbles, pendingQuestion } from '../../../driver/state.ts';
import type { Clues } from './job.ts';
import type { Luck } from '../luck.ts';
import type { Scene } from './scene.ts';

const LONGEST_ANSWER = 200;
const SUMS = [
  (a: number, b: number) => a + b,
  (a: number, b: number) => a - b,
  (a: number, b: number) => a * b,
  (a: number, b: number) => a / b,
];

/** `habit` is a fraction that chooses the way, and the variable or the sum within it. */
export function thinkOfAnswer(scene: Scene, { texts, compared }: Clues, luck: Luck, habit: number): string {
  const { runtime } = scene;
  const byHabit = <Item>(items: Item[]) => items[Math.floor(habit * 1e6) % items.length];
  const data = scene.originals.flatMap(({ variables }) => Object.entries(variables));
  const valueAmong = (chosen: typeof data) => {
    const variable = byHabit(chosen)?.[1];
    if (variable?.type === 'list')
      return luck.oneOf([variable.value[0], variable.value.at(-1), luck.oneOf(variable.value)]);
    return variable?.type === '' ? variable.value : undefined;
  };
  const asked = [pendingQuestion(runtime)?.text, ...bubbles(runtime).map(({ text }) => text)].join(' ');
  const ways = [
    () => luck.oneOf(texts),
    () => luck.oneOf(texts),
    () => valueAmong(data.filter(([id]) => compared.includes(id))),
    () => valueAmong(data),
    () => {
      const [a, b] = (asked.match(/\d+(\.\d+)?/g) ?? []).slice(-2).map(Number);
      return b === undefined ? a : byHabit(SUMS)!(a!, b);
    },
    () => luck.oneOf(asked.match(/[\p{L}\p{N}]+/gu) ?? []),
    () => luck.between(0, 10),
    () => luck.oneOf([luck.span(1, 1000), -luck.span(1, 100), luck.between(1, 99) / 10, '', 'yes', 'no', 'hello']),
  ];
  const answer = ways[Math.floor(habit * ways.length)]!() ?? luck.oneOf(texts) ?? luck.between(0, 10);
  return String(answer).slice(0, LONGEST_ANSWER);
}
