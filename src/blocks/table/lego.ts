import {
  boolean,
  extension,
  extensionMenu,
  hat,
  hidden,
  needing,
  NOTE,
  number,
  numbered,
  oneOf,
  reporter,
  stack,
} from './build.ts';

const PORTS = ['A', 'B', 'C', 'D'];
const TILTS = ['up', 'down', 'left', 'right'];
const TURNS = oneOf(['this way', 'that way', 'reverse']);

const EV3_MOTOR = extensionMenu('PORT', 'ev3_menu_motorPorts', numbered(0, PORTS));
// The editor shows the stored ports 0 to 3 as 1 to 4. A bare number could mean either.
const EV3_SENSOR = extensionMenu('PORT', 'ev3_menu_sensorPorts', numbered(0, ['port 1', 'port 2', 'port 3', 'port 4']));

const ev3 = extension('ev3', 'LEGO EV3', 'LEGO EV3', [
  stack(
    'ev3_motorTurnClockwise',
    'ev3TurnThisWay',
    'motor [PORT] turn this way for [TIME] seconds',
    '马达 [PORT] 正转 [TIME] 秒',
    [EV3_MOTOR, number('TIME', 1)],
  ),
  stack(
    'ev3_motorTurnCounterClockwise',
    'ev3TurnThatWay',
    'motor [PORT] turn that way for [TIME] seconds',
    '马达 [PORT] 反转 [TIME] 秒',
    [EV3_MOTOR, number('TIME', 1)],
  ),
  stack('ev3_motorSetPower', 'ev3SetPower', 'motor [PORT] set power [POWER] %', '马达 [PORT] 功率设为 [POWER] %', [
    EV3_MOTOR,
    number('POWER', 100),
  ]),
  reporter('ev3_getMotorPosition', 'ev3MotorPosition', 'motor [PORT] position', '马达 [PORT] 的位置', [EV3_MOTOR]),
  hat('ev3_whenButtonPressed', 'onEv3Button', 'when button [PORT] pressed', '当按下按钮 [PORT]', [EV3_SENSOR]),
  hat('ev3_whenDistanceLessThan', 'onEv3DistanceBelow', 'when distance < [DISTANCE]', '当距离 < [DISTANCE]', [
    number('DISTANCE', 5),
  ]),
  hat('ev3_whenBrightnessLessThan', 'onEv3BrightnessBelow', 'when brightness < [DISTANCE]', '当亮度 < [DISTANCE]', [
    number('DISTANCE', 50),
  ]),
  boolean('ev3_buttonPressed', 'ev3ButtonPressed', 'button [PORT] pressed?', '按下按钮 [PORT] ？', [EV3_SENSOR]),
  reporter('ev3_getDistance', 'ev3Distance', 'distance', '距离'),
  reporter('ev3_getBrightness', 'ev3Brightness', 'brightness', '亮度'),
  stack('ev3_beep', 'ev3Beep', 'beep note [NOTE] for [TIME] secs', '鸣笛 [NOTE] [TIME] 秒', [
    NOTE,
    number('TIME', 0.5),
  ]),
]);

const BOOST_MOTOR = extensionMenu('MOTOR_ID', 'boost_menu_MOTOR_ID', oneOf([...PORTS, 'AB', 'ABCD']));
const BRICK = extensionMenu(
  'COLOR',
  'boost_menu_COLOR',
  oneOf(['any', 'red', 'blue', 'green', 'yellow', 'white', 'black']),
);

const boost = extension('boost', 'LEGO BOOST', 'LEGO BOOST', [
  stack(
    'boost_motorOnFor',
    'boostMotorFor',
    'turn motor [MOTOR_ID] for [DURATION] seconds',
    '使马达 [MOTOR_ID] 转动 [DURATION] 秒',
    [BOOST_MOTOR, number('DURATION', 1)],
  ),
  stack(
    'boost_motorOnForRotation',
    'boostMotorRotations',
    'turn motor [MOTOR_ID] for [ROTATION] rotations',
    '使马达 [MOTOR_ID] 转动 [ROTATION] 圈',
    [BOOST_MOTOR, number('ROTATION', 1)],
  ),
  stack('boost_motorOn', 'boostMotorOn', 'turn motor [MOTOR_ID] on', '开启马达 [MOTOR_ID]', [BOOST_MOTOR]),
  stack('boost_motorOff', 'boostMotorOff', 'turn motor [MOTOR_ID] off', '关闭马达 [MOTOR_ID]', [BOOST_MOTOR]),
  stack(
    'boost_setMotorPower',
    'boostSetSpeed',
    'set motor [MOTOR_ID] speed to [POWER] %',
    '将马达 [MOTOR_ID] 速度设为 [POWER] %',
    [{ ...BOOST_MOTOR, default: 'ABCD' }, number('POWER', 100)],
  ),
  stack(
    'boost_setMotorDirection',
    'boostSetDirection',
    'set motor [MOTOR_ID] direction [MOTOR_DIRECTION]',
    '将马达 [MOTOR_ID] 方向设为 [MOTOR_DIRECTION]',
    [BOOST_MOTOR, extensionMenu('MOTOR_DIRECTION', 'boost_menu_MOTOR_DIRECTION', TURNS)],
  ),
  reporter(
    'boost_getMotorPosition',
    'boostMotorPosition',
    'motor [MOTOR_REPORTER_ID] position',
    '马达 [MOTOR_REPORTER_ID] 位置',
    [extensionMenu('MOTOR_REPORTER_ID', 'boost_menu_MOTOR_REPORTER_ID', oneOf(PORTS))],
  ),
  hat('boost_whenColor', 'onBoostColor', 'when [COLOR] brick seen', '当看到 [COLOR] 积木', [BRICK]),
  boolean('boost_seeingColor', 'boostSeeingColor', 'seeing [COLOR] brick?', '看到 [COLOR] 积木 ?', [BRICK]),
  hat('boost_whenTilted', 'onBoostTilt', 'when tilted [TILT_DIRECTION_ANY]', '当向 [TILT_DIRECTION_ANY] 倾斜', [
    extensionMenu('TILT_DIRECTION_ANY', 'boost_menu_TILT_DIRECTION_ANY', oneOf(['any', ...TILTS])),
  ]),
  reporter('boost_getTiltAngle', 'boostTiltAngle', 'tilt angle [TILT_DIRECTION]', '向 [TILT_DIRECTION] 倾角', [
    extensionMenu('TILT_DIRECTION', 'boost_menu_TILT_DIRECTION', oneOf(TILTS)),
  ]),
  stack('boost_setLightHue', 'boostSetLight', 'set light color to [HUE]', '将灯光颜色设为 [HUE]', [number('HUE', 50)]),
]);

