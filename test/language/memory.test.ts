import { describe, expect, test } from 'vitest';
import { compiled, partsOf, played, sprite, stage } from './pages.ts';

const BREAKS = [undefined, ...[0.001, 0.02, 0.3].map((chance, seed) => ({ chance, seed }))];

describe('a program pays only for what it uses', () => {
  test('locals are variables of their names, and constants leave nothing', () => {
    const parts = partsOf(
      compiled(`const SIZE = 4 * 10;
        const STATE = { idle: 1, busy: 2 };
        function area(side) { const half = side / 2; return half * half; }
        onFlag(() => { let total = area(SIZE); total += STATE.busy; out.push(total); });`),
    );
    expect(parts).toMatchObject({ variables: ['half', 'area result', 'total'], lists: [], labels: ['area %s'] });
  });

  test('a table of records is a list for each field, with no heap and no stack', () => {
    const { lists, labels } = partsOf(
      compiled(`let enemies = [];
        function nearest() {
          let best = null;
          for (const enemy of enemies) if (!best || enemy.x < best.x) best = enemy;
          return best;
        }
        onFlag(() => {
          enemies = [];
          while (true) {
            enemies.push({ x: random(0, 240), hp: 3 });
            nearest().hp -= 1;
            enemies = enemies.filter((enemy) => enemy.hp > 0);
          }
        });`),
    );
    expect(lists.toSorted()).toEqual(['enemies', 'enemy.hp', 'enemy.x']);
    expect(labels.toSorted()).toEqual(['nearest', 'onFlag loop']);
  });

  test.each([
    'rows.unshift(new Row(1)); rows.pop();',
    'for (let i = rows.length - 1; i >= 0; i--) if (rows[i].x > 1) rows.splice(i, 1);',
    'const { x } = rows.shift(); out.push(x);',
    'rows.splice(rows.indexOf(rows.find((it) => it.x === 2)), 1);',
  ])('so is one that the game changes with %s', (change) => {
    const page = `class Row { constructor(x) { this.x = x; } }
      let rows = [];
      onFlag(() => { rows = [new Row(2), new Row(3)]; ${change} out.push(rows[0].x); });`;
    expect(partsOf(compiled(page)).lists.toSorted()).toEqual(['row.x', 'rows']);
  });

  test('a counter names items with no sums and no tests of the ends', () => {
    const page = `const items = [4, 5, 6];
      onFlag(() => { for (let i = items.length - 1; i >= 0; i--) items[i] = 1; });`;
    const json = compiled(page);
    expect(partsOf(json).variables).toEqual(['i + 1']);
    expect(JSON.stringify(json)).not.toMatch(/data_addtolist|operator_add/);
  });

  test('a record that there is only one of is a variable for each field', () => {
    const page = 'const player = { x: 0, hp: 3 }; onFlag(() => { player.x += 1; player.hp -= player.x; });';
    expect(partsOf(compiled(page))).toMatchObject({ variables: ['player.x', 'player.hp'], lists: [], labels: [] });
  });

  test('a helper appears once in a sprite that uses it, and in no other', () => {
    const page = 'onFlag(() => { out.push(answer().trim()); out.push(username().trim()); });';
    const json = compiled(page, sprite('Other', 'onFlag(() => { let n = 1; n++; move(n); });'));
    expect(partsOf(json).labels.filter((it) => it.startsWith('text.trimEnd'))).toHaveLength(1);
    expect(partsOf(json, 'Other').labels).toEqual([]);
  });
});

describe('memory that sprites and clones share', () => {
  const GLOBALS = stage(`let latest = null;
    let made = 0;`);
  const LIBRARY = {
    'lib/things.js': `export function thing() {
        const id = ++made;
        latest = { id, parts: [{ size: id }, { size: id * 2 }], tags: [id] };
        return latest;
      }
      export const isWhole = (it) => it.parts[0].size === it.id && it.parts[1].size === it.id * 2 && it.tags[0] === it.id;`,
  };
  const IMPORT = 'import { thing, isWhole } from "../../lib/things.js";\n';

  test.each(BREAKS)('what only a local of another sprite or a newborn clone holds is kept: %j', async (breaks) => {
    const maker = `${IMPORT}let mine = null;
      let id = 0;
      onFlag(() => {
        repeat(60, () => {
          for (let i = 0; i < 40; i++) thing();
          mine = thing();
          id = mine.id;
          createClone("myself");
          mine = null;
          latest = null;
        });
      });
      onClone(() => {
        repeat(12, () => { wait(0); });
        out.push(mine.id === id && isWhole(mine));
      });`;
    const holder = `${IMPORT}onFlag(() => {
        const kept = [];
        repeat(50, () => {
          const it = thing();
          kept.push({ it, id: it.id });
          stop("other scripts in sprite");
        });
        out.push(kept.every(({ it, id }) => it.id === id && isWhole(it)));
      });`;
    const reports = await played(maker, { ...GLOBALS, ...LIBRARY, ...sprite('Other', holder) }, { breaks });
    expect(reports).toEqual(Array(61).fill('true'));
  });

  test('it is reused, so a game may make more objects than a list can hold', async () => {
    const busy = `${IMPORT}onFlag(() => { repeat(400, () => { for (let i = 0; i < 150; i++) thing(); }); out.push(isWhole(latest)); });`;
    const reports = await played(busy, { ...GLOBALS, ...LIBRARY, ...sprite('Other', busy) }, { isCompiled: true });
    expect(reports).toEqual(['true', 'true']);
  });
});

