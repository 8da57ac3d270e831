import { hasMark, viewOf } from './bytes.ts';
import type { SoundInfo } from './sound.ts';

interface Frame {
  size: number;
  rate: number;
  samples: number;
  /** Where the audio starts, from the start of the frame. */
  body: number;
}

const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
/** By the header's version bits: MPEG 2.5, none, MPEG 2, MPEG 1. */
const RATES = [[11025, 12000, 8000], [], [22050, 24000, 16000], [44100, 48000, 32000]];
/** How much padding may stand between the tags and the first frame. */
const MAX_LEAD = 65536;

function frameAt(bytes: Uint8Array, at: number): Frame | undefined {
  if (bytes[at] !== 0xff || at + 4 > bytes.length) return undefined;
  const [kind, speed, mode] = [bytes[at + 1]!, bytes[at + 2]!, bytes[at + 3]!];
  const isLayer3 = (kind & 0xe6) === 0xe2;
  const version = (kind >> 3) & 3;
  const isMpeg1 = version === 3;
  const rate = RATES[version]![(speed >> 2) & 3];
  const kilobits = (isMpeg1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[speed >> 4];
  if (!isLayer3 || !rate || !kilobits) return undefined;
  const samples = isMpeg1 ? 1152 : 576;
  const isMono = mode >> 6 === 3;
  const sideInfo = isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17;
  return {
    size: Math.floor((samples * kilobits * 125) / rate) + ((speed >> 1) & 1),
    rate,
    samples,
    body: 4 + sideInfo,
  };
}

/** Other data can look like a header or two by chance, so a frame counts if two more follow it or the file ends. */
function nextFrameAt(bytes: Uint8Array, from: number, until: number): number | undefined {
  const startsRun = (at: number, frames: number): boolean => {
    const frame = frameAt(bytes, at);
    return !!frame && (frames === 1 || at + frame.size === bytes.length || startsRun(at + frame.size, frames - 1));
  };
  for (let at = from; at < until; at++) if (startsRun(at, 3)) return at;
  return undefined;
}

/** Where the audio starts, after any ID3 tags. */
export function firstFrameAt(bytes: Uint8Array): number | undefined {
  let at = 0;
  while (hasMark(bytes, at, 'ID3'))
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((size, byte) => size * 128 + byte, 0);
  return nextFrameAt(bytes, at, Math.min(at + MAX_LEAD, bytes.length));
}

/** Samples that players leave out: an encoder's note fills the first frame, and says how much silence it added. */
function unplayed(bytes: Uint8Array, frame: Frame): number {
  if (hasMark(bytes, 36, 'VBRI')) return frame.samples;
  if (!hasMark(bytes, frame.body, 'Xing') && !hasMark(bytes, frame.body, 'Info')) return 0;
  const flags = bytes[frame.body + 7] ?? 0;
  const encoder = [4, 4, 100, 4].reduce((at, size, bit) => at + ((flags >> bit) & 1) * size, frame.body + 8);
  if (encoder + 24 > bytes.length || !['LAME', 'Lavf', 'Lavc'].some((name) => hasMark(bytes, encoder, name)))
    return frame.samples;
  const silence = viewOf(bytes).getUint32(encoder + 20);
  return frame.samples + ((silence >> 12) & 0xfff) + (silence & 0xfff);
}

/** Counts every frame, since the bit rate may vary and a header's total may be missing or wrong. */
export function mp3Info(bytes: Uint8Array): SoundInfo | undefined {
  const start = firstFrameAt(bytes);
  if (start === undefined) return undefined;
  const first = frameAt(bytes, start)!;
  let samples = -unplayed(bytes.subarray(start, start + first.size), first);
  for (let at: number | undefined = start; at !== undefined;) {
    const frame = frameAt(bytes, at);
    samples += frame?.samples ?? 0;
    at = frame ? at + frame.size : nextFrameAt(bytes, at, bytes.length);
  }
  return { rate: first.rate, sampleCount: Math.max(samples, 0) };
}
