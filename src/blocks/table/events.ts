import {
  capitals,
  category,
  field,
  hat,
  hidden,
  KEYS,
  menu,
  nameOf,
  number,
  oneOf,
  spriteOnly,
  stack,
  stageOnly,
  TOUCHABLE,
} from './build.ts';

const MESSAGE = { ...menu('BROADCAST_INPUT', 'event_broadcast_menu', nameOf('message')), field: 'BROADCAST_OPTION' };

export const events = category('events', 'Events', '事件', [
  hat('event_whenflagclicked', 'onFlag', 'when green flag clicked', '当绿旗被点击'),
  hat('event_whenkeypressed', 'onKey', 'when [KEY_OPTION] key pressed', '当按下 [KEY_OPTION] 键', [
    field('KEY_OPTION', KEYS, 'space'),
  ]),
  ...spriteOnly([hat('event_whenthisspriteclicked', 'onClick', 'when this sprite clicked', '当角色被点击')]),
  ...stageOnly([hat('event_whenstageclicked', 'onStageClick', 'when stage clicked', '当舞台被点击')]),
  hat('event_whenbackdropswitchesto', 'onBackdrop', 'when backdrop switches to [BACKDROP]', '当背景换成 [BACKDROP]', [
    field('BACKDROP', nameOf('backdrop')),
  ]),
  hat(
    'event_whengreaterthan',
    'onGreaterThan',
    'when [WHENGREATERTHANMENU] > [VALUE]',
    '当 [WHENGREATERTHANMENU] > [VALUE]',
    [field('WHENGREATERTHANMENU', capitals(['loudness', 'timer'])), number('VALUE', 10)],
  ),
  hat('event_whenbroadcastreceived', 'onMessage', 'when I receive [BROADCAST_OPTION]', '当接收到 [BROADCAST_OPTION]', [
    field('BROADCAST_OPTION', nameOf('message')),
  ]),
  stack('event_broadcast', 'broadcast', 'broadcast [BROADCAST_INPUT]', '广播 [BROADCAST_INPUT]', [MESSAGE]),
  stack(
    'event_broadcastandwait',
    'broadcastAndWait',
    'broadcast [BROADCAST_INPUT] and wait',
    '广播 [BROADCAST_INPUT] 并等待',
    [MESSAGE],
  ),
  ...hidden([
    hat(
      'event_whentouchingobject',
      'onTouching',
      'when this sprite touches [TOUCHINGOBJECTMENU]',
      '当该角色碰到 [TOUCHINGOBJECTMENU]',
      [menu('TOUCHINGOBJECTMENU', 'event_touchingobjectmenu', oneOf(TOUCHABLE, 'sprite'))],
    ),
  ]),
]);
