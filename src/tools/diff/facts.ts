// What differs between two projects and stands on no page.
import { extensionAddresses, gandiAssetsOf } from '../../project/extensions.ts';
import { assetFileName, uniqueName, type Asset, type Project, type Target } from '../../project/model.ts';
import { hashOf } from '../../workspace/stores/disk.ts';
import { quote } from '../core/text.ts';

export interface Fact {
  /** The sprite or stage, unless it is about the whole project. */
  owner?: string;
  kind: 'sprite' | 'costume' | 'sound' | 'list' | 'monitor' | 'extension' | 'file' | 'setting';
  name: string;
  change: 'added' | 'removed' | 'changed';
  /** A setting's values. */
  from?: string;
  to?: string;
}

/** A costume whose picture differs. */
export interface Redrawn {
  label: string;
  before?: Uint8Array;
  after?: Uint8Array;
}

interface Entry extends Omit<Fact, 'change'> {
  value: string;
  picture?: () => Uint8Array;
}

const SETTINGS: Record<string, [name: string, usual?: unknown]> = {
  x: ['x', 0],
  y: ['y', 0],
  size: ['size', 100],
  direction: ['direction', 90],
  visible: ['visible', true],
  draggable: ['draggable', false],
  rotationStyle: ['rotation style', 'all around'],
  layerOrder: ['layer'],
  volume: ['volume', 100],
  tempo: ['tempo', 60],
  videoState: ['video', 'on'],
  videoTransparency: ['video transparency', 50],
  textToSpeechLanguage: ['speech language', null],
};

function entriesOfTarget(target: Target, { json, assets }: Project): Entry[] {
  const owner = uniqueName(target, json.targets);
  const setting = (name: string, value: unknown): Entry => ({
    owner,
    kind: 'setting',
    name,
    value: JSON.stringify(value ?? null),
  });
  const medium = (kind: 'costume' | 'sound', asset: Asset): Entry => {
    const file = assets.get(assetFileName(asset));
    const picture = kind === 'costume' ? file : undefined;
    return { owner, kind, name: asset.name, value: file ? hashOf(file) : '', picture };
  };
  return [
    ...Object.entries(SETTINGS).map(([key, [name, usual]]) => setting(name, target[key] ?? usual)),
    setting('costume', target.costumes[target.currentCostume ?? 0]?.name),
    ...target.costumes.flatMap((costume) => [
      medium('costume', costume),
      setting(`centre of ${quote(costume.name)}`, [costume.rotationCenterX, costume.rotationCenterY]),
      setting(`resolution of ${quote(costume.name)}`, costume.bitmapResolution ?? 1),
    ]),
    ...Object.values(target.variables).map(([name, value]) => setting(`variable ${quote(name)}`, String(value))),
    ...Object.values(target.lists).map(([name, items]): Entry => ({
      owner,
      kind: 'list',
      name,
      value: JSON.stringify(items.map(String)),
    })),
    ...target.sounds.map((sound) => medium('sound', sound)),
  ];
}

function entriesOf(project: Project | undefined): Map<string, Entry> {
  if (!project) return new Map();
  const { targets, monitors, extensions } = project.json;
  const addresses = extensionAddresses(project);
  const media = new Set(targets.flatMap(({ costumes, sounds }) => [...costumes, ...sounds]).map(assetFileName));
  const entries: Entry[] = [
    ...targets.flatMap((target): Entry[] => [
      ...(target.isStage ? [] : [{ kind: 'sprite', name: target.name, value: '' } as const]),
      ...entriesOfTarget(target, project),
    ]),
    ...monitors
      .filter(({ visible }) => visible)
      .map(({ opcode, params, spriteName, mode, x, y, width, height, sliderMin, sliderMax }): Entry => {
        const value = JSON.stringify([mode, x, y, width, height, sliderMin, sliderMax]);
        return {
          owner: spriteName ?? undefined,
          kind: 'monitor',
          name: Object.values(params ?? {})[0] ?? opcode,
          value,
        };
      }),
    ...extensions.map((name): Entry => ({ kind: 'extension', name, value: addresses.get(name) ?? '' })),
    ...gandiAssetsOf(project.json).map((it): Entry => ({
      kind: 'file',
      name: `${it.name}.${it.dataFormat}`,
      value: it.assetId,
    })),
    ...[...project.assets]
      .filter(([name]) => !media.has(name))
      .map(([name, file]): Entry => ({ kind: 'file', name, value: hashOf(file) })),
  ];
  return new Map(entries.map((entry) => [JSON.stringify([entry.owner, entry.kind, entry.name]), entry]));
}

/** Only what both have can have moved. */
function reorderings(before: Project | undefined, after: Project | undefined): Fact[] {
  const byName = (project?: Project) =>
    new Map(project?.json.targets.map((target, _, all) => [uniqueName(target, all), target]));
  const earlier = byName(before);
  return [...byName(after)].flatMap(([owner, target]) =>
    (['costume', 'sound'] as const).flatMap((kind): Fact | [] => {
      const names = [earlier.get(owner), target].map((it) => new Set(it?.[`${kind}s`].map(({ name }) => name)));
      const [from, to] = names.map((own) =>
        JSON.stringify([...own].filter((name) => names.every((all) => all.has(name)))),
      );
      return from === to ? [] : { owner, kind: 'setting', name: `${kind} order`, change: 'changed', from, to };
    }),
  );
}

/** Only the names change, and no block that holds one. */
function relabelled({ json, assets }: Project, names: Map<string, string>): Project {
  const targets = json.targets.map((it) => (it.isStage ? it : { ...it, name: names.get(it.name) ?? it.name }));
  const monitors = json.monitors.map((it) => ({
    ...it,
    spriteName: it.spriteName && (names.get(it.spriteName) ?? it.spriteName),
  }));
  return { json: { ...json, targets, monitors }, assets };
}

/** `names` gives the new name of each renamed sprite by its old one. */
export function factsBetween(
  earlier: Project | undefined,
  after: Project | undefined,
  names: Map<string, string>,
): { facts: Fact[]; redrawn: Redrawn[] } {
  const before = earlier && relabelled(earlier, names);
  const [old, now] = [entriesOf(before), entriesOf(after)];
  const facts = [...names].map(([from, to]): Fact => ({
    owner: to,
    kind: 'setting',
    name: 'name',
    change: 'changed',
    from: JSON.stringify(from),
    to: JSON.stringify(to),
  }));
  const redrawn: Redrawn[] = [];
  for (const [key, { owner, kind, name }] of new Map([...old, ...now])) {
    const [was, is] = [old.get(key), now.get(key)];
    if (was?.value === is?.value) continue;
    if (kind !== 'setting') facts.push({ owner, kind, name, change: !was ? 'added' : is ? 'changed' : 'removed' });
    else if (was && is) facts.push({ owner, kind, name, change: 'changed', from: was.value, to: is.value });
    if (was?.picture || is?.picture)
      redrawn.push({ label: `${owner}: ${name}`, before: was?.picture?.(), after: is?.picture?.() });
  }
  return { facts: [...facts, ...reorderings(before, after)], redrawn };
}

export function factText({ owner, kind, name, change, from, to }: Fact): string {
  const what = kind === 'setting' ? `${name} went from ${from} to ${to}` : `${kind} ${quote(name)} was ${change}`;
  return `${owner === undefined ? 'The' : `${quote(owner)}:`} ${what}.`;
}
