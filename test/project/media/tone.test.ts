import { expect, test } from 'vitest';
import { synthesise, type Tone } from '../../../src/project/media/tone.ts';

/** The lengths, in samples, of the stretches for which a tone is above zero. */
function stretches(tone: Tone): number[] {
  const samples = new Int16Array(new Uint8Array(synthesise(tone)).buffer, 44);
  return (
    Array.from(samples, (sample) => (sample > 0 ? '+' : ' '))
      .join('')
      .match(/\++/g) ?? []
  ).map(({ length }) => length);
}

test('a tone has as many cycles as its pitch says, and noise has no steady cycle', () => {
  expect(stretches({ frequency: 441, seconds: 1 })).toHaveLength(441);
  expect(new Set(stretches({ frequency: 441, seconds: 1, waveform: 'noise' })).size).toBeGreaterThan(8);
});
