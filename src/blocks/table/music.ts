import { ANYTHING, extension, extensionMenu, hidden, NOTE, number, numbered, reporter, stack } from './build.ts';

// prettier-ignore
const DRUMS = numbered(1, [
  'snare drum', 'bass drum', 'side stick', 'crash cymbal', 'open hi-hat', 'closed hi-hat', 'tambourine', 'hand clap',
  'claves', 'wood block', 'cowbell', 'triangle', 'bongo', 'conga', 'cabasa', 'guiro', 'vibraslap', 'cuica',
]);
// prettier-ignore
const INSTRUMENTS = numbered(1, [
  'piano', 'electric piano', 'organ', 'guitar', 'electric guitar', 'bass', 'pizzicato', 'cello', 'trombone',
  'clarinet', 'saxophone', 'flute', 'wooden flute', 'bassoon', 'choir', 'vibraphone', 'music box', 'steel drum',
  'marimba', 'synth lead', 'synth pad',
]);
const BEATS = number('BEATS', 0.25);

export const music = extension('music', 'Music', '音乐', [
  stack('music_playDrumForBeats', 'playDrum', 'play drum [DRUM] for [BEATS] beats', '击打 [DRUM] [BEATS] 拍', [
    extensionMenu('DRUM', 'music_menu_DRUM', DRUMS),
    BEATS,
  ]),
  stack('music_restForBeats', 'rest', 'rest for [BEATS] beats', '休止 [BEATS] 拍', [BEATS]),
  stack('music_playNoteForBeats', 'playNote', 'play note [NOTE] for [BEATS] beats', '演奏音符 [NOTE] [BEATS] 拍', [
    NOTE,
    BEATS,
  ]),
  stack('music_setInstrument', 'setInstrument', 'set instrument to [INSTRUMENT]', '将乐器设为 [INSTRUMENT]', [
    extensionMenu('INSTRUMENT', 'music_menu_INSTRUMENT', INSTRUMENTS),
  ]),
  stack('music_setTempo', 'setTempo', 'set tempo to [TEMPO]', '将演奏速度设定为 [TEMPO]', [number('TEMPO', 60)]),
  stack('music_changeTempo', 'changeTempo', 'change tempo by [TEMPO]', '将演奏速度增加 [TEMPO]', [number('TEMPO', 20)]),
  reporter('music_getTempo', 'tempo', 'tempo', '演奏速度'),
  // These take General MIDI numbers, which the names above do not match.
  ...hidden([
    stack(
      'music_midiPlayDrumForBeats',
      'playMidiDrum',
      'play drum [DRUM] for [BEATS] beats',
      '击打 [DRUM] [BEATS] 拍',
      [extensionMenu('DRUM', 'music_menu_DRUM', ANYTHING, '1'), BEATS],
    ),
    stack('music_midiSetInstrument', 'setMidiInstrument', 'set instrument to [INSTRUMENT]', '将乐器设为 [INSTRUMENT]', [
      number('INSTRUMENT', 1),
    ]),
  ]),
]);
