// The sounds that most games need.
import { createHash } from 'node:crypto';
import type { Effect } from './effect-names.ts';
import { mix, type Note } from './notes.ts';

/** A number between two others, which the seed chooses. */
type Between = (low: number, high: number) => number;

const sweep = (waveform: Note['waveform'], frequency: number, ratio: number, seconds: number, volume = 1): Note => ({
  start: 0,
  seconds,
  waveform,
  frequency,
  sweepTo: frequency * ratio,
  volume,
  decay: seconds / 2.5,
});

/** Notes in semitones from `root`, of which the last rings on. */
const tune = (waveform: Note['waveform'], root: number, semitones: number[], step: number, last: number): Note[] =>
  semitones.map((semitone, at) => ({
    ...sweep(waveform, root * 2 ** (semitone / 12), 1, at === semitones.length - 1 ? last : step),
    start: at * step,
    decay: last / 2.5,
  }));

const RECIPES: Record<Effect, (between: Between) => Note[]> = {
  coin: (between) => tune('square', between(800, 1200), [0, 5], between(0.05, 0.09), between(0.2, 0.35)),
  jump: (between) => [sweep('pulse', between(220, 360), between(2, 3), between(0.14, 0.22))],
  hit: (between) => [
    sweep('noise', between(500, 1000), 0.3, between(0.08, 0.14)),
    sweep('square', between(160, 280), 0.35, between(0.12, 0.2), 0.7),
  ],
  explosion: (between) => [
    sweep('noise', between(200, 500), 0.12, between(0.6, 1)),
    sweep('sine', between(80, 120), 0.35, between(0.3, 0.5)),
  ],
  laser: (between) => [sweep('sawtooth', between(1100, 2000), between(0.12, 0.25), between(0.12, 0.24))],
  powerup: (between) => tune('pulse', between(330, 520), [0, 4, 7, 5, 9, 12, 16], between(0.04, 0.06), 0.2),
  click: (between) => [sweep('triangle', between(700, 1300), between(0.9, 1.2), between(0.04, 0.07))],
  win: (between) => tune('square', between(440, 590), [0, 4, 7, 12, 7, 12], between(0.1, 0.13), 0.7),
  lose: (between) => tune('triangle', between(330, 440), [0, -1, -2, -7], between(0.18, 0.24), 0.7),
};

/** A WAV file. Each seed gives another sound of the same kind. */
export function effectSound(effect: Effect, seed = 1, volume = 0.6): Uint8Array {
  const chances = [...createHash('md5').update(`${effect} ${seed}`).digest()];
  const notes = RECIPES[effect]((low, high) => low + (chances.pop()! / 255) * (high - low));
  return mix(notes, Math.max(...notes.map(({ start, seconds }) => start + seconds)), volume);
}
