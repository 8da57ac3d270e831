import type { PictureOptions } from '../../stage/index.ts';
import type { Played } from '../host.ts';
import type { PageOutcome, Shot } from './protocol.ts';

async function pictureOf(shots: Shot[], options: PictureOptions): Promise<Uint8Array> {
  const { decodePicture, filmFor, withMonitors } = await import('../../stage/index.ts');
  const film = filmFor(options);
  for (const { png, monitors, outlines } of shots)
    film.add(withMonitors(await decodePicture(Buffer.from(png, 'base64')), monitors), outlines);
  return film.finish();
}

/** What a page has sent, as any runner gives it. */
export async function playedFrom(
  { shots, ...played }: PageOutcome,
  picture: PictureOptions | undefined,
): Promise<Played> {
  // JSON has no infinity.
  for (const target of played.result.targets) {
    for (const [name, value] of Object.entries(target.notFinite ?? {})) Object.assign(target, { [name]: +value });
  }
  return picture ? { ...played, picture: await pictureOf(shots, picture) } : played;
}
