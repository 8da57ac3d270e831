export type Waveform = 'sine' | 'square' | 'triangle' | 'sawtooth' | 'noise';

export interface Tone {
  /** In hertz. */
  frequency?: number;
  /** The frequency at the end. */
  sweepTo?: number;
  seconds?: number;
  waveform?: Waveform;
  /** From 0 to 1. */
  volume?: number;
}

const RATE = 44100;
const HEADER_BYTES = 44;
/** A wave that starts or stops at once is heard as a click. */
const FADE_IN_SECONDS = 0.005;
const FADE_OUT_SECONDS = 0.03;

/** The height of each wave at a phase from 0 to 1, in its nth cycle. */
export const WAVES: Record<Waveform, (phase: number, cycle: number) => number> = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  square: (phase) => (phase < 0.5 ? 1 : -1),
  triangle: (phase) => 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5),
  sawtooth: (phase) => 2 * ((phase + 0.5) % 1) - 1,
  // A new height eight times a cycle, so that the pitch sets how deep it sounds. It is the same every time.
  noise: (phase, cycle) => 2 * ((1e5 * Math.abs(Math.sin(8 * cycle + Math.floor(8 * phase)))) % 1) - 1,
};

/** A 16-bit mono WAV file, from heights between -1 and 1. */
export function wavOf(samples: Float64Array, rate: number): Buffer {
  const wav = Buffer.alloc(HEADER_BYTES + 2 * samples.length);
  wav.write('RIFF    WAVEfmt ');
  wav.write('data', 36);
  const sizes = { 4: wav.length - 8, 16: 16, 24: rate, 28: 2 * rate, 40: 2 * samples.length };
  for (const [at, value] of Object.entries(sizes)) wav.writeUInt32LE(value, Number(at));
  const format = { 20: 1, 22: 1, 32: 2, 34: 16 };
  for (const [at, value] of Object.entries(format)) wav.writeUInt16LE(value, Number(at));
  samples.forEach((height, at) => wav.writeInt16LE(Math.round(0x7fff * height), HEADER_BYTES + 2 * at));
  return wav;
}

/** A WAV file. A sweep moves by equal musical steps. */
export function synthesise(tone: Tone): Uint8Array {
  const { frequency = 440, sweepTo = frequency, seconds = 0.25, waveform = 'sine', volume = 0.6 } = tone;
  const count = Math.round(seconds * RATE);
  const samples = new Float64Array(count);
  const [fadeIn, fadeOut] = [FADE_IN_SECONDS * RATE, Math.min(FADE_OUT_SECONDS * RATE, count / 2)];
  for (let at = 0, cycles = 0; at < count; at++) {
    const loudness = volume * Math.min(1, at / fadeIn, (count - 1 - at) / fadeOut);
    samples[at] = loudness * WAVES[waveform](cycles % 1, Math.floor(cycles));
    cycles += (frequency * (sweepTo / frequency) ** (at / count)) / RATE;
  }
  return wavOf(samples, RATE);
}
