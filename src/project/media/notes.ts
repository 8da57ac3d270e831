// A small synthesiser, for sound effects and music.
import { wavOf, WAVES, type Waveform } from './tone.ts';

export interface Note {
  /** In seconds. */
  start: number;
  seconds: number;
  waveform: Waveform | 'pulse';
  frequency: number;
  sweepTo?: number;
  volume: number;
  /** The seconds in which it falls to about a third of its loudness. */
  decay: number;
}

/** Half the usual rate halves the file, and these waves lose little by it. */
const RATE = 22050;
/** Averaging several points for each sample takes the harshness out of a wave with sharp edges. */
const POINTS = 4;
const ATTACK_SECONDS = 0.002;
const RELEASE_SECONDS = 0.02;

const SHAPES = { ...WAVES, pulse: (phase: number) => (phase < 0.25 ? 1.2 : -0.4) };

/** A WAV file whose loudest point is `peak`. Each note starts and ends in silence, so nothing clicks where it loops. */
export function mix(notes: Note[], length: number, peak: number): Uint8Array {
  const samples = new Float64Array(Math.round(length * RATE));
  for (const { start, seconds, waveform, frequency, sweepTo = frequency, volume, decay } of notes) {
    const first = Math.round(start * RATE);
    const count = Math.min(Math.round(seconds * RATE), samples.length - first);
    const [shape, release] = [SHAPES[waveform], Math.min(RELEASE_SECONDS * RATE, count / 2)];
    for (let at = 0, cycles = 0; at < count; at++) {
      const step = (frequency * (sweepTo / frequency) ** (at / count)) / RATE / POINTS;
      const edge = Math.min(1, at / (ATTACK_SECONDS * RATE), (count - 1 - at) / release);
      let sum = 0;
      for (let point = 0; point < POINTS; point++, cycles += step) sum += shape(cycles % 1, Math.floor(cycles));
      samples[first + at]! += (sum / POINTS) * volume * edge * Math.exp(-at / RATE / decay);
    }
  }
  const loudest = samples.reduce((most, it) => Math.max(most, Math.abs(it)), 0) || 1;
  return wavOf(
    samples.map((it) => (it * peak) / loudest),
    RATE,
  );
}
