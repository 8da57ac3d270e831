// The sprites and their values after a run. What has changed comes first, and is the last to be left out.
import { isDeepStrictEqual } from 'node:util';
import { uniquelyNamed } from '../../driver/state.ts';
import { codeOf } from '../../driver/stored/show.ts';
import { savedInSourceTerms } from '../../playtest/source.ts';
import { findTarget } from '../../project/find.ts';
import { STAGE_ALIAS, type Target } from '../../project/model.ts';
import type { RunResult, TargetState } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { fitted } from '../core/fit.ts';
import { lines, plural, quote, roomFor, rounded, showValue, some } from '../core/text.ts';

/** How much of each kind to show. `keeps` says of which kinds it shows those that are as they were saved. */
const BRIEF = { targets: 40, variables: 30, lists: 10, items: 8, width: 300, keeps: ['sprites', 'variables', 'lists'] };
const WHOLE = { ...BRIEF, targets: Infinity, variables: Infinity, lists: Infinity, items: 200, width: 6000 };
const CHANGED = { ...BRIEF, keeps: [] };
const DETAIL = [
  BRIEF,
  { ...BRIEF, keeps: ['sprites', 'variables'] },
  { ...BRIEF, keeps: ['sprites'] },
  CHANGED,
  { ...CHANGED, variables: 16, lists: 4, items: 4, width: 120 },
  { ...CHANGED, variables: 8, lists: 2, items: 3, width: 60 },
];
const ROOM = 2000;

/** As a page would write it. An array that is too wide keeps its first items whole. */
export function valueText(value: unknown, width: number): string {
  const text = codeOf(value);
  if (text.length <= width) return text;
  if (!Array.isArray(value) || codeOf(value[0]).length > width) return `${text.slice(0, width)}…`;
  const [, cut] = /^… (\d+) more$/.exec(String(value.at(-1))) ?? [];
  let room = width;
  const shown = value.map(codeOf).filter((item) => (room -= item.length + 2) >= -2);
  return `[${shown.join(', ')}, … ${value.length - shown.length + (cut ? +cut - 1 : 0)} more]`;
}

interface Entry {
  changed: boolean;
  text(most: typeof BRIEF): string;
}

/** A state beside the target as it was saved. */
function compared(snapshot: Snapshot, state: TargetState, target: Target) {
  const saved = savedInSourceTerms(snapshot, target);
  const byName = (table: Target['variables'] | Target['lists']) =>
    new Map<string, unknown>(Object.values(table).map(([name, value]) => [String(name), value]));
  const entries = <Held>(
    now: Record<string, Held>,
    before: Map<string, unknown>,
    show: (held: Held, most: typeof BRIEF) => string,
    asNow: (held: unknown) => unknown,
  ) =>
    Object.entries(now).map(([name, held]): Entry => ({
      changed: !before.has(name) || !isDeepStrictEqual(held, asNow(before.get(name))),
      text: (most) => `${name} = ${show(held, most)}`,
    }));
  const savedAs = (kind: 'variables' | 'lists') =>
    saved ? new Map(Object.entries(saved[kind])) : byName(target[kind]);
  const variables = entries(state.variables, savedAs('variables'), showValue, String);
  const lists = [
    ...entries(
      state.lists,
      savedAs('lists'),
      (items, most) => `[${some(items, most.items, showValue)}]`,
      (items) => [items].flat().map(String),
    ),
    ...entries(
      state.values ?? {},
      new Map(Object.entries(saved?.values ?? {})),
      (value, most) => valueText(value, most.width),
      (value) => value,
    ),
  ];
  const hasMoved =
    state.clone ||
    state.costume !== target.costumes[target.currentCostume ?? 0]?.name ||
    (['x', 'y', 'direction', 'size', 'visible'] as const).some((key) => (target[key] ?? state[key]) !== state[key]);
  return { variables, lists, changed: hasMoved || [...variables, ...lists].some((it) => it.changed) };
}

function targetLines(
  state: TargetState,
  { isStage, clones, variables, lists }: { isStage: boolean; clones: number } & ReturnType<typeof compared>,
  most: typeof BRIEF,
): string[] {
  const { name, clone, x, y, direction, size, visible, costume = '' } = state;
  const facts = isStage
    ? [`backdrop ${quote(costume)}`]
    : [
        `x ${rounded(x)}, y ${rounded(y)}`,
        direction !== 90 && `direction ${rounded(direction)}`,
        size !== 100 && `size ${rounded(size)}`,
        `costume ${quote(costume)}`,
        !visible && 'hidden',
        !clone && clones > 0 && plural(clones, 'clone'),
      ];
  const chosen = (all: Entry[], kind: string) => [
    ...all.filter((it) => it.changed),
    ...all.filter((it) => !it.changed && most.keeps.includes(kind)),
  ];
  const [ownVariables, ownLists] = [chosen(variables, 'variables'), chosen(lists, 'lists')];
  const mostLists = roomFor(ownLists, most.lists);
  const data = [
    some(ownVariables, most.variables, (it) => it.text(most)),
    ...ownLists.slice(0, mostLists).map((it) => it.text(most)),
    ownLists.length > mostLists && `… ${plural(ownLists.length - mostLists, state.values ? 'more name' : 'more list')}`,
  ];
  return [
    `${name}${clone ? ' (clone)' : ''}: ${facts.filter(Boolean).join(', ')}`,
    ...data.filter(Boolean).map((line) => `  ${line}`),
  ];
}

/** Every sprite in brief, or those of `only` in full. */
export function stateText(snapshot: Snapshot, result: RunResult, only?: string[]): string {
  const clones = new Map(Object.entries(result.clones));
  const all = uniquelyNamed(result.targets)
    .map((state, at) => ({ state, isStage: at === 0, clones: clones.get(state.name) ?? 0 }))
    .filter(({ state }) => !only || only.includes(state.name))
    .map((it) => {
      const own = compared(snapshot, it.state, findTarget(snapshot.project, it.isStage ? STAGE_ALIAS : it.state.name));
      return { ...it, ...own, changed: own.changed || it.isStage || it.clones > 0 };
    });
  const room = all.some(({ state }) => state.clone) ? 4 * ROOM : ROOM;
  return fitted(only ? [WHOLE] : DETAIL, room, (most) => {
    const chosen = all.filter(({ changed }) => changed || most.keeps.includes('sprites'));
    // Sprites keep their order for as long as all are shown.
    if (chosen.length > most.targets + 1) chosen.sort((a, b) => +b.changed - +a.changed);
    const count = roomFor(chosen, most.targets);
    const state = lines(
      chosen.slice(0, count).flatMap((it) => targetLines(it.state, it, most)),
      chosen.length > count && `… ${chosen.length - count} more sprites and clones`,
    );
    const leftOut = BRIEF.keeps
      .filter((kind) => !most.keeps.includes(kind))
      .join(', ')
      .replace(/, (?=\w+$)/, ' and ');
    return lines(
      state,
      leftOut
        ? `[Left out: ${leftOut} that are as saved${state.includes('…') ? ', and what … marks' : ''}. "watch" chooses what to report.]`
        : !only && state.includes('…') && '[… marks what is left out. "observe" with target or list gives more.]',
    );
  });
}
