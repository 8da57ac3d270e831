import {
  ANYTHING,
  boolean,
  capitals,
  extension,
  extensionMenu,
  hat,
  menu,
  needing,
  oneOf,
  reporter,
  stack,
  text,
} from './build.ts';

const MAKEY_KEYS = oneOf({
  space: 'SPACE',
  'up arrow': 'UP',
  'down arrow': 'DOWN',
  'right arrow': 'RIGHT',
  'left arrow': 'LEFT',
  w: 'w',
  a: 'a',
  s: 's',
  d: 'd',
  f: 'f',
  g: 'g',
});
// prettier-ignore
const SEQUENCES = capitals([
  'left up right', 'right up left', 'left right', 'right left', 'up down', 'down up', 'up right down left',
  'up left down right', 'up up down down left right left right',
]);

/** The board is a keyboard, so its blocks work without it. */
export const makeyMakey = extension('makeymakey', 'Makey Makey', 'Makey Makey', [
  hat('makeymakey_whenMakeyKeyPressed', 'onMakeyKey', 'when [KEY] key pressed', '当按下 [KEY] 键', [
    extensionMenu('KEY', 'makeymakey_menu_KEY', MAKEY_KEYS),
  ]),
  hat(
    'makeymakey_whenCodePressed',
    'onMakeySequence',
    'when [SEQUENCE] pressed in order',
    '当依次按下 [SEQUENCE] 键时',
    [extensionMenu('SEQUENCE', 'makeymakey_menu_SEQUENCE', SEQUENCES)],
  ),
]);

const SIDES = ['front', 'back', 'left', 'right'];
const BUTTON = extensionMenu('BTN', 'microbit_menu_buttons', oneOf(['A', 'B', 'any']));
const MICROBIT_TILT = extensionMenu('DIRECTION', 'microbit_menu_tiltDirectionAny', oneOf(['any', ...SIDES]));

const microbit = extension('microbit', 'micro:bit', 'micro:bit', [
  hat('microbit_whenButtonPressed', 'onMicrobitButton', 'when [BTN] button pressed', '当按下 [BTN] 按钮', [BUTTON]),
  boolean('microbit_isButtonPressed', 'microbitButtonPressed', '[BTN] button pressed?', '按下 [BTN] 按钮？', [BUTTON]),
  hat('microbit_whenGesture', 'onMicrobitGesture', 'when [GESTURE]', '当被 [GESTURE]', [
    extensionMenu('GESTURE', 'microbit_menu_gestures', oneOf(['moved', 'shaken', 'jumped'])),
  ]),
  stack('microbit_displaySymbol', 'microbitDisplay', 'display [MATRIX]', '显示 [MATRIX]', [
    menu('MATRIX', 'matrix', ANYTHING, '0101010101100010101000100'),
  ]),
  stack('microbit_displayText', 'microbitDisplayText', 'display text [TEXT]', '显示文本 [TEXT]', [
    text('TEXT', 'Hello!'),
  ]),
  stack('microbit_displayClear', 'microbitClearDisplay', 'clear display', '清空屏幕'),
  hat('microbit_whenTilted', 'onMicrobitTilt', 'when tilted [DIRECTION]', '当向 [DIRECTION] 倾斜', [MICROBIT_TILT]),
  boolean('microbit_isTilted', 'microbitTilted', 'tilted [DIRECTION]?', '向 [DIRECTION] 倾斜？', [MICROBIT_TILT]),
  reporter('microbit_getTiltAngle', 'microbitTiltAngle', 'tilt angle [DIRECTION]', '向 [DIRECTION] 倾角', [
    extensionMenu('DIRECTION', 'microbit_menu_tiltDirection', oneOf(SIDES)),
  ]),
  hat('microbit_whenPinConnected', 'onMicrobitPin', 'when pin [PIN] connected', '当引脚 [PIN] 接地', [
    extensionMenu('PIN', 'microbit_menu_touchPins', oneOf(['0', '1', '2'])),
  ]),
]);

const GESTURES = oneOf(['shaken', 'started falling', 'turned face up', 'turned face down']);
const GDX_TILT = extensionMenu('TILT', 'gdxfor_menu_tiltAnyOptions', oneOf(['any', ...SIDES]));
const AXIS = extensionMenu('DIRECTION', 'gdxfor_menu_axisOptions', oneOf(['x', 'y', 'z']));

const goDirect = extension('gdxfor', 'Go Direct Force & Acceleration', 'Go Direct 力和加速度', [
  hat('gdxfor_whenGesture', 'onGdxGesture', 'when [GESTURE]', '当传感器 [GESTURE]', [
    extensionMenu('GESTURE', 'gdxfor_menu_gestureOptions', GESTURES),
  ]),
  hat('gdxfor_whenForcePushedOrPulled', 'onGdxForce', 'when force sensor [PUSH_PULL]', '当力传感器被 [PUSH_PULL]', [
    extensionMenu('PUSH_PULL', 'gdxfor_menu_pushPullOptions', oneOf(['pushed', 'pulled'])),
  ]),
  reporter('gdxfor_getForce', 'gdxForce', 'force', '受力'),
  hat('gdxfor_whenTilted', 'onGdxTilt', 'when tilted [TILT]', '当向 [TILT] 倾斜', [GDX_TILT]),
  boolean('gdxfor_isTilted', 'gdxTilted', 'tilted [TILT]?', '向 [TILT] 倾斜？', [GDX_TILT]),
  reporter('gdxfor_getTilt', 'gdxTiltAngle', 'tilt angle [TILT]', '向 [TILT] 倾角', [
    extensionMenu('TILT', 'gdxfor_menu_tiltOptions', oneOf(SIDES)),
  ]),
  boolean('gdxfor_isFreeFalling', 'gdxFalling', 'falling?', '自由落体？'),
  reporter('gdxfor_getSpinSpeed', 'gdxSpinSpeed', 'spin speed [DIRECTION]', '向 [DIRECTION] 的旋转速度', [
    { ...AXIS, default: 'z' },
  ]),
  reporter('gdxfor_getAcceleration', 'gdxAcceleration', 'acceleration [DIRECTION]', '向 [DIRECTION] 的加速度', [AXIS]),
]);

export const boards = needing('hardware', [microbit, goDirect]);
