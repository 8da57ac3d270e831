import {
  cap,
  category,
  condition,
  field,
  hat,
  hidden,
  menu,
  oneOf,
  positive,
  reporter,
  spriteOnly,
  stack,
  substack,
  syntax,
  VARIABLE,
  whole,
} from './build.ts';

export const control = category('control', 'Control', '控制', [
  stack('control_wait', 'wait', 'wait [DURATION] seconds', '等待 [DURATION] 秒', [positive('DURATION', 1)]),
  stack('control_repeat', 'repeat', 'repeat [TIMES]', '重复执行 [TIMES] 次', [whole('TIMES', 10), substack()]),
  cap('control_forever', syntax('while (true) { … }'), 'forever', '重复执行', [substack()]),
  stack('control_if', syntax('if (condition) { … }'), 'if [CONDITION] then', '如果 [CONDITION] 那么', [
    condition(),
    substack(),
  ]),
  stack(
    'control_if_else',
    syntax('if (condition) { … } else { … }'),
    'if [CONDITION] then else',
    '如果 [CONDITION] 那么 否则',
    [condition(), substack(), substack('SUBSTACK2')],
  ),
  stack('control_wait_until', 'waitUntil', 'wait until [CONDITION]', '等待 [CONDITION]', [condition()]),
  stack(
    'control_repeat_until',
    syntax('while (!condition) { … }'),
    'repeat until [CONDITION]',
    '重复执行直到 [CONDITION]',
    [condition(), substack()],
  ),
  // With "other scripts" it is a stack block, and its mutation says so in `hasnext`.
  cap('control_stop', 'stop', 'stop [STOP_OPTION]', '停止 [STOP_OPTION]', [
    field('STOP_OPTION', oneOf(['all', 'this script', 'other scripts in sprite', 'other scripts in stage'])),
  ]),
  stack('control_create_clone_of', 'createClone', 'create clone of [CLONE_OPTION]', '克隆 [CLONE_OPTION]', [
    menu('CLONE_OPTION', 'control_create_clone_of_menu', oneOf({ myself: '_myself_' }, 'sprite')),
  ]),
  ...spriteOnly([
    hat('control_start_as_clone', 'onClone', 'when I start as a clone', '当作为克隆体启动时'),
    cap('control_delete_this_clone', 'deleteClone', 'delete this clone', '删除此克隆体'),
  ]),
  ...hidden([
    stack('control_while', 'repeatWhile', 'while [CONDITION]', '当 [CONDITION] 重复执行', [condition(), substack()]),
    stack('control_for_each', 'forEach', 'for each [VARIABLE] in [VALUE]', '对于 [VALUE] 中的每个 [VARIABLE]', [
      VARIABLE,
      whole('VALUE', 10),
      substack(),
    ]),
    stack('control_all_at_once', 'allAtOnce', 'all at once', '所有脚本', [substack()]),
    reporter('control_get_counter', 'counter', 'counter', '计数器'),
    stack('control_incr_counter', 'incrementCounter', 'increment counter', '计数器加一'),
    stack('control_clear_counter', 'clearCounter', 'clear counter', '计数器归零'),
  ]),
]);
