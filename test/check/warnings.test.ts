import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../src/workspace/findings.ts';
import { DUNGEON } from '../playtest/dungeon.ts';
import { APPLES } from '../support/apples.ts';
import { CAT, folderOf, printed, withCatPage } from '../support/pages.ts';
import { agentIn } from '../support/tools.ts';
import { rulesOf } from './small-project.ts';

const flag = (body: string) => `onFlag(() => { ${body} });`;

/** For each rule, a page that has the bug, and then pages that come close and do not. */
const RULES: [rule: string, buggy: string, ...fine: string[]][] = [
  [
    'word-as-number',
    `let won = "no"; ${flag('won = "yes"; waitUntil(won == 1);')}`,
    `let won = "no"; ${flag('won = answer(); waitUntil(won == 1);')}`,
    `let won = false; ${flag('won = true; waitUntil(won == 1);')}`,
    `let hi = "Hi"; ${flag('say(hi + size());')}`,
    `let best = null; ${flag('waitUntil(best > 1);')}`,
  ],
  [
    'word-as-number',
    `function greet(a) { waitUntil(a > 1); } ${flag('greet(`Hi ${y}`);')}`,
    `function greet(a) { waitUntil(a > 1); } ${flag('greet("Hi"); greet(y);')}`,
    `function greet(a) { waitUntil(a > 1); } ${flag('greet(join("0x", y));')}`,
  ],
  [
    'counts-from-one',
    flag('for (x = 0; x < items.length; x++) say(items.item(x));'),
    flag('for (x = 0; x < items.length; x++) say(items.item(x + 1));'),
    flag('for (x = 0; x < 3; x++) if (x > 0) say(items.item(x));'),
    flag('x = 0; repeat(3, () => { x += 1; say(items.item(x)); });'),
  ],
  ['counts-from-one', flag('say(letterOf(0, answer()));'), flag('say(letterOf(1, answer())); items.delete("last");')],
  [
    'counts-from-one',
    flag('say(items.item(Math.floor(Math.random() * items.length)));'),
    flag('say(items.item(Math.floor(Math.random() * items.length) + 1));'),
  ],
  ['counts-from-one', flag('items.delete(random(0, 3));'), flag('items.delete(random(1, 3));')],
  ['counts-from-one', flag('if (items.itemNumber(x) != -1) show();'), flag('if (items.itemNumber(x) > 0) show();')],
  ['counts-from-one', flag('if (items.itemNumber(x) >= 0) show();')],
  [
    'shared-counter',
    `function row() { cells(); } function cells() { for (x = 1; x < 3; x++) stamp(); } ${flag('for (x = 1; x < 9; x++) row();')}`,
    `function row() { for (y = 1; y < 3; y++) stamp(); } ${flag('for (x = 1; x < 9; x++) row();')}`,
    `function row() { for (x = 1; x < 3; x++) stamp(); } ${flag('for (x = 1; x < 9; x++) stamp(); row();')}`,
  ],
  ['shared-counter', flag('for (x = 1; x < 9; x++) for (x = 1; x < 3; x++) stamp();')],
  ['word-as-number', flag('waitUntil(costume("name") > 2);'), flag('waitUntil(costume("number") > 2);')],
  ['missing-name', flag('say(propertyOf("x position", "Stage"));'), flag('say(propertyOf("volume", "Stage"));')],
  ['never-reset', flag('while (true) { x += 1; move(x); }'), flag('while (true) { x += 1; setY(sin(x)); }')],
  [
    'never-reset',
    `let lives = 3; onClick(() => { if (lives > 0) lives -= 1; });`,
    `let delay = 0; onClick(() => { if (delay > 0) delay -= 1; });`,
  ],
  [
    'never-received',
    flag('broadcast("go"); broadcast("go");'),
    `${flag('broadcast("GO");')} onMessage("go", () => { move(1); });`,
    'loose(() => { broadcast("go"); });',
  ],
  [
    'never-sent',
    'onMessage("go", () => { move(1); });',
    `${flag('broadcast(answer());')} onMessage("go", () => { move(1); });`,
    'onMessage("go", () => {});',
  ],
  [
    'never-cloned',
    'onClone(() => { move(1); });',
    `${flag('createClone("Cat");')} onClone(() => { move(1); });`,
    `${flag('createClone(answer());')} onClone(() => { move(1); });`,
  ],
  [
    'never-shown',
    'onClick(() => { hide(); });',
    `onClick(() => { hide(); }); ${flag('show();')}`,
    flag('hide(); x = 1;'),
  ],
  [
    'never-shown',
    `${flag('hide(); createClone("myself");')} onClone(() => { move(1); });`,
    `${flag('hide(); createClone("myself");')} onClone(() => { stamp(); });`,
  ],
  [
    'never-reset',
    'onClick(() => { x += 1; });',
    `onClick(() => { x += 1; }); onKey("r", () => { x = 0; });`,
    flag('x += mouseX();'),
    `let age = 0; ${flag('createClone("myself");')} onClone(() => { age += 1; });`,
  ],
  [
    'stray-parameter',
    'function a(n) { move(param("m")); turnRight(param("m")); }',
    'function a(n) { move(n); }',
    flag('if (booleanParam("is compiled?")) move(1);'),
  ],
  [
    'forever-in-loop',
    flag('repeat(3, () => { while (true) move(1); });'),
    flag('while (true) repeat(3, () => { move(1); });'),
  ],
  [
    'test-outside-loop',
    flag('if (keyPressed("a")) move(1); if (mouseDown()) move(2);'),
    flag('while (true) if (keyPressed("a")) move(1);'),
    flag('wait(1); if (touching("Dog")) move(1);'),
    flag('waitUntil(mouseDown());'),
  ],
  [
    'key-hat-movement',
    'onKey("a", () => { changeX(-5); }); onKey("d", () => { changeX(5); });',
    'onKey("a", () => { changeX(-40); });',
    'onKey("w", () => { repeat(5, () => { changeY(5); }); });',
  ],
  ['value-as-condition', flag('if (condition(x)) move(1);'), flag('if (x) move(1);')],
  ['wrong-menu', flag('createClone(shadow("motion_goto_menu", { TO: field("Dog") }));'), flag('createClone("Dog");')],
  ['missing-definition', flag('call("jump");'), `${flag('call("jump");')} function jump() {}`],
  ['missing-name', flag('switchCostume(missing("run"));'), flag('switchCostume("walk");')],
];

