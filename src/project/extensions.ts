// Where a project says that the code of its third-party extensions is.
import { isRecord } from '../base/json-check.ts';
import type { Editor } from '../blocks/index.ts';
import type { Asset, Project, ProjectJson } from './model.ts';

export const tableAt = (holder: unknown, key: string): Record<string, unknown> =>
  isRecord(holder) && isRecord(holder[key]) ? holder[key] : {};

/** TurboWarp and Gandi each have their own table of addresses by id. Gandi reads both. */
export const addressTables = (json: ProjectJson) => ({
  turbowarp: tableAt(json, 'extensionURLs'),
  gandi: tableAt(json.gandi, 'wildExtensions'),
});

/** The models, shaders and code that Gandi keeps for extensions. Their bytes are mostly on its servers. */
export function gandiAssetsOf(json: ProjectJson): Asset[] {
  const { assets } = tableAt(json, 'gandi');
  return Array.isArray(assets) ? (assets.filter(isRecord) as Asset[]) : [];
}

/** TurboWarp's custom fonts. One that the computer has needs no file. */
export const fontsOf = ({ customFonts }: ProjectJson) =>
  (Array.isArray(customFonts) ? customFonts.filter(isRecord) : []) as { family: string; md5ext?: string }[];

export function extensionAddresses({ json }: Project): Map<string, string> {
  const { turbowarp, gandi } = addressTables(json);
  const all = [...Object.entries(gandi).map(([id, entry]) => [id, Object(entry).url]), ...Object.entries(turbowarp)];
  return new Map(all.filter((pair): pair is [string, string] => typeof pair[1] === 'string'));
}

export const GALLERY = 'https://extensions.turbowarp.org';

/** TurboWarp knows where these are, so a project need not say. */
export const SUPPLIED_BY_TURBOWARP = new Map([
  ['text', `${GALLERY}/lab/text.js`],
  ['audiostr', `${GALLERY}/turboloader/audiostream.js`],
  ['faceSensing', `${GALLERY}/lab/face-sensing.js`],
  ['videoSprites', `${GALLERY}/lab/video-sprites.js`],
]);

export function withExtension(project: Project, id: string, url: string, editor: Editor): Project {
  const { json } = project;
  if (extensionAddresses(project).get(id) === url) return project;
  const { turbowarp: addresses, gandi } = addressTables(json);
  const wildExtensions = { ...gandi, [id]: { id, url } };
  return {
    ...project,
    json: {
      ...json,
      extensions: [...new Set([...json.extensions, id])],
      ...(editor === 'gandi' && { gandi: { ...tableAt(json, 'gandi'), wildExtensions } }),
      ...((editor !== 'gandi' || Object.hasOwn(addresses, id)) && { extensionURLs: { ...addresses, [id]: url } }),
    },
  };
}
