// Copies that other programs leave beside a file. Each would be one more page, costume, sound or sprite.
import type { Diagnostic } from '../../base/diagnostic.ts';
import { fileError } from './json.ts';
import type { Manifest } from './manifest.ts';
import { findPath, folded, folderOfPath, isPage, type Files } from './paths.ts';
import type { Unit } from './state.ts';

/** What git's merge tools, Dropbox, Nextcloud, Syncthing, OneDrive and Nutstore add to the end of a name. */
const CONFLICT =
  /[._](BACKUP|LOCAL|REMOTE|BASE)[._]\d+$| ?[(（][^()（）]*([Cc]onflict|冲突|衝突).*$|[._](sync-)?conflict-\d.*$|[-_ ]冲突.*$|-(DESKTOP|LAPTOP)-[A-Z\d]{7,8}(-\d+)?$/;

/** What file managers, browsers and editors add. People copy a costume or a sprite on purpose, but never a whole page. */
const COPY =
  /(( - | |_)(copy|kopie|copie|copia|cópia|копия|コピー|복사본)|( - | |_|的)?(副本|複製|拷贝|拷貝)| ?\((another )?copy\)| ?[(（]\d+[)）]|\.(bak|backup|old|orig))( ?\(?\d+\)?)?$|^copy of /i;

/** The name without the marks at its end. */
function unmarked(name: string, marks: RegExp[]): string {
  const shorter = marks.reduce((rest, mark) => rest.replace(mark, ''), name);
  return shorter === name ? name : unmarked(shorter, marks);
}

function originalOf(path: string, marks: RegExp[]): string {
  const [, folder, name, ending] = /^(.*\/)([^/]*?)(\.\w+)?$/s.exec(path)!;
  return folder + unmarked(name!, marks) + (ending ?? '');
}

const leftover = (path: string, original: string, effect: string) =>
  fileError(
    path,
    'leftover-copy',
    `This looks like a leftover copy of ${original}, and ${effect}. Move what you need from it and delete it, or give it a name of its own.`,
  );

export function leftovers(files: Files, units: Unit[], { sprites }: Manifest): Diagnostic[] {
  const pages = [...files.keys()].flatMap((path) => {
    if (!isPage(path) || !folderOfPath(path)) return [];
    const original = originalOf(path, [CONFLICT, COPY]);
    const isCopy = original !== path && (findPath(files, original) || originalOf(path, [CONFLICT]) !== path);
    return isCopy ? leftover(path, original, 'its scripts would run too') : [];
  });
  const others = units.flatMap(({ folder, body }) => {
    const media = body.media.flatMap(({ path, kind, isUnlisted }) => {
      if (!isUnlisted) return [];
      const [own, original] = [`${folder}/${path}`, originalOf(`${folder}/${path}`, [CONFLICT])];
      return original !== own && files.has(original) ? leftover(own, original, `would join the ${kind}`) : [];
    });
    const original = unmarked(folder, [CONFLICT]);
    const isCopy =
      original !== folder &&
      units.some((it) => it.folder === original) &&
      !sprites.some((it) => folded(it) === folded(folder));
    return isCopy ? [leftover(folder, original, 'would be one more sprite'), ...media] : media;
  });
  return [...pages, ...others];
}
