import type { AnyNode } from 'acorn';
import type { Scope, World } from '../scope.ts';
import { Library } from './bind/library.ts';
import type { Names } from './bind/names.ts';
import type { Procedure, Variable } from './ir/index.ts';
import { type Memo } from './memo.ts';
import { attempt, type Source } from './source.ts';

const ACCESSOR = /\b[gs]et\s+(#?[\p{ID_Continue}$]+)\s*\(/gu;
const ONLY_FILLS = /^\.(push|add|clear|length)\b/;

/** Everything that one compilation has made so far. */
export class Program {
  /** How deep the syntax in hand is nested. */
  depth = 0;
  readonly library = new Library();
  /** The names that a getter or a setter may have. */
  readonly accessors = new Set(['size']);
  readonly sources: Source[] = [];
  procedures: Procedure[] = [];
  /** Those at the top of pages and modules. */
  readonly variables: Variable[] = [];
  /** The names at the top of each target's pages. */
  readonly names = new Map<Scope, Names>();
  /** And of each module, by its path. */
  readonly moduleNames = new Map<string, Names>();
  /** All the names of each module of the kit. `moduleNames` has only those that pages can import. */
  readonly kitNames = new Map<string, Names>();
  /** The targets whose blocks do not say all that their pages do. */
  readonly beyondCore = new Set<Scope>();
  /** Variables and lists whose declarations write a number in quotes. */
  readonly holdsText = new Set<Variable>();
  /** Those that are declared with no value, and have none saved. */
  readonly blank = new Set<Variable>();
  /** How many findings each source came with. */
  private readonly found = new Map<Source, number>();
  private readonly pending: (() => void)[] = [];
  private readonly onlyShown = new Map<string, boolean>();

  constructor(
    readonly world: World,
    readonly stage: Scope,
    /** Names whose declarations could not be read. */
    readonly unparsedNames: Set<string>,
    /** The functions that get a custom block for each call, since their calls hand them different things. */
    readonly copied: ReadonlySet<AnyNode>,
    readonly memo: Memo,
  ) {}

  addSource(source: Source): void {
    this.sources.push(source);
    this.found.set(source, source.diagnostics.length);
    for (const name of source.unparsedNames) this.unparsedNames.add(name);
    for (const [, name] of source.text.matchAll(ACCESSOR)) this.accessors.add(name!);
  }

  forgetFindings(): void {
    for (const [{ diagnostics }, count] of this.found) diagnostics.length = count;
  }

  /** `lower` fills in its body when its turn comes, so that a long chain of calls does not nest. */
  add(procedure: Procedure, lower: () => void): void {
    this.procedures.push(procedure);
    this.pending.push(lower);
  }

  lowerPending(): void {
    for (let at = 0; at < this.pending.length; at++) attempt(this.pending[at]!);
    this.pending.length = 0;
  }

  /** Whether a list of the stage is filled and never read. It is then for people, and holds text in place of arrays. */
  isOnlyShown(identifier: string): boolean {
    if (!this.onlyShown.has(identifier)) {
      const use = new RegExp(`(?<![\\w$.]|(let|const) +)${identifier.replaceAll('$', '\\$')}(?![\\w$])`, 'g');
      const fills = ({ text, comments }: Source) =>
        [...text.matchAll(use)].every(
          ({ index }) =>
            ONLY_FILLS.test(text.substr(index + identifier.length, 8)) ||
            comments.some(({ start, end }) => start <= index && index < end),
        );
      this.onlyShown.set(identifier, this.world.globals.has(identifier) && this.sources.every(fills));
    }
    return this.onlyShown.get(identifier)!;
  }
}
