// Music from lines of notes, such as "square: C4 E4 G4 - | C4+E4 - . .", with a word for each half of a beat.
import { GandiError } from '../../base/errors.ts';
import { mix, type Note } from './notes.ts';

type Timbre = Pick<Note, 'waveform' | 'volume' | 'decay'>;

/** The volumes make them about equally loud. */
const INSTRUMENTS: Record<string, Timbre> = {
  square: { waveform: 'square', volume: 0.5, decay: 0.9 },
  pulse: { waveform: 'pulse', volume: 0.6, decay: 0.9 },
  sawtooth: { waveform: 'sawtooth', volume: 0.7, decay: 0.9 },
  triangle: { waveform: 'triangle', volume: 1, decay: 3 },
  sine: { waveform: 'sine', volume: 1, decay: 3 },
  pluck: { waveform: 'triangle', volume: 1.2, decay: 0.2 },
};

const DRUMS: Record<string, Omit<Note, 'start' | 'seconds'>> = {
  kick: { waveform: 'sine', frequency: 150, sweepTo: 40, volume: 1.6, decay: 0.06 },
  snare: { waveform: 'noise', frequency: 900, volume: 0.9, decay: 0.05 },
  hat: { waveform: 'noise', frequency: 2700, volume: 0.4, decay: 0.015 },
};
const DRUM_SECONDS = 0.2;

const SEMITONES = 'C D EF G A B';
const [HOLD, REST] = ['-', '.'];
/** Scratch's website takes no file above 10 MB. */
const LONGEST_SECONDS = 200;

const refusal = (message: string) => new GandiError('E_USAGE', message);

function frequencyOf(name: string): number | undefined {
  const [, letter, sign, octave] = /^([A-Ga-g])([#b]?)([0-8])$/.exec(name) ?? [];
  if (!letter) return undefined;
  const semitone = SEMITONES.indexOf(letter.toUpperCase()) + (sign === '#' ? 1 : sign === 'b' ? -1 : 0);
  return 440 * 2 ** (Number(octave) - 4 + (semitone - 9) / 12);
}

function readVoice(line: string, label: string, step: number): { notes: Note[]; steps: number } {
  const [, name = 'square', level = '1', body = line] = /^\s*([^:]+?)\s*(\d*\.?\d+)?\s*:(.*)$/s.exec(line) ?? [];
  const isDrums = name === 'drums';
  if (!isDrums && !Object.hasOwn(INSTRUMENTS, name))
    throw refusal(`${label} has no instrument "${name}". Choose from ${Object.keys(INSTRUMENTS).join(', ')}, drums.`);
  const bars = body.split('|').flatMap((bar) => (bar.trim() ? [bar.trim().split(/\s+/)] : []));
  if (!bars.length) throw refusal(`${label} has no notes. Write it like "square: C4 E4 G4 -".`);
  const uneven = bars.findIndex((bar) => bar.length !== bars[0]!.length);
  if (uneven >= 0)
    throw refusal(
      `${label} has ${bars[0]!.length} steps in bar 1, and ${bars[uneven]!.length} in bar ${uneven + 1}: "${bars[uneven]!.join(' ')}". Make them equal with "-" to hold or "." to rest.`,
    );
  const words = bars.flat();
  const notes = words.flatMap((word, at) => {
    const place = `${label} has "${word}" at step ${(at % bars[0]!.length) + 1} of bar ${Math.floor(at / bars[0]!.length) + 1}`;
    if (word === HOLD && at === 0) throw refusal(`${place}, with no note to hold. Write "." for a rest.`);
    if (word === HOLD || word === REST) return [];
    let held = 1;
    while (words[at + held] === HOLD) held++;
    return word.split('+').map((part): Note => {
      const frequency = frequencyOf(part);
      const sound = isDrums
        ? Object.hasOwn(DRUMS, part) && DRUMS[part]
        : frequency && { ...INSTRUMENTS[name]!, frequency };
      const forms = isDrums ? `${Object.keys(DRUMS).join(', ')} or kick+hat` : 'a note like C4, F#3, Bb5 or C4+E4';
      if (!sound) throw refusal(`${place}. Write ${forms}, "-" to hold or "." to rest.`);
      const seconds = isDrums ? DRUM_SECONDS : held * step;
      return { ...sound, start: at * step, seconds, volume: sound.volume * Number(level) };
    });
  });
  return { notes, steps: words.length };
}

/** A WAV file that is exactly as long as its longest voice. Shorter voices repeat. */
export function musicSound(lines: string[], tempo = 120, volume = 0.6): Uint8Array {
  const step = 30 / tempo;
  const voices = lines.map((line, at) => readVoice(line, `Voice ${at + 1} of "music"`, step));
  if (!voices.some(({ notes }) => notes.some((note) => note.volume > 0)))
    throw refusal('"music" is silent. Give a line for each voice, like "square: C4 E4 G4 -".');
  const longest = Math.max(...voices.map(({ steps }) => steps));
  if (longest * step > LONGEST_SECONDS)
    throw refusal(`"music" lasts ${Math.ceil(longest * step)} seconds, and the limit is ${LONGEST_SECONDS}. Split it.`);
  const all = voices.flatMap(({ notes, steps }, at) => {
    if (longest % steps)
      throw refusal(
        `Voice ${at + 1} of "music" has ${steps} steps, and the longest has ${longest}. A shorter voice repeats, so it must fit a whole number of times.`,
      );
    return Array.from({ length: longest / steps }, (_, turn) =>
      notes.map((note) => ({ ...note, start: note.start + turn * steps * step })),
    ).flat();
  });
  return mix(all, longest * step, volume);
}
