// Where a project says that the code of its third-party extensions is.
import { isRecord } from '../base/json-check.ts';
import type { Editor } from '../blocks/index.ts';
import type { Project } from './model.ts';

const tableAt = (holder: unknown, key: string) => (isRecord(holder) && isRecord(holder[key]) ? holder[key] : {});

/** By id. TurboWarp and Gandi each have their own place for them. */
export function extensionAddresses({ json }: Project): Map<string, string> {
  const wild = Object.entries(tableAt(json.gandi, 'wildExtensions'));
  const all = [
    ...wild.map(([id, entry]) => [id, Object(entry).url]),
    ...Object.entries(tableAt(json, 'extensionURLs')),
  ];
  return new Map(all.filter((pair): pair is [string, string] => typeof pair[1] === 'string'));
}

export function withExtension(project: Project, id: string, url: string, editor: Editor): Project {
  const { json } = project;
  if (extensionAddresses(project).get(id) === url) return project;
  const addresses = tableAt(json, 'extensionURLs');
  const wildExtensions = { ...tableAt(json.gandi, 'wildExtensions'), [id]: { id, url } };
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
