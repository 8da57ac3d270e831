// Where two runs of one recipe part ways.
import { asNumber, coarse } from '../driver/digest.ts';
import type { RunResult, TargetState } from '../driver/result.ts';
import { uniquelyNamed } from '../driver/state.ts';

export interface Difference {
  /** Absent for what belongs to the whole run. */
  target?: string;
  /** Which of the target's clones, from 1 for the oldest. */
  clone?: number;
  what: string;
  values: [string, string];
}

type Fact = [what: string, value: unknown];

const roughly = (_: string, value: unknown) => (typeof value === 'number' ? coarse(value) / 1e6 : value);

/** The first fact that differs. A list's length comes before its items, so both sides stay in step until then. */
function firstUnlike(facts: Iterable<Fact>, others: Iterator<Fact>): Pick<Difference, 'what' | 'values'> | undefined {
  for (const [what, value] of facts) {
    const [one, other] = [String(value), String((others.next().value as Fact | undefined)?.[1])];
    if (one !== other && coarse(asNumber(one)) !== coarse(asNumber(other))) return { what, values: [one, other] };
  }
  return undefined;
}

function* listFacts(name: string, items: unknown[]): Generator<Fact> {
  yield [`the length of ${name}`, items.length];
  for (const [at, item] of items.entries()) yield [`item ${at + 1} of ${name}`, item];
}

function* targetFacts(target: TargetState): Generator<Fact> {
  for (const name of ['x', 'y', 'direction', 'size', 'visible', 'costume'] as const) yield [name, target[name]];
  for (const [name, value] of Object.entries(target.variables)) yield [`the variable ${JSON.stringify(name)}`, value];
  for (const [name, value] of Object.entries(target.values ?? {})) yield [name, JSON.stringify(value, roughly)];
  for (const [name, items] of Object.entries(target.lists)) yield* listFacts(`the list ${JSON.stringify(name)}`, items);
}

function* runFacts({ bubbles, said, sounds, question }: RunResult): Generator<Fact> {
  const showing = bubbles.map(({ target, text }) => `${target}: ${text}`);
  const heard = sounds.map(({ target, sound, times }) => `${target}: ${sound} ×${times}`);
  yield* listFacts('the bubbles', showing);
  yield* listFacts('what was said', said);
  yield* listFacts('the sounds played', heard);
  yield ['the question', question?.text ?? ''];
}

function byName({ targets }: RunResult): Map<string, TargetState[]> {
  const families = new Map<string, TargetState[]>();
  for (const target of uniquelyNamed(targets)) {
    if (!families.has(target.name)) families.set(target.name, []);
    families.get(target.name)!.push(target);
  }
  return families;
}

/** Every sprite's first difference, or its first clone's, and then the run's own. Both results must list their clones. */
export function differences(one: RunResult, other: RunResult): Difference[] {
  const others = byName(other);
  const found: Difference[] = [];
  for (const [target, family] of byName(one)) {
    const twins = others.get(target)!;
    if (family.length !== twins.length) {
      found.push({ target, what: 'the number of clones', values: [`${family.length - 1}`, `${twins.length - 1}`] });
      continue;
    }
    for (const [clone, state] of family.entries()) {
      const unlike = firstUnlike(targetFacts(state), targetFacts(twins[clone]!));
      if (!unlike) continue;
      found.push({ target, ...(clone > 0 && { clone }), ...unlike });
      break;
    }
  }
  const unlike = firstUnlike(runFacts(one), runFacts(other));
  return unlike ? [...found, unlike] : found;
}
