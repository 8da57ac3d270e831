// What merged sprites need from outside their own entries: files, extensions and fonts.
import { isDeepStrictEqual } from 'node:util';
import { GandiError } from '../../base/errors.ts';
import { extensionsAmong, isThirdParty } from '../../blocks/prefixes.ts';
import { extensionAddresses, fontsOf, gandiAssetsOf, tableAt } from '../extensions.ts';
import { assetFileName, type Asset, type Project, type Target } from '../model.ts';
import { usageOf } from '../scripts/usage.ts';
import { storeAsset } from './media.ts';
import { withJson } from './update.ts';

type Table = Record<string, unknown>;

const quoted = JSON.stringify;

/** Copies a sprite's files into `assets`. A file's name need not be its hash, so two projects can disagree about one. */
export function bringMedia(sprite: Target, source: Project, assets: Map<string, () => Uint8Array>): Target {
  const bring = (asset: Asset) => {
    const file = source.assets.get(assetFileName(asset));
    return file ? { ...asset, ...storeAsset(assets, file(), asset.dataFormat, asset.assetId) } : asset;
  };
  return { ...sprite, costumes: sprite.costumes.map(bring), sounds: sprite.sounds.map(bring) };
}

/** The table at `key` with those of the source's entries that are wanted and new, or nothing if there are none. */
function joined(own: unknown, theirs: unknown, key: string, isWanted = (_id: string) => true): Table {
  const table = tableAt(own, key);
  const entries = Object.entries(tableAt(theirs, key)).filter(([id]) => isWanted(id) && !Object.hasOwn(table, id));
  return entries.length ? { [key]: { ...table, ...Object.fromEntries(entries) } } : {};
}

/** A project has room for only one of each, and the sprites of either side may depend on their own. */
function refuseClashes(clashes: string[]): void {
  if (!clashes.length) return;
  throw new GandiError(
    'E_UNSUPPORTED',
    `The two projects differ in ${clashes.join(', ')}, and only one of each can stay. Nothing was merged. Unpack one project, and under "extra" in its gandi.json remove or rename what it can do without. Then merge again.`,
  );
}

/** The names under which two tables hold different things. */
function differing(own: unknown, theirs: unknown, key: string): string[] {
  const [ours, others] = [tableAt(own, key), tableAt(theirs, key)];
  return Object.keys(others).filter(
    (name) => Object.hasOwn(ours, name) && !isDeepStrictEqual(ours[name], others[name]),
  );
}

const withGandi = (project: Project, changes: Table) =>
  Object.keys(changes).length
    ? withJson(project, { gandi: { ...tableAt(project.json, 'gandi'), ...changes } })
    : project;

/** Each extension finds Gandi's files and data in its own way, so all of them come along. */
function bringGandiData(project: Project, source: Project, notes: string[]): Project {
  const [own, theirs] = [project.json.gandi, source.json.gandi];
  const fileOf = ({ name, dataFormat }: Asset) => `${name}.${dataFormat}`;
  const kept = new Map(gandiAssetsOf(project.json).map((asset) => [fileOf(asset), asset]));
  const added = gandiAssetsOf(source.json).filter((asset) => !kept.has(fileOf(asset)));
  const clashes = gandiAssetsOf(source.json)
    .filter((asset) => (kept.get(fileOf(asset)) ?? asset).assetId !== asset.assetId)
    .map(fileOf);
  const changes: Table = added.length ? { assets: [...gandiAssetsOf(project.json), ...added] } : {};
  for (const key of ['spine', 'configs', 'dynamicMenuItems']) {
    Object.assign(changes, joined(own, theirs, key));
    clashes.push(...differing(own, theirs, key).map((name) => `${key} ${name}`));
  }
  refuseClashes(clashes.map((name) => `Gandi's ${quoted(name)}`));
  if (added.length) notes.push(`Gandi's files came too: ${added.map((it) => quoted(fileOf(it))).join(', ')}.`);
  return withFiles(withGandi(project, changes), source, added.map(assetFileName));
}

function withFiles(project: Project, source: Project, names: (string | undefined)[]): Project {
  const wanted = new Set(names);
  return {
    ...project,
    assets: new Map([...[...source.assets].filter(([name]) => wanted.has(name)), ...project.assets]),
  };
}

/** Lists the extensions that the sprites use, with their addresses and saved data. */
export function bringExtensions(project: Project, source: Project, sprites: Target[], notes: string[]): Project {
  const { json } = project;
  const used = extensionsAmong(sprites.flatMap((sprite) => [...usageOf(sprite).opcodes]));
  const added = source.json.extensions.filter((id) => used.includes(id) && !json.extensions.includes(id));
  if (added.length) notes.push(`New extensions: ${added.join(', ')}.`);
  const [own, theirs] = [extensionAddresses(project), extensionAddresses(source)];
  refuseClashes([
    ...used
      .filter((id) => own.has(id) && theirs.has(id) && own.get(id) !== theirs.get(id))
      .map((id) => `the address of the extension ${quoted(id)}`),
    ...differing(json, source.json, 'extensionStorage')
      .filter((id) => used.includes(id))
      .map((id) => `the saved data of the extension ${quoted(id)}`),
  ]);
  const lacksAddress = (id: string) => used.includes(id) && !own.has(id);
  const listed = withJson(project, {
    extensions: [...json.extensions, ...added],
    ...joined(json, source.json, 'extensionURLs', lacksAddress),
    ...joined(json, source.json, 'extensionStorage', (id) => used.includes(id)),
  });
  const addressed = withGandi(listed, joined(json.gandi, source.json.gandi, 'wildExtensions', lacksAddress));
  return used.some(isThirdParty) ? bringGandiData(addressed, source, notes) : addressed;
}

/** Costumes and extensions name TurboWarp's custom fonts in their own ways, so every one comes along. */
export function bringFonts(project: Project, source: Project): Project {
  const [own, theirs] = [fontsOf(project.json), fontsOf(source.json)];
  refuseClashes(
    theirs
      .filter(({ family, md5ext }) => own.some((font) => font.family === family && font.md5ext !== md5ext))
      .map(({ family }) => `the font ${quoted(family)}`),
  );
  const added = theirs.filter(({ family }) => !own.some((font) => font.family === family));
  if (!added.length) return project;
  return withFiles(
    withJson(project, { customFonts: [...own, ...added] }),
    source,
    added.map(({ md5ext }) => md5ext),
  );
}
