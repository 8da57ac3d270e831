import { compare } from '../../pages/compile/optimise/operators.ts';
import type { Value } from '../../project/model.ts';
import { ABSENT, isNullish, readName } from '../stored/read.ts';
import { codeOf, plainOf } from '../stored/show.ts';
import type { Expression, Part } from './expression.ts';
import { FUNCTIONS, memoryOf, type FunctionName } from './functions.ts';
import { itemsOf } from './members.ts';
import type { Actor, Scene } from './scene.ts';
import { Statements } from './statements.ts';
import { isTrue } from './values.ts';

/** Gives `undefined` for nothing, such as the lowest clone when there is none. Whatever uses nothing is nothing. */
type Read = () => unknown;

/** Turns expressions into closures over one run. `before(…)` is read at the moment when its expression is first given. */
export class Reader {
  /** What each open function of a clone or an item is looking at, and the locals of the game's functions. */
  readonly each: unknown[] = [];
  private readonly statements = new Statements(this.each);
  private readonly made = new Map<Expression, Read>();

  constructor(readonly scene: Scene) {}

  /** For an expression parsed as a condition. Nothing is false. */
  condition(expression: Expression): () => boolean {
    const read = this.closure(expression);
    return () => isTrue(read());
  }

  /** For an expression parsed as a value. Null, undefined and objects are nothing here. */
  value(expression: Expression): () => Value | undefined {
    const read = this.closure(expression);
    return () => {
      const value = read();
      return typeof value === 'object' ? undefined : (value as Value | undefined);
    };
  }

  /** What each part comes to now, outermost first. */
  parts(expression: Expression): Part[] {
    const parts = new Map<string, Part>();
    const visit = (part: Expression) => {
      const { text } = part;
      if (text !== undefined && (!parts.has(text) || part.op === 'listText'))
        parts.set(text, partOf(text, this.closure(part)(), part));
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

  private make(expression: Expression): Read {
    const { op, args, value, stored } = expression;
    const { scene, each } = this;
    if (stored) {
      const owner = this.closure(args[0]!.args[0]!) as () => Actor | undefined;
      return (actor = owner()) => actor && readName(memoryOf(actor), stored);
    }
    const reads = args.map((arg) => this.closure(arg));
    const [first, second, third] = reads as [Read, Read, Read];
    const secondFor = (item: unknown, at?: number, total?: unknown) => {
      [each[+value!], each[+value! + 1], each[+value! + 2]] = [item, at, total];
      return second();
    };
    const holdsFor = (item: unknown, at: number) => isTrue(secondFor(item, at));
    const orFalse = (side: unknown) => (side === undefined ? false : side);
    switch (op) {
      case 'literal':
        return () => value;
      case 'and':
        return (left = first()) => orFalse(isTrue(left) ? second() : left);
      case 'or':
        return (left = first()) => (isTrue(left) ? left : orFalse(second()));
      case 'not':
        return () => !isTrue(first());
      case 'choose':
        return () => (isTrue(first()) ? second() : third());
      case '??':
        return (left = first()) => (left === undefined || isNullish(left) ? second() : left);
      case 'chain':
        return (found = first()) => (found === undefined ? ABSENT : found);
      case 'before':
        return scene.befores.keep(args[0]!, first);
      case 'each':
        return () => each[value as number];
      case 'filter':
        return () => itemsOf(first())?.filter(holdsFor);
      case 'findIndex':
        return () => itemsOf(first())?.findIndex(holdsFor);
      case 'map':
        return (made = itemsOf(first())?.map((item, at) => secondFor(item, at))) =>
          made?.includes(undefined) ? undefined : made;
      case 'reduce':
        return () => itemsOf(first())?.reduce((total, item, at) => secondFor(item, at, total), third());
      case 'sort':
        return () => itemsOf(first())?.toSorted((a, b) => Number(secondFor(b, 0, a)));
      case 'lowest':
      case 'highest':
        return () => least((first() ?? []) as Actor[], secondFor, op === 'lowest' ? 1 : -1);
      case 'said': {
        const hasHeard = scene.happenings.listener();
        return strict(scene, (_, words, by) => hasHeard(String(words), (by as Actor | undefined)?.sprite), reads);
      }
      default: {
        const read =
          this.statements.make(expression, reads) ?? strict(scene, FUNCTIONS[op as FunctionName] as Strict, reads);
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

const ROOM = { items: 50, values: 100 };

const cut = (text: string) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

/** As JSON can hold it. */
export function shown(value: unknown): Value | null {
  if (value === undefined) return null;
  if (typeof value === 'boolean' || Number.isFinite(value)) return value as Value;
  return cut(typeof value === 'object' ? codeOf(plainOf(value, ROOM)) : String(value));
}

export function partOf(text: string, value: unknown, { op, stored }: Expression): Part {
  // Scratch's own lists do not tell numbers from text.
  if (Array.isArray(value) && op === 'read' && !stored)
    return { text, value: cut(`[${value.slice(0, LONGEST).join(', ')}]`) };
  return { text, value: shown(value), ...(typeof value === 'object' && { isCode: true }) };
}
