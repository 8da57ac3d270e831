import { expect, it } from 'vitest';
import { Reader } from '../../src/driver/conditions/reader.ts';
import { listText } from '../../src/driver/conditions/values.ts';
import { Driver } from '../../src/driver/driver.ts';
import { World } from '../../src/driver/world.ts';
import { parseValue } from '../../src/playtest/conditions/index.ts';
import { loadProject } from '../../src/vm/load.ts';
import { errorsOf, folderOf } from '../support/pages.ts';

const DATA = `let one = 1; let yes = 0; let word = "Hello"; let blank = ""; let results = [];
let digits = [1, 2, 0]; let letters = ["1", "b"]; let mixed = ["a", 1, "true", "", "1.0", 10]; let empty = [];`;
const VALUES = '0 -7 2.5 1.0 1e3 Infinity "" "A" "120" one yes word blank digits letters mixed empty -0'.split(' ');
const OPERATORS = '== != < > <= >= + - * / %'.split(' ');
const FUNCTIONS = `round abs floor ceiling sqrt sin cos tan asin acos atan ln log exp pow10 Number String lengthOf
  Math.ceil Math.log Math.log10 Math.exp mixed.item mixed.itemNumber mixed.contains word.includes`.split(/\s+/);

const EXPRESSIONS = [
  ...VALUES.flatMap((a) => [
    ...FUNCTIONS.map((name) => `${name}(${a})`),
    ...OPERATORS.flatMap((operator) => VALUES.map((b) => `${a} ${operator} ${b}`)),
    ...[`letterOf(${a}, word)`, `letterOf(2, ${a})`, `String(${a}) + 1`, `${a} == true`, `false != ${a}`],
  ]),
  ...[
    '0 / 0 == word',
    '0 / 0 > 1',
    '0 / 0 + 1',
    'digits.contains(true)',
    'mixed.itemNumber(true)',
    '(1 < 2) == true',
    '(1 > 2) == false',
  ],
];

it('gives each expression the value that it has in a page', async () => {
  const adding = EXPRESSIONS.map((text) => `results.add(${text});`).join('\n');
  const game = folderOf({ 'stage/main.js': `${DATA}\nonFlag(() => { yes = 1 < 2;\n${adding} });` });
  expect(errorsOf(game)).toEqual([]);
  const world = new World();
  const { vm } = await loadProject(structuredClone(game.project.json), game.project.assets, world);
  const driver = new Driver(vm, world, { seed: 1, ticks: 10 });
  await driver.take({ kind: 'play', greenFlag: true, frames: 1, input: [] }, () => {});
  const { results } = driver.result(false).targets[0]!.lists;
  const reader = new Reader(driver.scene);
  expect(EXPRESSIONS.map((text) => `${text}: ${reader.value(parseValue(text, game))()}`)).toEqual(
    EXPRESSIONS.map((text, at) => `${text}: ${results![at]}`),
  );
});

it('spaces digits that are stored as numbers where scripts are not compiled, as Scratch does', () => {
  expect([listText([1, 2], false), listText(['1', '2'], false)]).toEqual(['1 2', '12']);
});
