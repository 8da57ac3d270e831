// What merged sprites need from outside their own entries: files, extensions and fonts.
import { assetFileName, type Asset, type Project, type Target } from '../model.ts';
import { usageOf } from '../scripts/usage.ts';
import { storeAsset } from './media.ts';
import { withJson } from './update.ts';

type Table = Record<string, unknown>;

const tableAt = (holder: unknown, key: string): Table => Object((holder as Table | undefined)?.[key]) as Table;

/** Copies a sprite's files into `assets`. A file's name need not be its hash, so two projects can disagree about one. */
export function bringMedia(sprite: Target, source: Project, assets: Map<string, () => Uint8Array>): Target {
  const bring = (asset: Asset) => {
    const file = source.assets.get(assetFileName(asset));
    return file ? { ...asset, ...storeAsset(assets, file(), asset.dataFormat, asset.assetId) } : asset;
  };
  return { ...sprite, costumes: sprite.costumes.map(bring), sounds: sprite.sounds.map(bring) };
}

/** Lists the extensions that the sprites use, with their addresses and saved data. The project's own are kept. */
export function bringExtensions(project: Project, source: Project, sprites: Target[], notes: string[]): Project {
  const opcodes = [...new Set(sprites.flatMap((sprite) => [...usageOf(sprite).opcodes]))];
  const added = source.json.extensions.filter(
    (id) => !project.json.extensions.includes(id) && opcodes.some((opcode) => opcode.startsWith(`${id}_`)),
  );
  if (!added.length) return project;
  notes.push(`New extensions: ${added.join(', ')}.`);
  const joined = (own: unknown, theirs: unknown, key: string): Table => {
    const entries = Object.entries(tableAt(theirs, key)).filter(([id]) => added.includes(id));
    return entries.length ? { [key]: { ...Object.fromEntries(entries), ...tableAt(own, key) } } : {};
  };
  const { json } = project;
  const wild = joined(json.gandi, source.json.gandi, 'wildExtensions');
  return withJson(project, {
    extensions: [...json.extensions, ...added],
    ...joined(json, source.json, 'extensionURLs'),
    ...joined(json, source.json, 'extensionStorage'),
    ...('wildExtensions' in wild && { gandi: { ...tableAt(json, 'gandi'), ...wild } }),
  });
}

const fontsOf = ({ json }: Project) =>
  (Array.isArray(json.customFonts) ? json.customFonts : []) as { family: string; md5ext?: string }[];

/** Costumes and extensions name TurboWarp's custom fonts in their own ways, so every one comes along. */
export function bringFonts(project: Project, source: Project): Project {
  const own = fontsOf(project);
  const added = fontsOf(source).filter(({ family }) => !own.some((font) => font.family === family));
  if (!added.length) return project;
  const files = [...source.assets].filter(([name]) => added.some(({ md5ext }) => md5ext === name));
  return { ...withJson(project, { customFonts: [...own, ...added] }), assets: new Map([...files, ...project.assets]) };
}
