import { hasMark, viewOf } from './bytes.ts';
import type { SoundInfo } from './sound.ts';

const IMA_ADPCM = 0x11;
/** Encodings with one sample of each channel in a block: integer, float, A-law, µ-law and "extensible". */
const UNPACKED = [1, 3, 6, 7, 0xfffe];

/** A chunk's contents. A recording that was cut short holds less than its header says. */
function chunk(bytes: Uint8Array, name: string): Uint8Array | undefined {
  const view = viewOf(bytes);
  for (let at = 12; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, true);
    if (hasMark(bytes, at, name)) return bytes.subarray(at + 8, at + 8 + size);
    at += 8 + size + (size % 2);
  }
  return undefined;
}

/** A block has a 4-byte header, then two samples a byte. Scratch counts the headers' samples only at the two ends. */
function adpcmSamples(size: number, blockSize: number): number {
  const rest = size % blockSize;
  return Math.floor(size / blockSize) * (blockSize - 4) * 2 + 1 + (rest && Math.max(rest - 4, 0) * 2 + 1);
}

export function wavInfo(bytes: Uint8Array): SoundInfo | undefined {
  const [format, data] = [chunk(bytes, 'fmt '), chunk(bytes, 'data')];
  if (!format || format.length < 16 || !data) return undefined;
  const view = viewOf(format);
  const [encoding, rate, blockSize] = [view.getUint16(0, true), view.getUint32(4, true), view.getUint16(12, true)];
  if (!rate || !blockSize) return undefined;
  if (UNPACKED.includes(encoding)) return { rate, sampleCount: Math.floor(data.length / blockSize) };
  // Scratch decodes ADPCM itself, and only in mono.
  const isMono = view.getUint16(2, true) === 1;
  return encoding === IMA_ADPCM && isMono && blockSize > 4
    ? { rate, sampleCount: adpcmSamples(data.length, blockSize) }
    : undefined;
}
