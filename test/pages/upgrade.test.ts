// Each new text here gives the blocks that the last release with format 1 gave for the old one.
import { describe, expect, test } from 'vitest';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { CAT, errorsOf, filesOf, folderOf, read, targetNamed } from '../support/pages.ts';

const STAGE = 'let n = 0;\nlet word = "a";\nlet flag = true;\nlet items = [1];\n';

const upgraded = (texts: Record<string, string>, editor = 'scratch') =>
  Snapshot.ofFolder(filesOf({ 'gandi.json': JSON.stringify({ format: 1, editor }), 'stage/main.js': STAGE, ...texts }));

function pageOf(page: string, editor?: string): string {
  const snapshot = upgraded({ [CAT]: page }, editor);
  expect(errorsOf(snapshot)).toEqual([]);
  expect(snapshot.pagesOf({ name: 'Cat', isStage: false }).isPlain).toBe(true);
  return read(snapshot, CAT);
}

const inFlag = (body: string) => `onFlag(() => { ${body} });`;

test.each([
  ['n = word + n;', 'n = Number(word) + n;'],
  ['n += word;', 'n += Number(word);'],
  ['word += n; /* up */', 'changeVariable(word, n); /* up */'],
  ['items.push(answer()); n = items.item(1) + 1;', 'items.push(answer()); n = Number(items.item(1)) + 1;'],
  ['n = propertyOf("word", "Stage") + 1;', 'n = Number(propertyOf("word", "Stage")) + 1;'],
  ['n = 1 + /* why */ word;', 'n = 1 + Number(/* why */ word);'],
  ['n = true; if (n) hide();', 'n = "true"; if (condition(n)) hide();'],
  ['say(n && flag);', 'say(condition(condition(n) && condition(flag)));'],
  ['if (flag === 1) say(items);', 'if (flag == 1) say(items.contents);'],
  ['say(null); n = null;', 'say(emptySlot()); n = emptySlot();'],
  ['n = "5"; n = 1.0; move("1.0");', 'n = 5; n = exactly("1.0"); move(1.0);'],
  ['say("5" + n); word += "5";', 'say(join(5, n)); word = join(word, 5);'],
  ['n -= "5"; move(1 -"-5");', 'n -= Number(5); move(1 - -5);'],
  ['move(+n);', 'move((+n + 0));'],
  ['items = ["1", 1.0, false];', 'items = [1, exactly("1.0"), "false"];'],
  ['n = Math.log10(n.length); if (n.includes(1)) hide();', 'n = log(lengthOf(n)); if (contains(n, 1)) hide();'],
  ['repeat(3, () => { if (n > 0) return; });', 'repeat(3, () => { if (n > 0) stop("this script"); });'],
])('%s becomes %s', (old, now) => {
  expect(pageOf(inFlag(old))).toBe(inFlag(now));
});

test.each([
  'n = n + items.item(1) * 1.0; n += .5; word -= 1; word++;',
  'say("a" + n + word); word += "!"; say(`a${n}`);',
  'if (null) show(); if (n === 1 && !mouseDown()) return;',
  'say(n > 1 || mouseDown()); items.push(items.length);',
  'switchCostume(missing("1")); setPenColor(0xff); block("ext_go", { A: true, B: "5", LIST: field(items) });',
])('%s stays', (statements) => {
  expect(pageOf(inFlag(statements))).toBe(inFlag(statements));
});