describe.each(RULES)('%s', (rule, buggy, ...fine) => {
  test('is told once, on its line, in a folder and in an .sb3', async () => {
    const snapshot = withCatPage(`\n${buggy}`);
    expect(await findingsOf(snapshot)).toMatchObject([{ severity: 'warning', rule, file: CAT, line: 2 }]);
    expect(await findingsOf(printed(snapshot))).toMatchObject([{ rule, file: CAT, line: expect.any(Number) }]);
  });

  test.each(fine)('is quiet about %s', async (page) => {
    expect(await rulesOf(withCatPage(page))).toEqual([]);
  });
});

describe('beyond the plain core', () => {
  test.each([
    ['counts-from-one', flag('const first = items.item(0); say(first); say(first);')],
    ['shared-counter', flag('const n = size(); for (x = 1; x < n; x++) for (x = 1; x < n; x++) stamp();')],
    ['never-received', flag('for (const item of items) broadcast("go");')],
  ])('%s is told where the source has the bug', async (rule, page) => {
    expect(await findingsOf(withCatPage(`\n${page}`))).toMatchObject([{ rule, file: CAT, line: 2 }]);
  });

  test.each([
    flag('for (let i = 0; i < items.length; i++) say(items[i]);'),
    flag('if (x == null || x) show(); x = x || y;'),
    flag('while (true) { while (true) { move(1); if (mouseDown()) break; } wait(1); }'),
    `function count(all) { say(all.length); } ${flag('count(items);')}`,
  ])('nothing is said of %s', async (page) => {
    expect(await rulesOf(withCatPage(page))).toEqual([]);
  });

  test('a counter that is never reset is told of only if the player sees it', async () => {
    const page = 'onClick(() => { const n = size(); x += 1; say(n + x); });';
    const monitors = [{ id: 'x', opcode: 'data_variable', mode: 'default', params: { VARIABLE: 'x' }, visible: true }];
    expect(await rulesOf(withCatPage(page))).toEqual([]);
    expect(await rulesOf(withCatPage(page, { 'gandi.json': JSON.stringify({ format: 2, monitors }) }))).toEqual([
      'never-reset',
    ]);
  });

  test('nothing is said of what the compiler makes to share memory', async () => {
    expect(await rulesOf(folderOf(DUNGEON))).toEqual([]);
  });

  const programs = new URL('../language/programs/', import.meta.url);
  test.each(readdirSync(programs))('nothing is said of %s', async (name) => {
    const page = readFileSync(new URL(name, programs));
    const findings = await findingsOf(folderOf({ 'stage/main.js': 'let out = [];', [CAT]: page }));
    expect(findings.filter(({ severity }) => severity === 'warning')).toEqual([]);
  });
});

test('a misspelt message points to the one that was meant', async () => {
  const [first] = await findingsOf(
    withCatPage(`${flag('broadcast("gam over");')} onMessage("game over", () => { move(1); });`),
  );
  expect(first!.message).toBe('No script receives "gam over". Did you mean "game over"?');
});

test("the README's game and the examples are clean", async () => {
  expect(await rulesOf(folderOf(APPLES))).toEqual([]);
  for (const path of readdirSync('examples').map((name) => `examples/${name}`)) {
    expect((await agentIn(process.cwd())('verify', { path })).text).toBe(
      'Opens in Scratch, TurboWarp, Gandi.\n0 errors, 0 warnings.',
    );
  }
});
