import type { Expression } from './expression.ts';

/** The same for two spellings of one place, such as `Cat.x` and `sprite("Cat").x`. */
const formOf = (expression: Expression) => JSON.stringify(expression, ['op', 'args', 'value']);

interface Kept {
  form: string;
  read: () => unknown;
  value: unknown;
  /** What it was after the green flag's first frame, where `value` is from before that. */
  started?: { value: unknown };
}

/** The values that `before(…)` gives in one run. */
export class Befores {
  private readonly all: Kept[] = [];

  /** Reads a value now, and gives the way to ask for it later. */
  keep(expression: Expression, read: () => unknown): () => unknown {
    const kept = { form: formOf(expression), read, value: read() };
    this.all.push(kept);
    return () => kept.value;
  }

  /** What is put in place by hand is no progress, so a value that `stage` sets or changes starts again from there. */
  across<T>(places: Expression[], stage: () => T): T {
    const forms = places.map(formOf);
    const old = this.all.map(({ read }) => read());
    const staged = stage();
    this.all.forEach((kept, at) => {
      const value = kept.read();
      if (!Object.is(value, old[at]) || forms.some((form) => kept.form.includes(form)))
        Object.assign(kept, { value, started: { value } });
    });
    return staged;
  }

  /** Call this once the flag's scripts have made their resets. */
  markStarted(): void {
    for (const kept of this.all) kept.started ??= { value: kept.read() };
  }

  /** Whether `holds` would answer otherwise if values were taken after the flag's first frame, and not as saved. */
  restsOnSaved(holds: () => boolean): boolean {
    const moved = this.all.filter(({ value, started }) => started && !Object.is(started.value, value));
    if (moved.length === 0) return false;
    const [answer, saved] = [holds(), moved.map(({ value }) => value)];
    for (const kept of moved) kept.value = kept.started!.value;
    const other = holds();
    moved.forEach((kept, at) => (kept.value = saved[at]));
    return other !== answer;
  }
}
