import { describe, expect, test } from 'vitest';
import { blockByName } from '../../src/blocks/index.ts';
import { declareData } from '../../src/pages/compile/data.ts';
import { compile } from '../../src/pages/compile/index.ts';
import { Source } from '../../src/pages/compile/source.ts';
import { blockTable } from '../../src/pages/scope.ts';
import { LIMITS } from '../../src/project/limits.ts';
import { bareTarget, blocksOf, CAT, errorsOf, printed, read, svg, targetNamed, withCatPage } from '../support/pages.ts';

const inFlag = (body: string) => `onFlag(() => {\n${body}\n});`;
const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const reprinted = (page: string, more = {}) => read(printed(withCatPage(page, more)), CAT);
const catOf = (page: string, more = {}) => targetNamed(withCatPage(page, more), 'Cat');
const forEditor = (editor: string) => ({ 'gandi.json': JSON.stringify({ editor }) });

describe('sugar', () => {
  test.each([
    ['if (x !== 1) x++;', 'if (x != 1) x += 1;'],
    ['if (x === 1) --x;', 'if (x == 1) x -= 1;'],
    ['if (!(x < 1)) x = -y;', 'if (x >= 1) x = 0 - y;'],
    ['x = x + 1;', 'x = x + 1;'],
    ['x *= 2;', 'x = x * 2;'],
    ['say(`a${x}b`);', 'say(join("a", x, "b"));'],
    ['say("a" + x);', 'say(join("a", x));'],
    ['say(x + y + "a");', 'say(join(x + y, "a"));'],
    ['say(String(x) + y);', 'say(join(join(x, ""), y));'],
    ['x += "!";', 'x = join(x, "!");'],
    ['x = Math.abs(Math.ceil(Math.log(y)));', 'x = abs(ceiling(ln(y)));'],
    ['x = Math.random() * Math.PI;', 'x = random(0, 1.0) * 3.141592653589793;'],
    ['x = Number(answer()) + 1_000;', 'x = Number(answer()) + 1000;'],
    ['x = y.length;', 'x = lengthOf(y);'],
    ['items.push(items.includes(true));', 'items.add(items.contains(true));'],
    ['items = [1, "a"];', 'items.clear(); items.add(1); items.add("a");'],
    ['for (x = 1; x <= 3; x++) show();', 'x = 1; while (x <= 3) { show(); x += 1; }'],
    ['// up\nfor (x = 1; x <= 3; x++) {}', '// up\nx = 1; while (x <= 3) { x += 1; }'],
    ['for (;;) {}', 'while (true) {}'],
    ['if (x > 0) { show() } else { if (y > 0) hide() }', 'if (x > 0) { show(); } else if (y > 0) { hide(); }'],
    ['if (false) return;', 'if (null) stop("this script");'],
    ['waitUntil(keyPressed("ArrowUp"));', 'waitUntil(keyPressed("up arrow"));'],
    ['setPenColor("#f80"); setPenColor(0xff);', 'setPenColor("#ff8800"); setPenColor("#0000ff");'],
  ])('%s is %s', (written, shown) => {
    expect(squeezed(reprinted(inFlag(written)))).toBe(squeezed(inFlag(shown)));
  });
});

