import {
  boolean,
  category,
  field,
  integer,
  method,
  nameOf,
  number,
  reporter,
  stack,
  syntax,
  text,
  VARIABLE,
} from './build.ts';

const LIST = field('LIST', nameOf('list'));
const INDEX = integer('INDEX', 1);
const ITEM = text('ITEM', 'thing');

export const variables = category('variables', 'Variables', '变量', [
  reporter('data_variable', syntax('score'), '[VARIABLE]', '[VARIABLE]', [VARIABLE]),
  stack('data_setvariableto', syntax('score = 0'), 'set [VARIABLE] to [VALUE]', '将 [VARIABLE] 设为 [VALUE]', [
    VARIABLE,
    text('VALUE', 0),
  ]),
  stack('data_changevariableby', syntax('score += 1'), 'change [VARIABLE] by [VALUE]', '将 [VARIABLE] 增加 [VALUE]', [
    VARIABLE,
    number('VALUE', 1),
  ]),
  stack('data_showvariable', 'showVariable', 'show variable [VARIABLE]', '显示变量 [VARIABLE]', [VARIABLE]),
  stack('data_hidevariable', 'hideVariable', 'hide variable [VARIABLE]', '隐藏变量 [VARIABLE]', [VARIABLE]),
]);

export const lists = category('lists', 'Lists', '列表', [
  reporter('data_listcontents', syntax('items'), '[LIST]', '[LIST]', [LIST]),
  stack('data_addtolist', method('add'), 'add [ITEM] to [LIST]', '将 [ITEM] 加入 [LIST]', [LIST, ITEM]),
  stack('data_deleteoflist', method('delete'), 'delete [INDEX] of [LIST]', '删除 [LIST] 的第 [INDEX] 项', [
    LIST,
    INDEX,
  ]),
  stack('data_deletealloflist', method('clear'), 'delete all of [LIST]', '删除 [LIST] 的全部项目', [LIST]),
  stack(
    'data_insertatlist',
    method('insert'),
    'insert [ITEM] at [INDEX] of [LIST]',
    '在 [LIST] 的第 [INDEX] 项前插入 [ITEM]',
    [LIST, INDEX, ITEM],
  ),
  stack(
    'data_replaceitemoflist',
    method('replace'),
    'replace item [INDEX] of [LIST] with [ITEM]',
    '将 [LIST] 的第 [INDEX] 项替换为 [ITEM]',
    [LIST, INDEX, ITEM],
  ),
  reporter('data_itemoflist', method('item'), 'item [INDEX] of [LIST]', '[LIST] 的第 [INDEX] 项', [LIST, INDEX]),
  // Not `indexOf`, which promises 0 for the first item and -1 for none.
  reporter('data_itemnumoflist', method('itemNumber'), 'item # of [ITEM] in [LIST]', '[LIST] 中第一个 [ITEM] 的编号', [
    LIST,
    ITEM,
  ]),
  reporter('data_lengthoflist', { method: 'length', property: true }, 'length of [LIST]', '[LIST] 的项目数', [LIST]),
  boolean('data_listcontainsitem', method('contains'), '[LIST] contains [ITEM]?', '[LIST] 包含 [ITEM] ?', [LIST, ITEM]),
  stack('data_showlist', method('show'), 'show list [LIST]', '显示列表 [LIST]', [LIST]),
  stack('data_hidelist', method('hide'), 'hide list [LIST]', '隐藏列表 [LIST]', [LIST]),
]);
