import { extname, join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { writeOutput } from '../../workspace/outputs.ts';
import { makeStateFolder } from '../../workspace/state.ts';
import type { Store } from '../../workspace/stores/store.ts';
import type { Session } from '../core/session.ts';
import type { Picture } from '../core/tool.ts';

export type PictureFormat = 'png' | 'jpeg';

export const isAnimation = (savePath: string | undefined): boolean => /\.gif$/i.test(savePath ?? '');

/** A picture's file name decides its format. Call this before the work, so that a bad name fails at once. */
export function pictureFormat(session: Session, savePath: string | undefined, others = ''): PictureFormat {
  if (savePath === undefined) return 'png';
  session.resolve(savePath);
  const extension = extname(savePath).toLowerCase();
  if (extension === '.png') return 'png';
  if (extension === '.jpg' || extension === '.jpeg') return 'jpeg';
  throw new GandiError(
    'E_USAGE',
    `${savePath} is no picture's name. Choose one that ends in .png, .jpg or .jpeg${others}.`,
  );
}

export interface Delivered {
  picture?: Picture;
  /** Where it was saved, if it was. */
  savedAs?: string;
}

/** Hands a picture to a caller that can see, and saves it where asked or where nobody could see it otherwise. */
export async function deliverPicture(
  session: Session,
  { store }: { store: Pick<Store, 'stateFolder'> },
  bytes: Uint8Array,
  savePath: string | undefined,
): Promise<Delivered> {
  const picture =
    session.caller === 'model' && !isAnimation(savePath)
      ? { bytes, mimeType: `image/${pictureFormat(session, savePath)}` }
      : undefined;
  if (picture && savePath === undefined) return { picture };
  const path = session.resolve(savePath ?? join(store.stateFolder, 'stage.png'));
  if (savePath === undefined) makeStateFolder(store.stateFolder);
  await writeOutput(path, bytes, { folder: session.folder, stateFolder: store.stateFolder });
  return { picture, savedAs: session.show(path) };
}