describe('refusals', () => {
  test.each([
    ['while (true) {} show();', 'Nothing can follow'],
    ['x = answer(); y = x + 1;', 'Number(x) to add'],
    ['repeat(3, (i) => {});', 'given no inputs'],
    ['onClone(() => {});', 'top level'],
    ['xPosition();', 'only gives a value'],
    ['x = show();', 'gives no value'],
    ['goToXY(1);', 'goToXY(x, y)'],
    ['items += 1;', 'is a list'],
    ['setPenColor("red");', '#ff8800'],
    ['stop(x);', 'fixed value'],
    ['say(lastKeyPressed());', '"turbowarp"'],
    ['waitUntil(keyPressed("shift"));', 'Only TurboWarp'],
    ['chnageX(1);', 'Did you mean "changeX"?'],
    ['itms.add(1);', 'Did you mean "items"?'],
    ['say(bones);', 'private to Dog'],
    ['createClone("Dgo");', 'Did you mean "Dog"?'],
    ['switchCostume("wakl");', 'Did you mean "walk"?'],
    ['playSound("pop");', 'no sound "pop"'],
    ['waitUntil(keyPressed("rigth arrow"));', 'Did you mean "right arrow"?'],
    ['setEffect("gost", 1);', 'Did you mean "ghost"?'],
    ['x = propertyOf("bone", "Dog");', 'Did you mean "bones"?'],
  ])('%s gets one error that says %s', (written, advice) => {
    const errors = errorsOf(withCatPage(inFlag(written)));
    expect(errors).toHaveLength(1);
    expect(errors[0]).toMatchObject({ file: CAT, line: 2, source: written, message: expect.stringContaining(advice) });
  });

  test.each([
    ['show();', 'outside-script'],
    ['let x = 1;', 'already-global'],
    ['let z = timer(); onFlag(() => { say(z); });', 'outside-script'],
    ['const z = 1; onFlag(() => { z = 2; });', 'assigns-const'],
    ['function f(a) { showVariable(a); }', 'not-a-variable'],
    ['function f(a) { "define f"; }', 'label'],
  ])('%s breaks the rule %s', (page, rule) => {
    expect(errorsOf(withCatPage(page))).toMatchObject([{ rule }]);
  });

  test('all errors come at once, past syntax errors, and leave no project', () => {
    const snapshot = withCatPage(
      'function jump() { move(; }\nonFlag(() => { goToXY(a, b); jump(); });\nonClone(() => { ) });',
    );
    expect(errorsOf(snapshot).map(({ rule, line, column }) => [rule, line, column])).toEqual([
      ['syntax', 1, 24],
      ['unknown-variable', 2, 23],
      ['unknown-variable', 2, 26],
      ['syntax', 3, 17],
    ]);
    expect(() => snapshot.project).toThrow(expect.objectContaining({ code: 'E_SOURCE' }));
  });

  test("a list's word for a position is no number elsewhere", () => {
    expect(withCatPage(inFlag('move("last");')).diagnostics).toMatchObject([{ rule: 'not-a-number' }]);
  });

  test("a sprite's block on the stage's page is a warning", () => {
    expect(withCatPage('', { 'stage/main.js': inFlag('move(1);') }).diagnostics).toMatchObject([
      { severity: 'warning', rule: 'sprite-only' },
    ]);
  });
});

