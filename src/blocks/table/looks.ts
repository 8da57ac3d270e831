import {
  capitals,
  category,
  field,
  hidden,
  integer,
  menu,
  number,
  oneOf,
  reporter,
  spriteOnly,
  stack,
  stageOnly,
  text,
} from './build.ts';

const EFFECT = field('EFFECT', capitals(['color', 'fisheye', 'whirl', 'pixelate', 'mosaic', 'brightness', 'ghost']));
const NUMBER_NAME = field('NUMBER_NAME', oneOf(['number', 'name']));
// The menu lists only costumes, but the block obeys these two words as well.
const COSTUME = menu('COSTUME', 'looks_costume', oneOf(['next costume', 'previous costume'], 'costume'), '');
const BACKDROP = menu(
  'BACKDROP',
  'looks_backdrops',
  oneOf(['next backdrop', 'previous backdrop', 'random backdrop'], 'backdrop'),
);

export const looks = category('looks', 'Looks', '外观', [
  ...spriteOnly([
    stack('looks_sayforsecs', 'sayFor', 'say [MESSAGE] for [SECS] seconds', '说 [MESSAGE] [SECS] 秒', [
      text('MESSAGE', 'Hello!'),
      number('SECS', 2),
    ]),
    stack('looks_say', 'say', 'say [MESSAGE]', '说 [MESSAGE]', [text('MESSAGE', 'Hello!')]),
    stack('looks_thinkforsecs', 'thinkFor', 'think [MESSAGE] for [SECS] seconds', '思考 [MESSAGE] [SECS] 秒', [
      text('MESSAGE', 'Hmm...'),
      number('SECS', 2),
    ]),
    stack('looks_think', 'think', 'think [MESSAGE]', '思考 [MESSAGE]', [text('MESSAGE', 'Hmm...')]),
    stack('looks_switchcostumeto', 'switchCostume', 'switch costume to [COSTUME]', '换成 [COSTUME] 造型', [COSTUME]),
    stack('looks_nextcostume', 'nextCostume', 'next costume', '下一个造型'),
    stack('looks_changesizeby', 'changeSize', 'change size by [CHANGE]', '将大小增加 [CHANGE]', [number('CHANGE', 10)]),
    stack('looks_setsizeto', 'setSize', 'set size to [SIZE] %', '将大小设为 [SIZE]', [number('SIZE', 100)]),
    stack('looks_show', 'show', 'show', '显示'),
    stack('looks_hide', 'hide', 'hide', '隐藏'),
    stack('looks_gotofrontback', 'goToLayer', 'go to [FRONT_BACK] layer', '移到最 [FRONT_BACK]', [
      field('FRONT_BACK', oneOf(['front', 'back'])),
    ]),
    stack(
      'looks_goforwardbackwardlayers',
      'goLayers',
      'go [FORWARD_BACKWARD] [NUM] layers',
      '[FORWARD_BACKWARD] [NUM] 层',
      [field('FORWARD_BACKWARD', oneOf(['forward', 'backward'])), integer('NUM', 1)],
    ),
    reporter('looks_costumenumbername', 'costume', 'costume [NUMBER_NAME]', '造型 [NUMBER_NAME]', [NUMBER_NAME]),
    reporter('looks_size', 'size', 'size', '大小'),
  ]),
  stack('looks_switchbackdropto', 'switchBackdrop', 'switch backdrop to [BACKDROP]', '换成 [BACKDROP] 背景', [
    BACKDROP,
  ]),
  ...stageOnly([
    stack(
      'looks_switchbackdroptoandwait',
      'switchBackdropAndWait',
      'switch backdrop to [BACKDROP] and wait',
      '换成 [BACKDROP] 背景并等待',
      [BACKDROP],
    ),
  ]),
  stack('looks_nextbackdrop', 'nextBackdrop', 'next backdrop', '下一个背景'),
  reporter('looks_backdropnumbername', 'backdrop', 'backdrop [NUMBER_NAME]', '背景 [NUMBER_NAME]', [NUMBER_NAME]),
  stack('looks_changeeffectby', 'changeEffect', 'change [EFFECT] effect by [CHANGE]', '将 [EFFECT] 特效增加 [CHANGE]', [
    EFFECT,
    number('CHANGE', 25),
  ]),
  stack('looks_seteffectto', 'setEffect', 'set [EFFECT] effect to [VALUE]', '将 [EFFECT] 特效设定为 [VALUE]', [
    EFFECT,
    number('VALUE', 0),
  ]),
  stack('looks_cleargraphiceffects', 'clearEffects', 'clear graphic effects', '清除图形特效'),
  ...hidden([
    stack('looks_hideallsprites', 'hideAllSprites', 'hide all sprites', '隐藏所有角色'),
    stack('looks_changestretchby', 'changeStretch', 'change stretch by [CHANGE]', '伸缩[CHANGE]', [
      number('CHANGE', 10),
    ]),
    stack('looks_setstretchto', 'setStretch', 'set stretch to [STRETCH] %', '设置伸缩为[STRETCH] %', [
      number('STRETCH', 100),
    ]),
  ]),
]);
