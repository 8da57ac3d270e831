import {
  boolean,
  extension,
  extensionMenu,
  field,
  hat,
  needing,
  number,
  numbered,
  oneOf,
  onlyIn,
  reporter,
  spriteOnly,
  stack,
} from './build.ts';

const video = extension('videoSensing', 'Video Sensing', '视频侦测', [
  hat(
    'videoSensing_whenMotionGreaterThan',
    'onVideoMotion',
    'when video motion > [REFERENCE]',
    '当视频运动 > [REFERENCE]',
    [number('REFERENCE', 10)],
  ),
  reporter('videoSensing_videoOn', 'videoOn', 'video [ATTRIBUTE] on [SUBJECT]', '相对于 [SUBJECT] 的视频 [ATTRIBUTE]', [
    extensionMenu('ATTRIBUTE', 'videoSensing_menu_ATTRIBUTE', oneOf(['motion', 'direction'])),
    extensionMenu('SUBJECT', 'videoSensing_menu_SUBJECT', oneOf(['this sprite', 'Stage'])),
  ]),
  stack('videoSensing_videoToggle', 'turnVideo', 'turn video [VIDEO_STATE]', '[VIDEO_STATE] 摄像头', [
    extensionMenu('VIDEO_STATE', 'videoSensing_menu_VIDEO_STATE', oneOf(['on', 'off', 'on-flipped'])),
  ]),
  stack(
    'videoSensing_setVideoTransparency',
    'setVideoTransparency',
    'set video transparency to [TRANSPARENCY]',
    '将视频透明度设为 [TRANSPARENCY]',
    [number('TRANSPARENCY', 50)],
  ),
]);

const PARTS = ['left eye', 'right eye', 'nose', 'mouth', 'left ear', 'right ear', 'between eyes', 'top of head'];
const PART = field('PART', numbered(0, PARTS), '2');

const faceBlocks = [
  ...spriteOnly([
    stack('faceSensing_goToPart', 'goToFacePart', 'go to [PART]', '移到 [PART]', [PART]),
    stack(
      'faceSensing_pointInFaceTiltDirection',
      'pointInFaceTilt',
      'point in direction of face tilt',
      '面向脸部倾斜的方向',
    ),
    stack('faceSensing_setSizeToFaceSize', 'setSizeToFace', 'set size to face size', '将大小设为脸部大小'),
    hat(
      'faceSensing_whenSpriteTouchesPart',
      'onTouchingFacePart',
      'when this sprite touches a [PART]',
      '当角色碰到 [PART]',
      [PART],
    ),
  ]),
  hat('faceSensing_whenTilted', 'onFaceTilt', 'when face tilts [DIRECTION]', '当脸部向 [DIRECTION] 倾斜', [
    field('DIRECTION', oneOf(['left', 'right'])),
  ]),
  hat('faceSensing_whenFaceDetected', 'onFace', 'when a face is detected', '当检测到人脸'),
  boolean('faceSensing_faceIsDetected', 'faceDetected', 'a face is detected?', '检测到人脸？'),
  reporter('faceSensing_faceTilt', 'faceTilt', 'face tilt', '脸部倾斜角度'),
  reporter('faceSensing_faceSize', 'faceSize', 'face size', '脸部大小'),
];
const face = extension('faceSensing', 'Face Sensing', '人脸侦测', onlyIn(['scratch', 'turbowarp'], faceBlocks));

export const camera = needing('camera', [video, face]);
