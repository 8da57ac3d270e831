// The outline of a project that is too large to list: what is used most, by name.
import { mostUsed } from '../../map/find.ts';
import { mapOf, type Thing } from '../../map/uses.ts';
import type { Target } from '../../project/model.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { clipped, fitted } from '../core/fit.ts';
import { lines, plural, some } from '../core/text.ts';
import { blockCount } from './outline.ts';

const NAME_WIDTH = 40;

/** How many sprites get a line, and how many names of each kind. What all sprites share gets eight times as many. */
const DETAIL = [
  ...[12, 8, 6, 4, 3].map((names) => ({ sprites: 25, names })),
  ...[16, 10, 6, 3].map((sprites) => ({ sprites, names: 3 })),
  { sprites: 3, names: 1 },
  { sprites: 0, names: 0 },
];

const DEEPER =
  '[The most used come first. "inspect" with a name says which lines write, read, send or call it, and with a target outlines one sprite in full.]';

export function overviewOf(snapshot: Snapshot, head: string, room: number): string {
  const { things, syntax } = mapOf(snapshot);
  const used = mostUsed(things).filter(({ uses }) => uses.length > 0);
  const [stage, ...sprites] = snapshot.state.units.map(({ target }) => target) as [Target, ...Target[]];
  const isOn = (target: Target, it: Thing, verb: string) =>
    it.uses.some((use) => use.verb === verb && syntax.pageOf(use.node).target === target);
  const names = (test: (it: Thing) => unknown) => used.filter(test).map(({ name }) => clipped(name, NAME_WIDTH));
  const isData = ({ kind }: Thing) => kind === 'variable' || kind === 'list';
  const isShared = ({ target }: Thing) => !target || target === stage;
  const shared = Object.entries({
    'Shared variables': names((it) => it.kind === 'variable' && isShared(it)),
    'Shared lists': names((it) => it.kind === 'list' && isShared(it)),
    Messages: names((it) => it.kind === 'message'),
    Keys: names((it) => it.kind === 'key'),
    Modules: snapshot.state.imported.map((file) => clipped(file, NAME_WIDTH)),
  });
  const largest = [stage, ...sprites.toSorted((a, b) => blockCount(b) - blockCount(a))];
  const parts = largest.slice(0, DETAIL[0]!.sprites + 1).map((target) => ({
    head: `${clipped(snapshot.folderOf(target), 2 * NAME_WIDTH)}/: ${plural(snapshot.scriptsOf(target).length, 'script')}, ${plural(blockCount(target), 'block')}`,
    rows: Object.entries({
      receives: names((it) => isOn(target, it, 'receives')),
      functions: names((it) => it.kind === 'function' && it.target === target),
      variables: names((it) => isData(it) && it.target === target && target !== stage),
    }),
  }));
  const row = (label: string, items: string[], most: number) =>
    items.length && most ? `${label}: ${some(items, most)}` : '';
  return fitted(DETAIL, room, (most) =>
    lines(
      head,
      shared.map(([label, items]) => row(label, items, 8 * most.names)),
      parts
        .slice(0, most.sprites + 1)
        .flatMap((part) => [part.head, ...part.rows.map(([label, items]) => row(`  ${label}`, items, most.names))]),
      row(
        'Smaller sprites',
        largest.slice(most.sprites + 1).map(({ name }) => clipped(String(name), NAME_WIDTH)),
        8 * most.names,
      ),
      DEEPER,
    ),
  );
}
