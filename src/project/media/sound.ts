import { mp3Info } from './mp3.ts';
import { sniff } from './sniff.ts';
import { wavInfo } from './wav.ts';

/** A sound lasts `sampleCount / rate` seconds, however many channels it has. */
export interface SoundInfo {
  rate: number;
  sampleCount: number;
}

/** Undefined for bytes that are no WAV or MP3 that an editor can play. */
export function soundInfo(bytes: Uint8Array): SoundInfo | undefined {
  const format = sniff(bytes);
  return format === 'wav' ? wavInfo(bytes) : format === 'mp3' ? mp3Info(bytes) : undefined;
}