test.each(BREAKS)('two scripts of one sprite make garbage while each holds its own objects: %j', async (breaks) => {
  const page = `function chain(length) {
      let head = null;
      for (let i = 1; i <= length; i++) head = { value: i, extra: [i, i], next: head };
      return head;
    }
    function total(head) {
      return head ? head.value + head.extra[1] + total(head.next) : 0;
    }
    function work(length) {
      const own = chain(length);
      for (let i = 0; i < 60; i++) if (total(chain(5)) !== 30) out.push("spoilt");
      out.push(total(own));
    }
    onFlag(() => work(10));
    onFlag(() => work(20));`;
  expect((await played(page, {}, { breaks })).toSorted()).toEqual(['110', '420']);
});

test("a clone gets its own copy of what only its sprite's variables hold", async () => {
  const page = `const bag = { items: [{ count: 1 }, { count: 1 }] };
    onFlag(() => { createClone("myself"); wait(0); wait(0); out.push(bag.items[0].count); });
    onClone(() => { bag.items[0].count = 5; out.push(bag.items[0].count); });`;
  expect((await played(page)).toSorted()).toEqual(['1', '5']);
});

test('an array in a returned record is private to its call when Scratch breaks in', async () => {
  const page = `function make(size) { return { bag: [size, size + 1, size + 2] }; }
    onFlag(() => { out.push(make(1).bag.join()); });
    onFlag(() => { wait(0); out.push(make(5).bag.join()); });`;
  expect((await played(page, {}, { breaks: { chance: 1, seed: 0 } })).toSorted()).toEqual(['1,2,3', '5,6,7']);
});

test('a local array is private to its call while another object is being made', async () => {
  const page = `function rows(first) { const own = [first]; return [[0], own[0]]; }
    onFlag(() => { out.push(rows([1])[1].join()); });
    onFlag(() => { out.push(rows([2])[1].join()); });`;
  expect((await played(page, {}, { breaks: { chance: 1, seed: 0 } })).toSorted()).toEqual(['1', '2']);
});

test("the inputs of a recursive call are private to it in TurboWarp's compiler", async () => {
  const page = `function down(left, n) { if (left <= 0) return; repeat(1, () => {}); down(left - 1, Math.max(1, n)); out.push(n); }
    onFlag(() => down(2, 1));
    onFlag(() => down(2, 8));`;
  expect((await played(page, {}, { isCompiled: true })).toSorted()).toEqual(['1', '1', '8', '8']);
});

describe('a record stays the same one when its array changes', () => {
  const ROWS = 'let rows = [{ x: 1 }, { x: 2 }, { x: 3 }];';

  test('in the function that holds it', async () => {
    const page = `${ROWS} function drop() { rows.shift(); } onFlag(() => { const row = rows[1]; drop(); out.push(row.x); });`;
    expect(await played(page)).toEqual(['2']);
  });

  test('in another script, during a wait', async () => {
    const page = `${ROWS} onFlag(() => { const row = rows[1]; wait(0); wait(0); out.push(row.x); });
      onFlag(() => { wait(0); rows.shift(); });`;
    expect(await played(page)).toEqual(['2']);
  });

  test('in another script, when Scratch breaks in', async () => {
    const page = `${ROWS} function slow(row) { let n = 0; for (let i = 0; i < 9; i++) n += i; return row.x + n; }
      onFlag(() => { out.push(slow(rows[1])); });
      onFlag(() => { wait(0); rows.unshift({ x: 0 }); });`;
    expect(await played(page, {}, { breaks: { chance: 1, seed: 0 } })).toEqual(['38']);
  });

  test('in a clone, when the array is global', async () => {
    const page = `onFlag(() => { createClone("myself"); createClone("myself"); });
      onClone(() => { const row = rows[rows.length - 1]; wait(0); rows.shift(); out.push(row.x); });`;
    expect(await played(page, stage(ROWS))).toEqual(['3', '3']);
  });

  test('in a sprite that is in the plain core', async () => {
    const page = 'onFlag(() => { wait(0); wait(0); out.push(rows[0].x); });';
    expect(await played(page, { ...stage(ROWS), ...sprite('Other', 'onFlag(() => { rows.delete(1); });') })).toEqual([
      '2',
    ]);
  });
});

test('an array that is copied into a local is private to its call when Scratch breaks in', async () => {
  const page = `function count() {
      const seen = false ? new Set([1]) : new Set([7, 1, 5, 9]);
      return seen.size;
    }
    onFlag(() => { for (let i = 0; i < 5; i++) out.push(count()); });
    onFlag(() => { for (let i = 0; i < 5; i++) out.push(count()); });`;
  for (const seed of [1, 2, 3])
    expect(await played(page, {}, { breaks: { chance: 0.5, seed } })).toEqual(Array(10).fill('4'));
});