describe('blocks', () => {
  test('a reporter in a boolean slot has no shadow', () => {
    const cat = catOf(inFlag('if (condition(answer())) {}'));
    const { CONDITION } = blocksOf(cat, 'control_if')[0]!.inputs!;
    expect(CONDITION).toEqual([2, expect.any(String)]);
  });

  test('while (c) is repeat until not c, and while (!c) is repeat until c', () => {
    const opcodes = (page: string) =>
      Object.values(catOf(inFlag(page)).blocks)
        .map((block) => !Array.isArray(block) && block.opcode)
        .slice(1);
    expect(opcodes('while (mouseDown()) {}')).toEqual(['control_repeat_until', 'operator_not', 'sensing_mousedown']);
    expect(opcodes('while (!mouseDown()) {}')).toEqual(['control_repeat_until', 'sensing_mousedown']);
  });

  test('a number keeps the way it was typed', () => {
    expect(blocksOf(catOf(inFlag('say(random(1.0, 2));')), 'operator_random')[0]!.inputs).toEqual({
      FROM: [1, [4, '1.0']],
      TO: [1, [4, '2']],
    });
  });

  test('menu choices are stored as Scratch stores them', () => {
    const [menu] = blocksOf(catOf(inFlag('createClone("myself");')), 'control_create_clone_of_menu');
    expect(menu).toMatchObject({ shadow: true, fields: { CLONE_OPTION: ['_myself_', null] } });
  });

  test('a sprite named like a choice is told apart from it', () => {
    const page = `${inFlag('  say(touching("_edge_") && touching(exactly("edge")));')}\n`;
    const more = { 'sprites/edge/a.svg': svg() };
    expect(
      blocksOf(catOf(page, more), 'sensing_touchingobjectmenu').map(({ fields }) => fields!.TOUCHINGOBJECTMENU![0]),
    ).toEqual(['_edge_', 'edge']);
    expect(reprinted(page, more)).toBe(page);
    expect(withCatPage(inFlag('say(touching("edge"));'), more).diagnostics).toMatchObject([{ rule: 'ambiguous-name' }]);
  });

  test('messages are declared on the stage, and built-in extensions are listed', () => {
    const { json } = withCatPage(`${inFlag('broadcast("go"); penDown();')} onMessage("go", () => {});`).project;
    expect(Object.values(json.targets[0]!.broadcasts)).toEqual(['go']);
    expect(json.extensions).toEqual(['pen']);
  });

  test('a variable that a block shows gets a monitor', () => {
    expect(withCatPage(inFlag('showVariable(x);')).project.json.monitors).toMatchObject([
      { params: { VARIABLE: 'x' }, visible: false },
    ]);
  });

  test('a function has a label, typed inputs and a choice of screen refresh', () => {
    const cat = catOf(
      'function hop(h, ok) { "define hop {height} if {ok?:boolean}"; "without screen refresh"; if (ok) changeY(h); }',
    );
    expect(blocksOf(cat, 'procedures_prototype')[0]!.mutation).toMatchObject({
      proccode: 'hop %s if %b',
      argumentnames: '["height","ok?"]',
      warp: 'true',
    });
    expect(blocksOf(cat, 'argument_reporter_boolean').map(({ fields }) => fields!.VALUE![0])).toEqual(['ok?', 'ok?']);
  });

  test.each([
    ['turbowarp', 'VALUE', 'procedures_call', { return: '1' }],
    ['gandi', 'RETURN', 'procedures_call_with_return', { isreporter: 'true' }],
  ])('a return value takes the form of %s', (editor, input, opcode, mutation) => {
    const cat = catOf(`function twice(n) { return n * 2; } ${inFlag('say(twice(2));')}`, forEditor(editor));
    expect(Object.keys(blocksOf(cat, 'procedures_return')[0]!.inputs!)).toEqual([input]);
    expect(blocksOf(cat, opcode)[0]!.mutation).toMatchObject(mutation);
  });

  test('comments go to the block that they precede or follow, or else to the workspace', () => {
    const cat = catOf(
      '// free\n\n// hat\nonFlag(() => {\n  // two\n  // lines\n  show();\n  hide(); // after\n  say(/* inside */ timer());\n});',
    );
    const anchors = Object.values(cat.comments).map(({ text, blockId }) => [
      text,
      (cat.blocks[blockId!] as { opcode: string })?.opcode,
    ]);
    expect(Object.fromEntries(anchors)).toEqual({
      free: undefined,
      hat: 'event_whenflagclicked',
      'two\nlines': 'looks_show',
      after: 'looks_hide',
      inside: 'sensing_timer',
    });
  });
});

describe('size', () => {
  test('a script of 10,000 blocks compiles and prints', () => {
    const page = `${inFlag(Array(10_000).fill('  show();').join('\n'))}\n`;
    expect(reprinted(page)).toBe(page);
  });

  const nestings: [string, (depth: number) => string][] = [
    ['calls', (depth) => `x = ${'abs('.repeat(depth)}1${')'.repeat(depth)};`],
    ['sums', (depth) => `x = 1${' + 1'.repeat(depth)};`],
    ['joins', (depth) => `x = join(1${', 1'.repeat(depth)});`],
    ['else-ifs', (depth) => `${'if (x > 0) { show(); } else '.repeat(depth)}{ hide(); }`],
    ['loops', (depth) => `${'while (mouseDown()) { '.repeat(depth)}${'} '.repeat(depth)}`],
  ];

  test.each(nestings)('%s nested nearly to the limit survive, and far past it are refused', (_, nested) => {
    const page = inFlag(nested(LIMITS.blockNesting - 5));
    expect(reprinted(page).replace(/\s/g, '')).toBe(page.replace(/\s/g, ''));
    expect(errorsOf(withCatPage(inFlag(nested(20_000))))[0]!.rule).toMatch(/too-deep|syntax/);
  });
});

test("an expression compiles with an extension's blocks in the table", () => {
  const target = bareTarget('Stage');
  const table = blockTable([{ ...blockByName('timer')!, opcode: 'clock_now', name: 'now' }]);
  const blocks = [{ opcode: 'operator_gt', inputs: { OPERAND1: { blocks: [{ opcode: 'clock_now' }] } } }];
  const { targets } = compile({ editor: 'scratch', table, stage: target, sprites: [], globals: new Map() }, [
    { target, sources: [new Source('loose(now() > 5);')], declared: declareData([], [], target) },
  ]);
  expect(targets[0]!.pages).toMatchObject([{ items: [{ script: { blocks } }] }]);
});
