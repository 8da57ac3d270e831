// An edit compiles only what it must, and still gives what a new process would.
import { expect, test } from 'vitest';
import { blocksOf, CAT, edit, errorsOf, targetNamed, withCatPage } from '../support/pages.ts';

const opcodesOf = (page: string, before: string) => {
  const cat = targetNamed(edit(withCatPage(before), { [CAT]: page }), 'Cat');
  return ['operator_add', 'operator_join'].filter((opcode) => blocksOf(cat, opcode).length);
};

const SUM = 'function sum(a) { say(a + a); }\nonKey("a", () => { show(); });\n';

test('a function that did not change follows what its callers now hand it', () => {
  const calling = (value: string) => `${SUM}onFlag(() => { sum(${value}); });`;
  expect(opcodesOf(calling('2'), calling('1'))).toEqual(['operator_add']);
  expect(opcodesOf(calling('"a"'), calling('1'))).toEqual(['operator_join']);
});

test('a script that did not change still counts for what a variable may hold', () => {
  const page = (statement: string) =>
    `onKey("a", () => { x = answer(); });\nonKey("b", () => {});\nonFlag(() => { ${statement} });`;
  const before = withCatPage(page('show();'));
  expect(errorsOf(before)).toEqual([]);
  expect(errorsOf(edit(before, { [CAT]: page('say(x + 1);') }))).toMatchObject([{ rule: 'mixed-values', line: 3 }]);
});

test('a script that only moved has its new lines', () => {
  const page = 'onKey("a", () => {});\nonKey("b", () => {});\nonFlag(() => {\n  hide();\n});';
  const after = edit(withCatPage(page), { [CAT]: `\n\n${page}` });
  const [id] = Object.entries(targetNamed(after, 'Cat').blocks).find(
    ([, it]) => 'opcode' in it && it.opcode === 'looks_hide',
  )!;
  expect(after.locate({ name: 'Cat', isStage: false }, id)).toEqual({ file: CAT, line: 6 });
});

test('a sprite that did not change is compiled again when another puts text into a variable that it adds', () => {
  const before = withCatPage('onFlag(() => { say(x + 1); });');
  expect(errorsOf(before)).toEqual([]);
  const after = edit(before, { 'sprites/Dog/main.js': 'onFlag(() => { x = "a"; });' });
  expect(errorsOf(after)).toMatchObject([{ rule: 'mixed-values', file: CAT }]);
});
