import { expect, test } from 'vitest';
import { compiled } from './pages.ts';

test.each([
  ['const n = 1; n = 2;', 'n is a constant'],
  ['const list = [() => 1];', 'A function cannot be kept as a value'],
  ['class A {} class B extends A {}', 'A class cannot extend another'],
  ['out.push(/a/.test("a"));', 'no regular expressions'],
  ['try { move(1); } catch {}', 'no exceptions'],
  ['const it = { a: 1 }; it.b = 2;', 'no field "b"'],
  ['const counts = {}; counts[answer()] = 1;', 'Use a Map'],
  ['const counts = { a: 1 }; counts[answer()] = (counts[answer()] ?? 0) + 1;', 'Use a Map'],
  ['const enemy = { hp: 1 }; say(enemy.hpp);', 'Did you mean "hp"?'],
  ['let it = 1; if (mouseDown()) it = "5"; say(it + 1);', 'could add or join'],
  ['let it = 1; if (mouseDown()) it = answer(); say(typeof it);', 'Scratch cannot tell which'],
  ['for (const it of [1, "-"]) say(typeof (it + 1));', 'Scratch cannot tell which'],
  ['for (const it of [1, "a1"[1]]) say(it + 1);', 'could add or join'],
  ['say("Hi".charCodeAt(0));', 'Call toLowerCase() first'],
  ['say("é".toLowerCase().charCodeAt(0));', 'only for English text'],
  ['say("a10".localeCompare("a9", undefined, { numeric: true }));', 'no languages or options'],
  ['say({ a: 1 });', 'A block cannot take an array or a record'],
  ['say(answer().charCodeAt(0));', 'cannot tell "a" from "A"'],
  ['if (Number.isNaN(Number(answer()))) move(1);', 'Scratch has no NaN'],
  ['const table = { a: 1, A: 2 }; say(table[answer()]);', 'differ only in letter case'],
  ['const all = []; all.push(() => 1);', 'A function cannot be kept as a value'],
  ['say(Array.of(() => 1).length);', 'A function cannot be kept as a value'],
  ['say("a".replace(/a/g, (it) => it));', 'no regular expressions'],
  ['say(Array(3).map((_, at) => at).join());', 'Array.from({ length: n })'],
  ['const items = [1]; items.splice();', 'the index at which to start'],
  ['say(Object.keys({ a: 1, get b() { return 2; } }).join());', 'include its methods'],
  ['const it = { a: 1, get b() { return 2; } }; for (const key of ["a", "b"]) say(it[key]);', 'cannot reach a getter'],
  ['say((1000).toLocaleString());', 'toLocaleString("en-US")'],
  ['const go = (n, f) => n && go(n - 1, (x) => f(x)); go(3, (x) => x);', 'the same function'],
  ['let sum = 0; const go = (n, f) => { if (f(n)) go(n - 1, f); }; go(3, (n) => (sum += n));', 'Give it a name first'],
  ['const go = (v, f) => f(v + 1) && go(v, f), no = () => false; go(1, no); go("1", no);', 'could add or join'],
  ['console.log(1);', 'There is no console'],
])('%s is an error that says what to write', (statements, message) => {
  expect(() => compiled(`onFlag(() => { ${statements} });`)).toThrow(message);
});

test.each([
  ['move(10);', 'Put it inside onFlag'],
  ['let start = xPosition();', 'only while the game runs'],
  ['let roll = Math.random();', 'only while the game runs'],
  ['let n = 0; while (true) n++;', 'Put it inside onFlag'],
  ['async function f() {}', 'Leave out async'],
  ['function* f() {}', 'no generators'],
])('at the top of a page, %s is an error', (page, message) => {
  expect(() => compiled(page)).toThrow(message);
});