describe('functions', () => {
  test.each([
    [
      'function f(a) { say(a + 1); } onFlag(() => f(word));',
      'function f(a) { say(Number(a) + 1); } onFlag(() => f(word));',
    ],
    [
      'function f() { if (n > 0) return; return 1; }',
      'function f() { "plain return"; if (n > 0) stop("this script"); return 1; }',
    ],
    [
      'function f() { "warp"; n += f(); n -= f(); return 1; }',
      'function f() { "warp"; changeVariable(n, f()); changeVariable(n, 0 - (f())); return 1; }',
    ],
    ['function f() { "warp"; return 1; }', 'function f() { "warp"; return 1; }'],
    [
      'function f() { repeat(2, () => { return n; }); }',
      'function f() { repeat(2, () => { block("procedures_return", { VALUE: n }); }); }',
    ],
    [
      'function changeVariable(a) {} onFlag(() => changeVariable(1));',
      'function changeVariableBlock(a) { "define changeVariable {a}";} onFlag(() => changeVariableBlock(1));',
    ],
    [
      'function log() {} onFlag(() => say(Math.log10(n)));',
      'function log() {} onFlag(() => say(block("operator_mathop", { OPERATOR: field("log"), NUM: (n) })));',
    ],
  ])('%s becomes %s', (old, now) => {
    expect(pageOf(old, 'turbowarp')).toBe(now);
  });

  test('one that returns only from inside repeat is still a reporter in Gandi', () => {
    expect(pageOf('function f() { repeat(2, () => { return 1; }); }', 'gandi')).toContain('{ "gandi reporter"; repeat');
  });

  test('one may have had the name of a variable on another page', () => {
    const snapshot = upgraded({ [CAT]: 'let hop = 1;', 'sprites/Cat/b.js': 'function hop() { say(hop); hop(); }' });
    expect(errorsOf(snapshot)).toEqual([]);
    expect(read(snapshot, 'sprites/Cat/b.js')).toBe('function hopBlock() { "define hop"; say(hop); hopBlock(); }');
  });
});

test('declarations make the same variables with the same values', () => {
  const snapshot = upgraded({
    [CAT]: 'const a = 5, b = "0";\nvar c;\nlet d;\nlet e = list("my list", ["1", 2, "1.0"]);',
    'sprites/Cat/variables.json': '{ "variables": [{ "name": "d", "id": "kept", "value": "" }] }',
  });
  expect(read(snapshot, CAT)).toBe(
    'let a = 5, b = 0;\nlet c = 0;\nlet d = "";\nlet e = list("my list", [1, 2, exactly("1.0")]);',
  );
  const { variables, lists } = targetNamed(snapshot, 'Cat');
  expect(Object.fromEntries(Object.values({ ...variables, ...lists }))).toEqual({
    a: 5,
    b: '0',
    c: 0,
    d: '',
    'my list': ['1', 2, '1.0'],
  });
  expect(variables.kept).toEqual(['d', '']);
});

test('line endings and a byte order mark stay', () => {
  const page = (value: string) => `\ufeffonFlag(() => {\r\n  n = ${value};\n});\r\n`;
  const snapshot = upgraded({ [CAT]: page('true'), 'gandi.json': '\ufeff{ "format": 1,\r\n"sprites": [] }' });
  expect(read(snapshot, CAT)).toBe(page('"true"'));
  expect(read(snapshot, 'gandi.json')).toBe('\ufeff{ "format": 2,\r\n"sprites": [] }');
});

test('a script that format 1 could not hold is left alone, and an error elsewhere stops nothing', () => {
  const newer = 'onClone(() => { const a = word + word; say(a); });\nonClone(() => { ) });\n';
  expect(read(upgraded({ [CAT]: newer + inFlag('mvoe(word + 1);') }), CAT)).toBe(
    newer + inFlag('mvoe(Number(word) + 1);'),
  );
});

test('a gandi.json that says nothing but its format does not make the pages old', () => {
  const snapshot = upgraded({ 'gandi.json': '{ "format": 1 }', [CAT]: inFlag('say(word + word);') });
  expect(snapshot.files).toBe(snapshot.stored);
  expect(errorsOf(snapshot)).toEqual([]);
});

test('format 1 cannot be written into a project, whose pages would then be upgraded twice', () => {
  expect(errorsOf(folderOf({ 'gandi.json': '{ "format": 1, "sprites": [] }' }))).toMatchObject([
    { file: 'gandi.json' },
  ]);
});
