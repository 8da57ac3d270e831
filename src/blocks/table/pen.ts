import { colour, extension, extensionMenu, hidden, number, oneOf, spriteOnly, stack } from './build.ts';

const PARAMETER = extensionMenu(
  'COLOR_PARAM',
  'pen_menu_colorParam',
  oneOf(['color', 'saturation', 'brightness', 'transparency']),
);

export const pen = extension('pen', 'Pen', '画笔', [
  stack('pen_clear', 'eraseAll', 'erase all', '全部擦除'),
  ...spriteOnly([
    stack('pen_stamp', 'stamp', 'stamp', '图章'),
    stack('pen_penDown', 'penDown', 'pen down', '落笔'),
    stack('pen_penUp', 'penUp', 'pen up', '抬笔'),
    stack('pen_setPenColorToColor', 'setPenColor', 'set pen color to [COLOR]', '将笔的颜色设为 [COLOR]', [
      colour('COLOR', '#0000ff'),
    ]),
    stack(
      'pen_changePenColorParamBy',
      'changePen',
      'change pen [COLOR_PARAM] by [VALUE]',
      '将笔的 [COLOR_PARAM] 增加 [VALUE]',
      [PARAMETER, number('VALUE', 10)],
    ),
    stack('pen_setPenColorParamTo', 'setPen', 'set pen [COLOR_PARAM] to [VALUE]', '将笔的 [COLOR_PARAM] 设为 [VALUE]', [
      PARAMETER,
      number('VALUE', 50),
    ]),
    stack('pen_changePenSizeBy', 'changePenSize', 'change pen size by [SIZE]', '将笔的粗细增加 [SIZE]', [
      number('SIZE', 1),
    ]),
    stack('pen_setPenSizeTo', 'setPenSize', 'set pen size to [SIZE]', '将笔的粗细设为 [SIZE]', [number('SIZE', 1)]),
  ]),
  ...hidden([
    stack('pen_setPenShadeToNumber', 'setPenShade', 'set pen shade to [SHADE]', '将笔的亮度设为 [SHADE]', [
      number('SHADE', 1),
    ]),
    stack('pen_changePenShadeBy', 'changePenShade', 'change pen shade by [SHADE]', '将笔的亮度增加 [SHADE]', [
      number('SHADE', 1),
    ]),
    stack('pen_setPenHueToNumber', 'setPenHue', 'set pen color to [HUE]', '将笔的颜色设为 [HUE]', [number('HUE', 1)]),
    stack('pen_changePenHueBy', 'changePenHue', 'change pen color by [HUE]', '将笔的颜色增加 [HUE]', [
      number('HUE', 1),
    ]),
  ]),
]);
