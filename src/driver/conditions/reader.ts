import type { Value } from '../../project/model.ts';
import type { Expression, Part } from './expression.ts';
import { FUNCTIONS } from './functions.ts';
import type { Actor, Scene } from './scene.ts';
import { compare } from './values.ts';

/** Gives `undefined` for nothing, such as the lowest clone when there is none. Whatever uses nothing is nothing. */
type Read = () => unknown;

/** Turns expressions into closures over one run. `before(…)` is read at the moment when its expression is first given. */
export class Reader {
  /** The clone that each open question about clones is looking at. */
  readonly each: Actor[] = [];
  private readonly made = new Map<Expression, Read>();

  constructor(readonly scene: Scene) {}

  /** For an expression parsed as a condition. Nothing is false. */
  condition(expression: Expression): () => boolean {
    const read = this.closure(expression);
    return () => Boolean(read());
  }

  /** For an expression parsed as a value. */
  value(expression: Expression): () => Value | undefined {
    return this.closure(expression) as () => Value | undefined;
  }

  /** What each part comes to now, outermost first. */
  parts(expression: Expression): Part[] {
    const parts = new Map<string, Part>();
    const visit = (part: Expression) => {
      const { text } = part;
      if (text !== undefined && (!parts.has(text) || part.op === 'listText'))
        parts.set(text, { text, value: shown(this.closure(part)()) });
      if (part.op !== 'before') part.args.forEach(visit);
    };
    expression.args.forEach(visit);
    if (parts.size === 0 || typeof this.closure(expression)() !== 'boolean') visit(expression);
    return [...parts.values()];
  }

  closure(expression: Expression): Read {
    let read = this.made.get(expression);
    if (!read) this.made.set(expression, (read = this.make(expression)));
    return read;
  }

  private make({ op, args, value }: Expression): Read {
    const { scene, each } = this;
    const reads = args.map((arg) => this.closure(arg));
    const [first, second] = reads as [Read, Read];
    const secondFor = (clone: Actor) => ((each[value as number] = clone), second());
    switch (op) {
      case 'literal':
        return () => value;
      case 'and':
        return () => Boolean(first() && second());
      case 'or':
        return () => Boolean(first() || second());
      case 'not':
        return () => !first();
      case 'before':
        return scene.befores.keep(args[0]!, first);
      case 'each':
        return () => each[value as number];
      case 'filter':
        return () => (first() as Actor[] | undefined)?.filter(secondFor);
      case 'lowest':
      case 'highest':
        return () => least((first() ?? []) as Actor[], secondFor, op === 'lowest' ? 1 : -1);
      case 'said': {
        const hasHeard = scene.happenings.listener();
        return strict(scene, (_, words, by) => hasHeard(String(words), (by as Actor | undefined)?.sprite), reads);
      }
      default: {
        const read = strict(scene, FUNCTIONS[op] as Strict, reads);
        // Sprites and their variables last for the whole run, so they are looked up once.
        const lasts = op === 'stage' || op === 'sprite' || (op === 'data' && /^(stage|sprite)$/.test(args[0]!.op));
        return lasts ? constant(read()) : read;
      }
    }
  }
}

const constant = (value: unknown) => () => value;

type Strict = (scene: Scene, ...args: unknown[]) => unknown;

function strict(scene: Scene, work: Strict, reads: Read[]): Read {
  return () => {
    const args = reads.map((read) => read());
    return args.includes(undefined) ? undefined : work(scene, ...args);
  };
}

function least(clones: Actor[], measure: (clone: Actor) => unknown, sign: number): Actor | undefined {
  let best: { clone: Actor; amount: Value } | undefined;
  for (const clone of clones) {
    const amount = measure(clone) as Value | undefined;
    if (amount !== undefined && (!best || sign * compare(amount, best.amount) < 0)) best = { clone, amount };
  }
  return best?.clone;
}

const LONGEST = 200;

/** As JSON can hold it. */
export function shown(value: unknown): Value | null {
  if (value === undefined) return null;
  if (typeof value === 'boolean' || Number.isFinite(value)) return value as Value;
  const text = Array.isArray(value) ? `[${value.slice(0, LONGEST).join(', ')}]` : String(value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}
