import { boolean, extension, extensionMenu, numbered, onlyIn, reporter } from './build.ts';

const BUTTON = extensionMenu('MOUSE_BUTTON', 'tw_menu_mouseButton', numbered(0, ['primary', 'middle', 'secondary']));

const blocks = [
  reporter('tw_getLastKeyPressed', 'lastKeyPressed', 'last key pressed', '最后按下的键'),
  boolean(
    'tw_getButtonIsDown',
    'mouseButtonDown',
    '[MOUSE_BUTTON] mouse button down?',
    '按下鼠标 [MOUSE_BUTTON] 键？',
    [BUTTON],
  ),
];

export const turbowarp = extension('tw', 'TurboWarp', 'TurboWarp', onlyIn(['turbowarp'], blocks));
