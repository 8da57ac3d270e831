// Which scripts of a project are not those that its source makes.
import { groupBy } from '../../base/group.ts';
import type { CompiledScript, Item, Page } from '../../pages/compile/emit/page.ts';
import { scriptsOf, type Script } from '../../project/scripts/index.ts';
import { matchUp, type Likeness } from '../../project/scripts/match.ts';
import { scriptsIn, type Compiled } from '../files/code.ts';
import type { Built } from './build.ts';
import { callsIn, labelOf, partsOf } from './calls.ts';
import { isSame, likeness, markOf } from './record.ts';

export interface Statement {
  page: Page;
  item: Item & { kind: 'script' };
}

/** One statement of a page or one helper, with the scripts that stand in its place. With neither, they are new. */
export interface Difference {
  built: Built;
  statement?: Statement;
  /** What the source makes. */
  olds: CompiledScript[];
  /** Each with the one of `olds` that it was. */
  news: { script: Script; old?: CompiledScript }[];
  /** For a new script: the statement that it follows. */
  after?: Statement;
}

const hashOf = (script: Script) => likeness(script).hash;

/** The statement that each script comes from. A loop that was cut out belongs to the one around it. */
export function statementsOf({ pages, extras }: Compiled): Map<CompiledScript, Statement> {
  const found = new Map<CompiledScript, Statement>();
  for (const page of pages) {
    for (const item of page.items) {
      if (item.kind !== 'script') continue;
      const [statement, last] = [
        { page, item },
        item.firstLine + page.text.slice(item.start, item.end).split('\n').length - 1,
      ];
      found.set(item, statement);
      for (const it of partsOf(item, extras, page.file, [[item.firstLine, last]])) found.set(it, statement);
    }
  }
  return found;
}

const sorted = (all: readonly Likeness[]) =>
  all
    .map(({ hash }) => hash)
    .sort()
    .join();

/** Whether the source makes the scripts that it made when it was written into the project. */
export function isSameBuild(
  { member: { record, isIntact }, compiled }: Built,
  undo: ReadonlyMap<string, string>,
): boolean {
  if (!record || !isIntact) return true;
  const scripts = scriptsIn(compiled).map(({ script }) => script);
  return [undefined, undo].some(
    (it) => sorted(scripts.map((one) => (it ? markOf(one, it) : likeness(one)))) === sorted(record.scripts),
  );
}

/** Pairs that are alike: equal, or with the same beginning. */
function pairsOf(olds: readonly Likeness[], news: readonly Likeness[]): (number | undefined)[] {
  return matchUp(olds, news).map((old, at) => (olds[old ?? -1]?.head === news[at]!.head ? old : undefined));
}

/**
 * The scripts that a target is to have. They are its own, unless today's build is another than the recorded one:
 * then they are today's, with what a person has changed since that record. There are none if the two do not fit.
 */
export function wantedScripts(built: Built, undo: ReadonlyMap<string, string>): Script[] | undefined {
  const { target, record } = built.member;
  const own = scriptsOf(target);
  if (isSameBuild(built, undo)) return [...own];
  const [made, recorded] = [scriptsIn(built.compiled).map(({ script }) => script), record!.scripts];
  const known = new Set(recorded.map(({ hash }) => hash));
  const marks = (all: readonly Script[]) => all.map((it) => (known.has(hashOf(it)) ? likeness(it) : markOf(it, undo)));
  const [ownMarks, madeMarks] = [marks(own), marks(made)];
  const [ownAt, madeAt] = [pairsOf(recorded, ownMarks), pairsOf(recorded, madeMarks)];
  const statements = statementsOf(built.compiled);
  const kept = scriptsIn(built.compiled).flatMap((it, at) => {
    const was = madeAt[at];
    const now = was === undefined ? undefined : ownAt.indexOf(was);
    if (now === undefined) return it.script;
    if (now < 0) return statements.has(it) ? [] : it.script;
    const { hash } = recorded[was!]!;
    return ownMarks[now]!.hash === hash && madeMarks[at]!.hash !== hash ? it.script : own[now]!;
  });
  const wanted = [...kept, ...own.filter((_, at) => ownAt[at] === undefined)];
  const isStranded = (was: number | undefined, at: number) =>
    was !== undefined && !madeAt.includes(was) && ownMarks[at]!.hash !== recorded[was]!.hash;
  const [had, has] = [new Set(own.map(labelOf)), new Set(wanted.map(labelOf))];
  const callsLost = wanted.flatMap(callsIn).some((label) => had.has(label) && !has.has(label));
  return ownAt.some(isStranded) || callsLost ? undefined : wanted;
}

/** Custom blocks that the compiler made, and that nothing calls any more. They need not come back. */
export function leftOver({ compiled }: Built, wanted: readonly Script[]): Set<Script> {
  const made = new Set(compiled.extras.map(({ script }) => hashOf(script)));
  const unreached = new Set(wanted.filter((it) => labelOf(it) !== undefined && made.has(hashOf(it))));
  const byLabel = groupBy(unreached, labelOf);
  const reached = wanted.filter((it) => !unreached.has(it));
  for (const script of unreached.size ? reached : [])
    for (const label of callsIn(script))
      for (const it of byLabel.get(label) ?? []) if (unreached.delete(it)) reached.push(it);
  return unreached;
}

export function differencesIn(built: Built, wanted: readonly Script[]): Difference[] {
  const olds = scriptsIn(built.compiled);
  const marks = [olds.map(({ script }) => likeness(script)), wanted.map(likeness)] as const;
  if (sorted(marks[0]) === sorted(marks[1])) return [];
  const [statements, unused] = [statementsOf(built.compiled), leftOver(built, wanted)];
  const groups = groupBy(olds, (it) => statements.get(it) ?? it);
  const differences = new Map(
    [...groups].map(([key, own]): [unknown, Difference] => [
      key,
      { built, statement: statements.get(own[0]!), olds: own, news: [] },
    ]),
  );
  const changed = new Set<Difference>();
  const left = new Set(olds);
  let after: Statement | undefined;
  matchUp(...marks).forEach((from, at) => {
    const [script, match] = [wanted[at]!, olds[from ?? -1]];
    // A script may get another hat, but a custom block with another label is another block.
    const isAlike =
      match &&
      labelOf(match.script) === labelOf(script) &&
      (statements.has(match) || marks[0][from!]!.head === marks[1][at]!.head);
    if (!isAlike) return void changed.add({ built, olds: [], news: [{ script }], after });
    const difference = differences.get(statements.get(match) ?? match)!;
    left.delete(match);
    if (statements.get(match)?.item === match) after = difference.statement;
    if (!unused.has(script)) difference.news.push({ script, old: match });
    if (!isSame(match.script, script)) changed.add(difference);
  });
  for (const old of left) changed.add(differences.get(statements.get(old) ?? old)!);
  return [...changed];
}

/** Those of `scripts` that are not among `others`. */
export function lacking(scripts: readonly Script[], others: readonly Script[]): Script[] {
  const waiting = groupBy(others, hashOf);
  return scripts.filter((it) => !waiting.get(hashOf(it))?.pop());
}
