import { ANYTHING, capitals, category, field, hidden, menu, nameOf, number, reporter, stack } from './build.ts';

const SOUND = menu('SOUND_MENU', 'sound_sounds_menu', nameOf('sound'));
const EFFECT = field('EFFECT', capitals(['pitch', 'pan']));

export const sound = category('sound', 'Sound', '声音', [
  stack(
    'sound_playuntildone',
    'playSoundUntilDone',
    'play sound [SOUND_MENU] until done',
    '播放声音 [SOUND_MENU] 等待播完',
    [SOUND],
  ),
  stack('sound_play', 'playSound', 'start sound [SOUND_MENU]', '播放声音 [SOUND_MENU]', [SOUND]),
  stack('sound_stopallsounds', 'stopAllSounds', 'stop all sounds', '停止所有声音'),
  stack(
    'sound_changeeffectby',
    'changeSoundEffect',
    'change [EFFECT] effect by [VALUE]',
    '将 [EFFECT] 音效增加 [VALUE]',
    [EFFECT, number('VALUE', 10)],
  ),
  stack('sound_seteffectto', 'setSoundEffect', 'set [EFFECT] effect to [VALUE]', '将 [EFFECT] 音效设为 [VALUE]', [
    EFFECT,
    number('VALUE', 100),
  ]),
  stack('sound_cleareffects', 'clearSoundEffects', 'clear sound effects', '清除音效'),
  stack('sound_changevolumeby', 'changeVolume', 'change volume by [VOLUME]', '将音量增加 [VOLUME]', [
    number('VOLUME', -10),
  ]),
  stack('sound_setvolumeto', 'setVolume', 'set volume to [VOLUME]%', '将音量设为 [VOLUME]%', [number('VOLUME', 100)]),
  reporter('sound_volume', 'volume', 'volume', '音量'),
  // Menus of blocks that no longer exist. The VM still reports their values.
  ...hidden([
    reporter('sound_beats_menu', 'beatsMenu', '[BEATS]', '[BEATS]', [field('BEATS', ANYTHING)]),
    reporter('sound_effects_menu', 'soundEffectsMenu', '[EFFECT]', '[EFFECT]', [field('EFFECT', ANYTHING)]),
  ]),
]);
