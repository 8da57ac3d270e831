// What merged sprites need from outside their own entries: files, extensions and fonts.
import { isDeepStrictEqual } from 'node:util';
import { extensionsAmong, isThirdParty } from '../../blocks/prefixes.ts';
import { extensionAddresses, gandiAssetsOf, tableAt } from '../extensions.ts';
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
    const table = tableAt(own, key);
    for (const [name, value] of Object.entries(tableAt(theirs, key)))
      if (Object.hasOwn(table, name) && !isDeepStrictEqual(table[name], value)) clashes.push(`${key} ${name}`);
  }
  if (added.length) notes.push(`Gandi's files came too: ${added.map((it) => quoted(fileOf(it))).join(', ')}.`);
  for (const name of clashes)
    notes.push(`The two projects differ in Gandi's ${quoted(name)}. The merged sprites now use this project's.`);
  return withFiles(withGandi(project, changes), source, added.map(assetFileName));
}

function withFiles(project: Project, source: Project, names: (string | undefined)[]): Project {
  const wanted = new Set(names);
  return {
    ...project,
    assets: new Map([...[...source.assets].filter(([name]) => wanted.has(name)), ...project.assets]),
  };
}

/** Lists the extensions that the sprites use, with their addresses and saved data. The project's own are kept. */
export function bringExtensions(project: Project, source: Project, sprites: Target[], notes: string[]): Project {
  const { json } = project;
  const used = extensionsAmong(sprites.flatMap((sprite) => [...usageOf(sprite).opcodes]));
  const added = source.json.extensions.filter((id) => used.includes(id) && !json.extensions.includes(id));
  if (added.length) notes.push(`New extensions: ${added.join(', ')}.`);
  const [own, theirs] = [extensionAddresses(project), extensionAddresses(source)];
  for (const id of used) {
    if (own.has(id) && theirs.has(id) && own.get(id) !== theirs.get(id))
      notes.push(`The two projects load the extension ${quoted(id)} from different addresses. This project's is kept.`);
  }
  const lacksAddress = (id: string) => used.includes(id) && !own.has(id);
  const listed = withJson(project, {
    extensions: [...json.extensions, ...added],
    ...joined(json, source.json, 'extensionURLs', lacksAddress),
    ...joined(json, source.json, 'extensionStorage', (id) => used.includes(id)),
  });
  const addressed = withGandi(listed, joined(json.gandi, source.json.gandi, 'wildExtensions', lacksAddress));
  return used.some(isThirdParty) ? bringGandiData(addressed, source, notes) : addressed;
}

const fontsOf = ({ json }: Project) =>
  (Array.isArray(json.customFonts) ? json.customFonts : []) as { family: string; md5ext?: string }[];

/** Costumes and extensions name TurboWarp's custom fonts in their own ways, so every one comes along. */
export function bringFonts(project: Project, source: Project): Project {
  const own = fontsOf(project);
  const added = fontsOf(source).filter(({ family }) => !own.some((font) => font.family === family));
  if (!added.length) return project;
  return withFiles(
    withJson(project, { customFonts: [...own, ...added] }),
    source,
    added.map(({ md5ext }) => md5ext),
  );
}
