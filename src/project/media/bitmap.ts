import { GIF } from 'image-size/types/gif';
import { JPG } from 'image-size/types/jpg';
import { PNG } from 'image-size/types/png';

/** The size of a PNG, JPEG or GIF as it is stored, and its EXIF orientation. Undefined for other or cut-off bytes. */
export function bitmapHeader(bytes: Uint8Array): { width: number; height: number; orientation?: number } | undefined {
  try {
    // The library reads past the end of a view, so it gets a copy.
    const own = new Uint8Array(bytes);
    return [PNG, JPG, GIF].find((reader) => reader.validate(own))?.calculate(own);
  } catch {
    return undefined;
  }
}
