import { angle, category, field, hidden, menu, number, oneOf, onlyIn, reporter, spriteOnly, stack } from './build.ts';

const PLACES = oneOf({ 'random position': '_random_', 'mouse pointer': '_mouse_' }, 'sprite');
const DIRECTIONS = oneOf({ 'mouse pointer': '_mouse_', 'random direction': '_random_' }, 'sprite');

export const motion = category('motion', 'Motion', '运动', [
  ...spriteOnly([
    stack('motion_movesteps', 'move', 'move [STEPS] steps', '移动 [STEPS] 步', [number('STEPS', 10)]),
    ...onlyIn(
      ['gandi'],
      [stack('motion_movegrids', 'moveGrids', 'move [GRIDS] grids', '移动 [GRIDS] 格', [number('GRIDS', 1)])],
    ),
    stack('motion_turnright', 'turnRight', 'turn right [DEGREES] degrees', '右转 [DEGREES] 度', [
      number('DEGREES', 15),
    ]),
    stack('motion_turnleft', 'turnLeft', 'turn left [DEGREES] degrees', '左转 [DEGREES] 度', [number('DEGREES', 15)]),
    stack('motion_goto', 'goTo', 'go to [TO]', '移到 [TO]', [menu('TO', 'motion_goto_menu', PLACES)]),
    stack('motion_gotoxy', 'goToXY', 'go to x: [X] y: [Y]', '移到 x: [X] y: [Y]', [number('X', 0), number('Y', 0)]),
    stack('motion_glideto', 'glideTo', 'glide [SECS] secs to [TO]', '在 [SECS] 秒内滑行到 [TO]', [
      number('SECS', 1),
      menu('TO', 'motion_glideto_menu', PLACES),
    ]),
    stack(
      'motion_glidesecstoxy',
      'glideToXY',
      'glide [SECS] secs to x: [X] y: [Y]',
      '在 [SECS] 秒内滑行到 x: [X] y: [Y]',
      [number('SECS', 1), number('X', 0), number('Y', 0)],
    ),
    stack('motion_pointindirection', 'pointInDirection', 'point in direction [DIRECTION]', '面向 [DIRECTION] 方向', [
      angle('DIRECTION', 90),
    ]),
    stack('motion_pointtowards', 'pointTowards', 'point towards [TOWARDS]', '面向 [TOWARDS]', [
      menu('TOWARDS', 'motion_pointtowards_menu', DIRECTIONS),
    ]),
    stack('motion_changexby', 'changeX', 'change x by [DX]', '将x坐标增加 [DX]', [number('DX', 10)]),
    stack('motion_setx', 'setX', 'set x to [X]', '将x坐标设为 [X]', [number('X', 0)]),
    stack('motion_changeyby', 'changeY', 'change y by [DY]', '将y坐标增加 [DY]', [number('DY', 10)]),
    stack('motion_sety', 'setY', 'set y to [Y]', '将y坐标设为 [Y]', [number('Y', 0)]),
    stack('motion_ifonedgebounce', 'ifOnEdgeBounce', 'if on edge, bounce', '碰到边缘就反弹'),
    stack('motion_setrotationstyle', 'setRotationStyle', 'set rotation style [STYLE]', '将旋转方式设为 [STYLE]', [
      field('STYLE', oneOf(['left-right', "don't rotate", 'all around'])),
    ]),
    reporter('motion_xposition', 'xPosition', 'x position', 'x 坐标'),
    reporter('motion_yposition', 'yPosition', 'y position', 'y 坐标'),
    reporter('motion_direction', 'direction', 'direction', '方向'),
  ]),
  ...hidden([
    stack('motion_scroll_right', 'scrollRight', 'scroll right [DISTANCE]', '向右滚动 [DISTANCE]', [
      number('DISTANCE', 10),
    ]),
    stack('motion_scroll_up', 'scrollUp', 'scroll up [DISTANCE]', '向上滚动 [DISTANCE]', [number('DISTANCE', 10)]),
    stack('motion_align_scene', 'alignScene', 'align scene [ALIGNMENT]', '和场景 [ALIGNMENT] 对齐', [
      field('ALIGNMENT', oneOf(['bottom-left', 'bottom-right', 'middle', 'top-left', 'top-right'])),
    ]),
    reporter('motion_xscroll', 'xScroll', 'x scroll', 'x滚动位置'),
    reporter('motion_yscroll', 'yScroll', 'y scroll', 'y滚动位置'),
  ]),
]);
