// How values flow between types. Kinds only grow and shapes only merge, so inference comes to an end.
import { ARRAY, LETTERS, RECORD } from '../../kinds.ts';
import { ANY_TRAITS, traitsOf, UNLISTED } from './traits.ts';
import { rootOf, Shape, typeOf, type Site, type Type } from './types.ts';

const MOST_WORDS = 32;

export class Flows {
  /** Something has grown since this was last cleared. */
  changed = false;
  private readonly all: Shape[] = [];

  shapes(): Shape[] {
    return this.all.filter(({ merged }) => !merged);
  }

  add(to: Type, kinds: number, traits = ANY_TRAITS): void {
    const gained = kinds & LETTERS ? traits & ~to.traits : 0;
    if ((to.kinds | kinds) === to.kinds && !gained) return;
    to.traits |= gained;
    to.kinds |= kinds;
    this.changed = true;
  }

  /** Texts that are known one by one. */
  addWords(to: Type, words: readonly string[]): void {
    for (const word of words) {
      if (to.words?.includes(word)) continue;
      const isListed = !(to.traits & UNLISTED) && (to.words?.length ?? 0) < MOST_WORDS;
      this.add(to, LETTERS, traitsOf(word) | (isListed ? 0 : UNLISTED));
      if (!isListed) continue;
      to.words = [...(to.words ?? []), word];
      this.changed = true;
    }
  }

  fraction(to: Type, mayBe: boolean | undefined): void {
    if (mayBe && !to.isFractional) this.changed = to.isFractional = true;
  }

  /** `kinds` are those of `from` that arrive. */
  flow(to: Type, from: Type, kinds = from.kinds): void {
    this.add(to, kinds, from.traits);
    if (kinds & LETTERS && from.words && !(to.traits & UNLISTED)) this.addWords(to, from.words);
    this.fraction(to, from.isFractional);
    if (from.isQuotient && !to.isQuotient) this.changed = to.isQuotient = true;
    if (kinds & RECORD && from.record) to.record = this.unify(to.record, from.record);
    if (kinds & ARRAY && from.array) to.array = this.unify(to.array, from.array);
  }

  /** Two references can be compared only if they are stored alike. */
  meet(a: Type, b: Type): void {
    if (a.record && b.record) this.unify(a.record, b.record);
    if (a.array && b.array) this.unify(a.array, b.array);
  }

  mark(shape: Shape, fact: 'needsClass' | 'isKeyed' | 'missesKeys' | 'shrinks'): void {
    if (!shape[fact]) this.changed = shape[fact] = true;
  }

  /** Kinds that may be at any place of an array. */
  scatter(shape: Shape, kinds: number): void {
    if ((shape.anywhere | kinds) === shape.anywhere) return;
    shape.anywhere |= kinds;
    this.changed = true;
  }

  place(shape: Shape, at: number, kinds: number): void {
    const had = shape.places[at] ?? 0;
    shape.places[at] = had | kinds;
    if (shape.places[at] !== had) this.changed = true;
  }

  field(shape: Shape, name: string): Type {
    if (!shape.fields.has(name)) {
      shape.fields.set(name, typeOf(0));
      this.changed = true;
    }
    return shape.fields.get(name)!;
  }

  /** Makes `type` hold what the site makes. */
  make(type: Type, site: Site): Shape {
    if (!site.shape) {
      site.shape = new Shape(site.kind);
      site.shape.sites.push(site);
      this.all.push(site.shape);
    }
    this.add(type, site.kind === 'array' ? ARRAY : RECORD);
    return (type[site.kind] = rootOf(site.shape));
  }

  private unify(one: Shape | undefined, other: Shape): Shape {
    const [kept, gone] = [one && rootOf(one), rootOf(other)];
    if (!kept || kept === gone) return gone;
    this.changed = true;
    gone.merged = kept;
    kept.sites.push(...gone.sites);
    for (const name of gone.assigned) kept.assigned.add(name);
    for (const fact of ['needsClass', 'isKeyed', 'missesKeys', 'shrinks'] as const) kept[fact] ||= gone[fact];
    gone.places.forEach((kinds, at) => this.place(kept, at, kinds));
    this.scatter(kept, gone.anywhere);
    // Merging the parts may merge `kept` itself into another.
    this.flow(kept.items, gone.items);
    for (const [name, type] of gone.fields) this.flow(this.field(rootOf(kept), name), type);
    return rootOf(kept);
  }
}
