// TurboWarp's gallery. A project names the real one, and the code comes from wherever the setting galleryUrl says.
import { GandiError } from '../../base/errors.ts';
import { GALLERY } from '../../project/extensions.ts';

/** The path of the gallery's file that an address names, if it names one. A query could carry data out, and is dropped. */
export function galleryPath(address: string): string | undefined {
  const { origin, pathname = '' } = URL.parse(address) ?? {};
  return origin === GALLERY && /^(\/[\w-][\w.-]*)+\.js$/.test(pathname) ? pathname : undefined;
}

export function galleryFile(galleryUrl: string, path: string): string {
  if (galleryUrl !== 'off') return galleryUrl.replace(/\/+$/, '') + path;
  throw new GandiError('E_NETWORK', `${GALLERY}${path} has not been fetched yet, and the setting galleryUrl is off.`);
}