const WEDO_MOTOR = extensionMenu(
  'MOTOR_ID',
  'wedo2_menu_MOTOR_ID',
  oneOf(['motor', 'motor A', 'motor B', 'all motors']),
);
const WEDO_TILT = extensionMenu('TILT_DIRECTION_ANY', 'wedo2_menu_TILT_DIRECTION_ANY', oneOf(['any', ...TILTS]));

const wedo = extension('wedo2', 'LEGO WeDo 2.0', 'LEGO WeDo 2.0', [
  stack(
    'wedo2_motorOnFor',
    'wedoMotorFor',
    'turn [MOTOR_ID] on for [DURATION] seconds',
    '开启 [MOTOR_ID] [DURATION] 秒',
    [WEDO_MOTOR, number('DURATION', 1)],
  ),
  stack('wedo2_motorOn', 'wedoMotorOn', 'turn [MOTOR_ID] on', '开启 [MOTOR_ID]', [WEDO_MOTOR]),
  stack('wedo2_motorOff', 'wedoMotorOff', 'turn [MOTOR_ID] off', '关闭 [MOTOR_ID]', [WEDO_MOTOR]),
  stack('wedo2_startMotorPower', 'wedoSetPower', 'set [MOTOR_ID] power to [POWER]', '将 [MOTOR_ID] 功率设为 [POWER]', [
    WEDO_MOTOR,
    number('POWER', 100),
  ]),
  stack(
    'wedo2_setMotorDirection',
    'wedoSetDirection',
    'set [MOTOR_ID] direction to [MOTOR_DIRECTION]',
    '将 [MOTOR_ID] 转向设为 [MOTOR_DIRECTION]',
    [WEDO_MOTOR, extensionMenu('MOTOR_DIRECTION', 'wedo2_menu_MOTOR_DIRECTION', TURNS)],
  ),
  stack('wedo2_setLightHue', 'wedoSetLight', 'set light color to [HUE]', '将灯光颜色设为 [HUE]', [number('HUE', 50)]),
  hat('wedo2_whenDistance', 'onWedoDistance', 'when distance [OP] [REFERENCE]', '当距离 [OP] [REFERENCE]', [
    extensionMenu('OP', 'wedo2_menu_OP', oneOf(['<', '>'])),
    number('REFERENCE', 50),
  ]),
  hat('wedo2_whenTilted', 'onWedoTilt', 'when tilted [TILT_DIRECTION_ANY]', '当向 [TILT_DIRECTION_ANY] 倾斜', [
    WEDO_TILT,
  ]),
  reporter('wedo2_getDistance', 'wedoDistance', 'distance', '距离'),
  boolean('wedo2_isTilted', 'wedoTilted', 'tilted [TILT_DIRECTION_ANY]?', '向 [TILT_DIRECTION_ANY] 倾斜？', [
    WEDO_TILT,
  ]),
  reporter('wedo2_getTiltAngle', 'wedoTiltAngle', 'tilt angle [TILT_DIRECTION]', '向 [TILT_DIRECTION] 倾角', [
    extensionMenu('TILT_DIRECTION', 'wedo2_menu_TILT_DIRECTION', oneOf(TILTS)),
  ]),
  ...hidden([
    stack(
      'wedo2_playNoteFor',
      'wedoPlayNote',
      'play note [NOTE] for [DURATION] seconds',
      '演奏音符 [NOTE] [DURATION] 秒',
      [number('NOTE', 60), number('DURATION', 0.5)],
    ),
  ]),
]);

export const lego = needing('hardware', [ev3, boost, wedo]);
