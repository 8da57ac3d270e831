import { capitals, extension, extensionMenu, needing, oneOf, reporter, stack, text } from './build.ts';

/** Pages write a language as its code. */
const codes = (list: string) => oneOf(list.split(' '));

const VOICES = capitals(['alto', 'tenor', 'squeak', 'giant', 'kitten']);
const SPOKEN = codes('ar zh-cn da nl en fr de hi is it ja ko nb pl pt-br pt ro ru es es-419 sv tr cy');
const WRITTEN = codes(
  'am ar az eu bg ca zh-cn zh-tw hr cs da nl en et fi fr gl de el he hu is id ga it ' +
    'ja ko ckb lv lt mi nb fa pl pt ro ru gd sr sk sl es sv th tr uk vi cy zu',
);

export const language = needing('network', [
  extension('text2speech', 'Text to Speech', '文字朗读', [
    stack('text2speech_speakAndWait', 'speak', 'speak [WORDS]', '朗读 [WORDS]', [text('WORDS', 'hello')]),
    stack('text2speech_setVoice', 'setVoice', 'set voice to [VOICE]', '使用 [VOICE] 嗓音', [
      extensionMenu('VOICE', 'text2speech_menu_voices', VOICES),
    ]),
    stack('text2speech_setLanguage', 'setSpeechLanguage', 'set language to [LANGUAGE]', '将朗读语言设置为 [LANGUAGE]', [
      extensionMenu('LANGUAGE', 'text2speech_menu_languages', SPOKEN, 'en'),
    ]),
  ]),
  extension('translate', 'Translate', '翻译', [
    // Languages that have left the menu still work.
    reporter('translate_getTranslate', 'translate', 'translate [WORDS] to [LANGUAGE]', '将 [WORDS] 译为 [LANGUAGE]', [
      text('WORDS', 'hello'),
      extensionMenu('LANGUAGE', 'translate_menu_languages', { ...WRITTEN, open: true }, 'en'),
    ]),
    reporter('translate_getViewerLanguage', 'viewerLanguage', 'language', '访客语言'),
  ]),
]);
