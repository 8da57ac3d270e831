import type { Drawable } from './drawable.ts';
import type { Changes } from './skin.ts';

const ANSWERS_PER_DRAWABLE = 32;

interface Answer {
  others: Drawable[];
  givenAt: number;
  value: boolean;
}

/** Remembers what sprites were touching, for as long as none of those concerned changes. */
export class Answers {
  private readonly known = new Map<Drawable, Map<number, Answer>>();

  constructor(private readonly changes: Changes) {}

  get(drawable: Drawable, question: number, others: Drawable[], find: () => boolean): boolean {
    let answers = this.known.get(drawable);
    if (!answers) this.known.set(drawable, (answers = new Map()));
    const old = answers.get(question);
    const holds =
      old &&
      drawable.changedAt <= old.givenAt &&
      others.length === old.others.length &&
      others.every((other, index) => other === old.others[index] && other.changedAt <= old.givenAt);
    if (holds) return old.value;
    if (answers.size >= ANSWERS_PER_DRAWABLE) answers.clear();
    const givenAt = this.changes.count;
    const value = find();
    answers.set(question, { others, givenAt, value });
    return value;
  }

  forget(drawable: Drawable): void {
    this.known.delete(drawable);
  }
}
