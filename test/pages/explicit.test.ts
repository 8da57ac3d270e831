// Where blocks would read otherwise as JavaScript, the printer writes an explicit form, and only there.
import { describe, expect, test } from 'vitest';
import type { Target } from '../../src/project/model.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import {
  blocksOf,
  CAT,
  edit,
  printed,
  read,
  reopened,
  storedProject,
  targetNamed,
  withCatPage,
} from '../support/pages.ts';

const STAGE = 'let n = 0;\nlet word = "a";\nlet numbers = [1];\nlet words = ["a"];\n';
const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const inFlag = (body: string) => `onFlag(() => { ${body} });`;

/** The page as its blocks print. Both texts must be in the plain core, and give the same blocks. */
function reprinted(page: string, editor = 'scratch'): string {
  const written = withCatPage(page, { 'stage/main.js': STAGE, 'gandi.json': JSON.stringify({ editor }) });
  const again = reopened(Snapshot.ofProject(written.project, { version: 1, editor: editor as 'gandi', targets: [] }));
  expect(targetNamed(again, 'Cat').blocks).toEqual(targetNamed(written, 'Cat').blocks);
  for (const it of [written, again]) expect(it.pagesOf({ name: 'Cat', isStage: false }).isPlain).toBe(true);
  return squeezed(read(again, CAT));
}

describe('a form stays where it is needed', () => {
  test.each([
    ['n = Number(word) + Number(words.item(1));', 'operator_add'],
    ['n += Number(answer());', 'data_changevariableby'],
    ['n = Number(propertyOf("word", "Stage")) + propertyOf("n", "Stage");', 'operator_add'],
    ['changeVariable(word, 1);', 'data_changevariableby'],
    ['if (condition(word)) hide();', 'control_if'],
    ['say(condition(condition(n) && mouseDown()));', 'operator_and'],
    ['say(condition(mouseDown() || null));', 'operator_or'],
    ['say(words.contents);', 'looks_say'],
    ['say(emptySlot());', 'looks_say'],
    ['n = true;', 'operator_not'],
    ['n = false;', 'operator_and'],
    ['switchCostume(!null);', 'operator_not'],
    ['say(exactly("1.0"));', 'looks_say'],
    ['block("ext_go", { LIST: field(words), A: () => { show(); hide(); }, B: condition(word) });', 'ext_go'],
  ])('%s', (statement, opcode) => {
    expect(reprinted(inFlag(statement))).toBe(inFlag(statement));
    expect(
      blocksOf(targetNamed(withCatPage(inFlag(statement), { 'stage/main.js': STAGE }), 'Cat'), opcode),
    ).toHaveLength(1);
  });

  test.each([
    'function f(a) { say(Number(a) + 1); } onFlag(() => { f(word); });',
    'function f(abs, missing) { say(abs(abs) + missing); }',
    'function f(a, b) { "define f {a:boolean} {b:boolean}"; say(a && b); }',
    'onFlag(() => { say("set length (cm)"); say(words.length); });',
  ])('%s', (page) => {
    expect(reprinted(page)).toBe(page);
  });
});

test.each([
  ['n = Number(n) + Number(numbers.item(1));', 'n = n + numbers.item(1);'],
  ['changeVariable(n, 1);', 'n += 1;'],
  ['changeVariable(word, -1);', 'word -= 1;'],
  ['say(condition(n > 1 && !mouseDown()));', 'say(n > 1 && !mouseDown());'],
  ['say(exactly("1") == exactly("1.0")); move(exactly(".5"));', 'say(1 == 1.0); move(.5);'],
])('%s needs no form, and prints as %s', (written, shown) => {
  expect(reprinted(inFlag(written))).toBe(inFlag(shown));
});

describe.each([
  ['turbowarp', 'VALUE', ''],
  ['gandi', 'RETURN', '"gandi reporter"; '],
])('a function with a return block for %s', (editor, input, mark) => {
  const WARP = '"without screen refresh"; ';

  test.each([
    `function f() { ${mark}"plain return"; return 1; }`,
    `function f() { ${WARP}${mark}"plain return"; if (n > 0) return 1; }`,
    `function f() { ${WARP}${mark}"plain return"; return f(); }`,
    `function f() { ${WARP}${mark}if (n > 0) { return 1; } else { return f(); } }`,
    `function f() { ${mark}repeat(2, () => { block("procedures_return", { ${input}: 1 }); }); }`,
  ])('%s', (page) => {
    expect(reprinted(page, editor)).toBe(page);
  });

  test('is text to its callers if it may return text', () => {
    const page = `function f() { ${WARP}${mark}return word; } onFlag(() => { say(Number(f()) + 1); });`;
    expect(reprinted(page, editor)).toBe(page);
  });
});

describe('saved text that reads as a number', () => {
  const cat: Partial<Target> = {
    variables: { a: ['a', '0'], b: ['b', '1.0'], c: ['c', 0] },
    lists: { d: ['d', ['1', 2, 'x']] },
  };
  const unpacked = reopened(Snapshot.ofProject(storedProject(cat)));

  test('prints bare, and is stored as text again', () => {
    expect(squeezed(read(unpacked, CAT))).toBe('let a = 0; let b = exactly("1.0"); let c = 0; let d = [1, 2, "x"];');
    expect(targetNamed(unpacked, 'Cat')).toMatchObject(cat);
  });

  test('gives way to a value that is written over it', () => {
    const edited = reopened(edit(unpacked, { [CAT]: read(unpacked, CAT).replace('a = 0', 'a = 7') }));
    expect(targetNamed(edited, 'Cat')).toMatchObject({ ...cat, variables: { a: ['a', 7] } });
  });
});

describe('after a change to a variable of another target', () => {
  const withValue = (snapshot: Snapshot, name: string, value: string | number) => {
    const { json, assets } = snapshot.project;
    const [stage, ...sprites] = json.targets;
    const entries = Object.entries(stage!.variables).map(([id, it]) => [id, it[0] === name ? [name, value] : it]);
    return { assets, json: { ...json, targets: [{ ...stage!, variables: Object.fromEntries(entries) }, ...sprites] } };
  };
  const OTHER = 'onClone(()=>{ say( n ) });';
  const written = withCatPage(`${inFlag('say(n + 1);')}\n${inFlag('say(word + 1);')}\n${OTHER}\n`, {
    'stage/main.js': STAGE,
  });

  test.each([
    ['n', 'a', 'say(Number(n) + 1);'],
    ['word', 5, 'say(join(word, 1));'],
  ])('a written page keeps its blocks when %s becomes %j', (name, value, shown) => {
    const after = reopened(written.withProject(withValue(written, name, value)));
    expect(read(after, CAT)).toContain(shown);
    expect(read(after, CAT)).toContain(OTHER);
    expect(targetNamed(after, 'Cat').blocks).toEqual(targetNamed(written, 'Cat').blocks);
  });

  test('a printed page is printed again', () => {
    expect(read(printed(written), CAT)).toContain('say(n + 1);');
    expect(read(Snapshot.ofProject(withValue(written, 'n', 'a')), CAT)).toContain('say(Number(n) + 1);');
  });
});

test('a number that source makes text is text to the pages that are printed beside it', () => {
  const page = 'function f(a) { say(Number(a) + 1); } onFlag(() => { f(code); say(Number(code) + 1); });';
  const written = withCatPage(page, { 'stage/main.js': 'let code = "5";' });
  expect(squeezed(read(printed(written), CAT))).toBe(page);
});
