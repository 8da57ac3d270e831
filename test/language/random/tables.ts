// What games do with an array of their own: to its records, and to its items by counters. The compiler stores such an
// array in a simpler way where it can, so some of these steps allow that and some forbid it.
import { condition, expression } from './expressions.ts';
import { optional, TURN } from './marks.ts';
import type { Scope } from './scope.ts';

export function tableOfRecords(scope: Scope): string {
  const { luck } = scope;
  const [rows, make, hurt] = ['rows', 'make', 'hurt'].map((it) => scope.newName(it));
  const small = () => luck.between(0, 3);
  const number = () => (luck.chance(0.3) ? expression(scope.with({ depth: 1 }), 'int') : luck.between(0, 9));
  const more = scope.has('arrays') && luck.chance(0.2) ? ', parts: [1, 2]' : '';
  const record = () => (luck.chance(0.3) ? `${make}(${number()})` : `{ x: ${number()}, hp: ${small()}${more} }`);
  const test = (row: string) =>
    scope.pick([`${row}.hp > ${small()}`, `${row}.x % 2 === 0`, `${row}.x < ${small() * 3}`]);
  const show = (row: string) => `out.push(${row} ? ${row}.x * 10 + ${row}.hp${more && ` + ${row}.parts.length`} : -1);`;
  const use = (row: string) =>
    scope.choose([
      [3, () => show(row)],
      [2, () => `if (${row}) ${row}.hp += ${small()};`],
      [1, () => `if (${row}) ${hurt}(${row});`],
      [more ? 1 : 0, () => `${row}?.parts.push(1);`],
      [1, () => `out.push(${row} === ${rows}[${small()}], ${rows}.indexOf(${row}));`],
    ]);
  const found = () =>
    scope.pick([
      `${rows}[${small()}]`,
      `${rows}.at(-1)`,
      `${rows}.find((it) => ${test('it')})`,
      `${rows}.pop()`,
      `${rows}.shift()`,
      `${rows}.reduce((best, it) => (!best || it.x < best.x ? it : best), null)`,
    ]);
  const step = (depth: number): string => {
    const row = scope.newName('row');
    const inner = () => (depth && luck.chance(0.35) ? optional(step(depth - 1)) : '');
    return scope.choose([
      [
        4,
        () =>
          `if (${rows}.length < 9) ${rows}.${scope.pick(['push', 'push', 'unshift'])}(${scope.several(1, 2, record).join(', ')});`,
      ],
      [2, () => `${rows} = ${rows}.filter((it) => ${test('it')});`],
      [2, () => `${rows}.splice(${[small(), small(), ...scope.several(0, 1, record)].join(', ')});`],
      [1, () => `${rows}.${scope.pick(['pop', 'shift'])}();`],
      [1, () => `if (${condition(scope)}) ${rows} = [${scope.several(0, 3, record).join(', ')}];`],
      [scope.style.waits && 1, () => 'wait(0);'],
      [4, () => `{ const ${row} = ${found()};\n${inner()}\n${use(row)} }`],
      [3, () => `for (const ${row} of ${rows}) {${TURN}\n${inner()}\n${use(row)}\n${inner()} }`],
      [
        2,
        () =>
          `for (let at = ${rows}.length - 1; at >= 0; at--) {${TURN}\nconst ${row} = ${rows}[at];\nif (${test(row)}) { ${rows}.splice(at, 1); ${luck.chance(0.2) ? use(row) : 'continue;'} }\nelse ${use(row)} }`,
      ],
      [
        1,
        () =>
          `{ const ${row} = ${record()};\n${use(row)}\n${rows}.push(${row});\n${luck.chance(0.4) ? use(row) : ''} }`,
      ],
      [0.5, () => `{ const ${row} = ${found()};\nif (${row}) ${rows}.push(${row}); }`],
      [0.3, () => `${rows}.${scope.pick(['reverse()', 'sort((a, b) => a.x - b.x)'])};`],
    ]);
  };
  return [
    `{\nlet ${rows} = [${scope.several(0, 3, () => `{ x: ${small()}, hp: ${small()}${more} }`).join(', ')}];`,
    `function ${make}(x) { return { x, hp: 2${more} }; }`,
    `function ${hurt}(it) { it.hp -= 1; }`,
    `${rows}.push(${record()});`,
    ...scope.several(1, 4, () => optional(step(1))),
    `for (const it of ${rows}) ${show('it')}\n}`,
  ].join('\n');
}

export function itemsByCounters(scope: Scope): string {
  const { luck } = scope;
  const [items, i, j] = ['items', 'i', 'j'].map((it) => scope.newName(it));
  const near = (base: string) => base + scope.pick(['', '', ' + 1', ' - 1', ' + 2']);
  const place = () => near(scope.pick([i, j]));
  const test = () =>
    `${place()} ${scope.pick(['<', '<=', '>', '>=', '==='])} ${near(scope.pick([`${items}.length`, '0', i]))}`;
  const step = (depth: number): string =>
    scope.choose([
      [3, () => `out.push(${items}[${place()}] ?? -1);`],
      [3, (at = place()) => `if (${at} >= 0 && ${at} <= ${items}.length) ${items}[${at}] = ${luck.between(0, 9)};`],
      [2, () => `${j}${scope.pick(['++', '--', ` = ${near(i)}`, ` = ${near(`${items}.length`)}`])};`],
      [1, () => `${items}.pop();`],
      [1, () => `out.push(${place()}, ${test()});`],
      [scope.style.waits && 0.5, () => 'wait(0);'],
      [1, () => `if (${test()}) ${scope.pick(['break', 'continue'])};`],
      [
        depth && 3,
        () => `if (${test()} ${scope.pick(['&&', '||'])} ${test()}) { ${step(depth - 1)} } else { ${step(depth - 1)} }`,
      ],
      [depth && 2, () => `while (${j} >= 0 && ${test()}) {${TURN} ${j}--; ${step(0)} }`],
    ]);
  const head = scope.pick([
    `let ${i} = ${luck.between(0, 1)}; ${i} < ${near(`${items}.length`)} && ${i} < 9; ${i}++`,
    `let ${i} = ${items}.length - 1; ${i} >= 0; ${i}--`,
    `let ${i} = 0; ${i} < ${luck.between(1, 5)}; ${i}++`,
  ]);
  const body = scope.several(1, 4, () => optional(step(1))).join('\n');
  return `{\nconst ${items} = [3, 1, 2];\nfor (${head}) {${TURN}\nlet ${j} = ${near(i)};\n${body}\n}\nout.push(${items}.join());\n}`;
}
