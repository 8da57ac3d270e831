import { hasMark, viewOf } from './bytes.ts';
import type { SoundInfo } from './sound.ts';

const IMA_ADPCM = 0x11;
const EXTENSIBLE = 0xfffe;
/** The sample sizes in bits that browsers decode, for integers, floats, A-law and µ-law. */
const PLAYABLE_BITS: Record<number, number[]> = { 1: [8, 16, 24, 32], 3: [32], 6: [8], 7: [8] };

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
  const channels = view.getUint16(2, true);
  if (!rate || !blockSize) return undefined;
  // An "extensible" file names its real encoding further on.
  const inner = encoding === EXTENSIBLE && format.length >= 26 ? view.getUint16(24, true) : encoding;
  if (PLAYABLE_BITS[inner]?.includes((8 * blockSize) / channels))
    return { rate, sampleCount: Math.floor(data.length / blockSize) };
  // Scratch decodes ADPCM itself, and only in mono.
  return encoding === IMA_ADPCM && channels === 1 && blockSize > 4
    ? { rate, sampleCount: adpcmSamples(data.length, blockSize) }
    : undefined;
}
