import { BMP } from 'image-size/types/bmp';
import { GIF } from 'image-size/types/gif';
import { JPG } from 'image-size/types/jpg';
import { PNG } from 'image-size/types/png';
import { WEBP } from 'image-size/types/webp';

const READERS = { png: PNG, jpg: JPG, gif: GIF, webp: WEBP, bmp: BMP };

export interface BitmapHeader {
  format: keyof typeof READERS;
  /** As a browser shows it, which is upright. */
  width: number;
  height: number;
  /** How a browser turns or mirrors the stored pixels, as EXIF numbers it. 1 leaves them. */
  orientation: number;
  /** Its colours are CMYK, or have a profile. */
  hasOwnColors: boolean;
}

/** EXIF orientations from this one on are a quarter turn. */
export const FIRST_SIDEWAYS = 5;
const ORIENTATION_TAG = 0x0112;
const EXIF_MARKS: Partial<Record<BitmapHeader['format'], string>> = { jpg: 'Exif\0\0', png: 'eXIf', webp: 'EXIF' };

/** The place of the byte that holds the orientation, or -1. */
export function orientationAt(file: Buffer, format: BitmapHeader['format']): number {
  const mark = EXIF_MARKS[format] ? file.indexOf(EXIF_MARKS[format]) : -1;
  const found = mark < 0 ? null : /MM\0\*|II\*\0/.exec(file.toString('latin1', mark, mark + 20));
  if (!found) return -1;
  const [start, isLittle] = [mark + found.index, found[0].startsWith('II')];
  const read = (at: number, size: number) =>
    at + size > file.length ? 0 : isLittle ? file.readUIntLE(at, size) : file.readUIntBE(at, size);
  const table = start + read(start + 4, 4);
  for (let entry = 0, count = read(table, 2); entry < count; entry++) {
    const at = table + 2 + 12 * entry;
    if (read(at, 2) === ORIENTATION_TAG) return at + (isLittle ? 8 : 9);
  }
  return -1;
}

/** A JPEG's frame header says how many channels it has. */
function isCmyk(file: Buffer): boolean {
  for (let at = 2; at + 9 < file.length && file[at] === 0xff; at += 2 + file.readUInt16BE(at + 2))
    if ([0xc0, 0xc1, 0xc2].includes(file[at + 1]!)) return file[at + 9] === 4;
  return false;
}

/** Undefined for bytes that are no PNG, JPEG, GIF, WebP or BMP, or are cut off before their size. */
export function bitmapHeader(bytes: Uint8Array): BitmapHeader | undefined {
  try {
    // The library reads past the end of a view, so it gets a copy.
    const own = new Uint8Array(bytes);
    const format = (Object.keys(READERS) as BitmapHeader['format'][]).find((it) => READERS[it].validate(own));
    if (!format) return undefined;
    const [{ width, height }, file] = [READERS[format].calculate(own), Buffer.from(own.buffer)];
    // Browsers pass over a WebP's orientation.
    const given = (format !== 'webp' && file[orientationAt(file, format)]) || 1;
    const orientation = given > 8 ? 1 : given;
    const hasOwnColors =
      format === 'jpg' ? isCmyk(file) || file.includes('ICC_PROFILE\0') : format === 'png' && file.includes('iCCP');
    const size = orientation < FIRST_SIDEWAYS ? { width, height } : { width: height, height: width };
    return { format, ...size, orientation, hasOwnColors };
  } catch {
    return undefined;
  }
}
