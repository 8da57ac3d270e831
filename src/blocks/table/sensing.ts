import {
  boolean,
  category,
  colour,
  field,
  hidden,
  KEYS,
  menu,
  oneOf,
  onlyIn,
  reporter,
  spriteOnly,
  stack,
  text,
  TOUCHABLE,
} from './build.ts';

const PROPERTIES = oneOf(
  [
    'x position',
    'y position',
    'direction',
    'costume #',
    'costume name',
    'size',
    'volume',
    'backdrop #',
    'backdrop name',
  ],
  'property',
);
const TIME_PARTS = oneOf({
  year: 'YEAR',
  month: 'MONTH',
  date: 'DATE',
  'day of week': 'DAYOFWEEK',
  hour: 'HOUR',
  minute: 'MINUTE',
  second: 'SECOND',
});

export const sensing = category('sensing', 'Sensing', '侦测', [
  ...spriteOnly([
    boolean('sensing_touchingobject', 'touching', 'touching [TOUCHINGOBJECTMENU]?', '碰到 [TOUCHINGOBJECTMENU] ?', [
      menu('TOUCHINGOBJECTMENU', 'sensing_touchingobjectmenu', oneOf(TOUCHABLE, 'sprite')),
    ]),
    boolean('sensing_touchingcolor', 'touchingColor', 'touching color [COLOR]?', '碰到颜色 [COLOR] ?', [
      colour('COLOR', '#ff0000'),
    ]),
    boolean(
      'sensing_coloristouchingcolor',
      'colorTouchingColor',
      'color [COLOR] is touching [COLOR2]?',
      '颜色 [COLOR] 碰到 [COLOR2] ?',
      [colour('COLOR', '#ff0000'), colour('COLOR2', '#0000ff')],
    ),
    reporter('sensing_distanceto', 'distanceTo', 'distance to [DISTANCETOMENU]', '到 [DISTANCETOMENU] 的距离', [
      menu('DISTANCETOMENU', 'sensing_distancetomenu', oneOf({ 'mouse pointer': '_mouse_' }, 'sprite')),
    ]),
    stack('sensing_setdragmode', 'setDragMode', 'set drag mode [DRAG_MODE]', '将拖动模式设为 [DRAG_MODE]', [
      field('DRAG_MODE', oneOf(['draggable', 'not draggable'])),
    ]),
  ]),
  stack('sensing_askandwait', 'ask', 'ask [QUESTION] and wait', '询问 [QUESTION] 并等待', [
    text('QUESTION', "What's your name?"),
  ]),
  reporter('sensing_answer', 'answer', 'answer', '回答'),
  boolean('sensing_keypressed', 'keyPressed', 'key [KEY_OPTION] pressed?', '按下 [KEY_OPTION] 键?', [
    menu('KEY_OPTION', 'sensing_keyoptions', KEYS, 'space'),
  ]),
  boolean('sensing_mousedown', 'mouseDown', 'mouse down?', '按下鼠标?'),
  reporter('sensing_mousex', 'mouseX', 'mouse x', '鼠标的x坐标'),
  reporter('sensing_mousey', 'mouseY', 'mouse y', '鼠标的y坐标'),
  reporter('sensing_loudness', 'loudness', 'loudness', '响度'),
  reporter('sensing_timer', 'timer', 'timer', '计时器'),
  stack('sensing_resettimer', 'resetTimer', 'reset timer', '计时器归零'),
  reporter('sensing_of', 'propertyOf', '[PROPERTY] of [OBJECT]', '[OBJECT] 的 [PROPERTY]', [
    field('PROPERTY', PROPERTIES, 'backdrop #'),
    menu('OBJECT', 'sensing_of_object_menu', oneOf({ Stage: '_stage_' }, 'sprite')),
  ]),
  reporter('sensing_current', 'current', 'current [CURRENTMENU]', '当前时间的 [CURRENTMENU]', [
    field('CURRENTMENU', TIME_PARTS),
  ]),
  reporter('sensing_dayssince2000', 'daysSince2000', 'days since 2000', '2000年至今的天数'),
  reporter('sensing_username', 'username', 'username', '用户名'),
  ...onlyIn(['scratch', 'turbowarp'], [boolean('sensing_online', 'online', 'online?', '在线？')]),
  ...hidden([
    boolean('sensing_loud', 'loud', 'loud?', '响声？'),
    reporter('sensing_userid', 'userId', 'user id', '用户id'),
  ]),
]);
