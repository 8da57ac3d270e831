// Costumes and sounds.
import { createHash } from 'node:crypto';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { isBlank } from '../media/blank.ts';
import { assetFileName, type Asset, type Project, type Target } from '../model.ts';
import { checkName, namesOf } from './names.ts';
import { nameComparisons, valuesAfterDelete, withMenuValues } from './indirect.ts';
import { nounOf, renamed, type MediumRef } from './references.ts';
import { withTarget } from './update.ts';

export type MediumKind = MediumRef['kind'];

export interface NewMedium {
  name: string;
  bytes: Uint8Array;
  dataFormat: string;
  /** The rest of its entry in project.json, such as a rotation centre or a sample rate. */
  details: object;
}

type Assets = Map<string, () => Uint8Array>;

const md5 = (content: Uint8Array | string) => createHash('md5').update(content).digest('hex');

/** Adds a file under its hash, or under the wished id, unless other bytes have that name. */
export function storeAsset(assets: Assets, bytes: Uint8Array, dataFormat: string, wish = md5(bytes)) {
  const nameOf = (id: string) => `${id}.${dataFormat}`;
  const isTaken = (id: string) => assets.has(nameOf(id)) && Buffer.compare(assets.get(nameOf(id))!(), bytes) !== 0;
  let assetId = isTaken(wish) ? md5(bytes) : wish;
  while (isTaken(assetId)) assetId = md5(assetId);
  if (!assets.has(nameOf(assetId))) assets.set(nameOf(assetId), () => bytes);
  return { assetId, dataFormat, md5ext: nameOf(assetId) };
}

export const mediaOf = ({ costumes, sounds }: Target): Asset[] => [...costumes, ...sounds];

/** Drops the files of `removed` that nothing else uses. */
export function withoutAssets(project: Project, removed: Asset[]): Project {
  const used = new Set(project.json.targets.flatMap(mediaOf).map(assetFileName));
  const assets = new Map(project.assets);
  for (const name of removed.map(assetFileName)) if (!used.has(name)) assets.delete(name);
  return { ...project, assets };
}

export function findMedium(owner: Target, kind: MediumKind, wanted: string | number): MediumRef {
  const names = namesOf(owner[`${kind}s`]);
  const index = typeof wanted === 'number' ? wanted : names.indexOf(wanted);
  const name = names[index];
  if (name !== undefined) return { kind, owner, index, name };
  const problem =
    typeof wanted === 'number'
      ? `at index ${wanted}. It has ${names.length}, and the first is 0.`
      : `${JSON.stringify(wanted)}. ${suggest(wanted, names)}`;
  throw new GandiError('E_NOT_FOUND', `${owner.name} has no ${nounOf({ kind, owner })} ${problem}`);
}

/** Those that stay when more are added. */
export const lastingMedia = (owner: Target, kind: MediumKind): Asset[] =>
  kind === 'costume' && isBlank(owner) ? [] : owner[`${kind}s`];

/** With `replace`, one whose name is taken gets the old one's place. */
export function addMedia(
  project: Project,
  owner: Target,
  kind: MediumKind,
  added: NewMedium[],
  replace = false,
): Project {
  const [media, assets] = [[...lastingMedia(owner, kind)], new Map(project.assets)];
  for (const { name, bytes, dataFormat, details } of added) {
    const old = replace ? namesOf(media).indexOf(name) : -1;
    if (old < 0) checkName(nounOf({ kind, owner }), name, namesOf(media));
    media[old < 0 ? media.length : old] = { name, ...storeAsset(assets, bytes, dataFormat), ...details };
  }
  return withoutAssets({ ...withTarget(project, owner, { [`${kind}s`]: media }), assets }, owner[`${kind}s`]);
}

export function renameMedium(project: Project, medium: MediumRef, name: string): Project {
  const { owner, kind, index } = medium;
  const media: Asset[] = owner[`${kind}s`];
  checkName(nounOf(medium), name, namesOf(media));
  const changes = { [`${kind}s`]: media.with(index, { ...media[index]!, name }) };
  const texts = nameComparisons(project, medium).map((place) => ({ ...place, value: name }));
  return withMenuValues(renamed(project, medium, name, changes), texts);
}

/** Menus that choose a later one by its number keep their choice. */
export function deleteMedium(project: Project, medium: MediumRef): Project {
  const { owner, kind, index } = medium;
  const media: Asset[] = owner[`${kind}s`];
  const changes: Partial<Target> = { [`${kind}s`]: media.toSpliced(index, 1) };
  if (kind === 'costume') {
    if (media.length === 1) {
      throw new GandiError(
        'E_USAGE',
        `This is the only ${nounOf(medium)} of ${owner.name}, and a project does not open without one. Add another first.`,
      );
    }
    const worn = owner.currentCostume ?? 0;
    changes.currentCostume = Math.min(worn > index ? worn - 1 : worn, media.length - 2);
  }
  const deleted = withoutAssets(withTarget(project, owner, changes), [media[index]!]);
  return withMenuValues(deleted, valuesAfterDelete(project, medium));
}
