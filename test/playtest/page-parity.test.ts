import { expect, it } from 'vitest';
import { Reader } from '../../src/driver/conditions/reader.ts';
import { listText } from '../../src/driver/conditions/values.ts';
import { Driver } from '../../src/driver/driver.ts';
import { World } from '../../src/driver/world.ts';
import { parseValue } from '../../src/playtest/conditions/index.ts';
import { loadProject } from '../../src/vm/load.ts';
import { errorsOf, folderOf } from '../support/pages.ts';

const PLAIN = `let one = 1; let yes = false; let word = "Hello"; let blank = ""; let results = [];
let digits = [1, 2, 0]; let mixed = ["a", 1, "true", "", 10];`;
const BEYOND = `${PLAIN} let none = null; let unset; let five = "5"; const LIMIT = 3; let maybe = 0; let pair = ["a", 2];
let foes = [{ hp: 2, name: "Bat" }, { hp: 0, name: "" }]; let foe = foes[0]; let ages = { ada: 36, bo: 7 }; let key = "bo";
const bag = new Map([["wood", 2]]); const seen = new Set([1, 4]); let grid = [[1, 2], [3]];`;

const VALUES = '0 -7 2.5 1000 Infinity "" "A" one yes word true false'.split(' ');
const OPERATORS = '== != === !== < > <= >= + - * / %'.split(' ');
const FUNCTIONS = `round abs floor ceiling sqrt sin cos tan asin acos atan ln log exp pow10 Number String lengthOf
  Math.ceil Math.log Math.exp mixed.item mixed.itemNumber mixed.contains word.includes`.split(/\s+/);

const combined = (values: string[], operators: string[]) =>
  values.flatMap((a) => operators.flatMap((operator) => values.map((b) => `${a} ${operator} ${b}`)));

const IN_THE_CORE = [
  ...combined(VALUES, OPERATORS),
  ...VALUES.flatMap((a) => [...FUNCTIONS.map((name) => `${name}(${a})`), `letterOf(${a}, word)`, `String(${a}) + 1`]),
  ...['0 / 0 == word', '0 / 0 > 1', '0 / 0 + 1', 'digits.contains(true)', '(1 < 2) == true', 'digits.contents'],
];

const BEYOND_THE_CORE = [
  ...combined('0 -7 yes null undefined none unset maybe LIMIT'.split(' '), OPERATORS),
  ...combined('0 yes word blank five "120" foes[1].name'.split(' '), OPERATORS),
  ...combined('word blank five null undefined unset'.split(' '), ['==', '!==', '+', '>', '<=']),
  ...combined('0 one yes word blank none unset five maybe foe.hp'.split(' '), ['&&', '||', '??']),
  ...combined('0 5 -7 one'.split(' '), '** & | ^ << >> >>>'.split(' ')).filter((it) => !/^-7 \*\*|\*\* -7/.test(it)),
  ...`!none; !five; !foes[1].name; typeof none; typeof unset; typeof five; yes ? word : "no"; ~one; +five; digits[1]; digits[7];
  digits.at(-1); digits.indexOf(9); digits.join("-"); digits.slice(1).length; String(digits); "" + grid; word[1]; word[9];
  word.startsWith("he"); word.slice(1, -1); word.toUpperCase(); (2.345).toFixed(1); pair[0] + pair[1]; grid[1][0]; grid.flat().length;
  foe === foes[0]; foe == foes[1]; foes[2]?.hp; foes[2] === undefined; foes.includes(foe); foes.indexOf(foes[1]);
  foes.some((it) => it.hp > 1); foes.every(({ hp }) => hp); foes.find((it) => it.hp == 0).name; foes.findIndex((it, at) => at > 0);
  foes.filter((it) => it.name).length; foes.map((it) => it.hp * 2).join(); foes.reduce((sum, it) => sum + it.hp, 1);
  Math.max(...foes.map((it) => it.hp)); Math.hypot(3, 4); Math.sign(-7); Math.PI; ages[key]; ages["ada"]; ages[word]; key in ages;
  Object.keys(ages).join(); Object.values(ages)[0]; Object.entries(ages).some(([name, age]) => name == "bo" && age < 9);
  bag.get("WOOD"); bag.get("iron"); bag.get("iron") ?? 0; bag.has("wood"); bag.size; [...bag.keys()][0]; [...bag][0][1];
  seen.has(4); seen.size; [...seen].join()`.split(/;\s+/),
];

/** A page refuses some of the expressions, which a condition may then read as it likes. */
async function differences(data: string, start: string, all: string[], isBeyondCore: boolean) {
  const gameWith = (texts: string[]) =>
    folderOf({
      'stage/main.js': `${data.replaceAll('\n', ' ')} onFlag(() => { ${start}\n${texts.map((text) => `results.add(${text});\n`).join('')}});`,
    });
  const refused = new Set(errorsOf(gameWith(all)).map(({ line }) => all[line! - 2]));
  const texts = all.filter((text) => !refused.has(text));
  const game = gameWith(texts);
  // Writing some of these takes a page beyond the core, so the plain names come from a page without them.
  const named = isBeyondCore ? game : gameWith([]);
  expect([texts.length > 0.9 * all.length, named.state.units[0]!.code.isBeyondCore]).toEqual([true, isBeyondCore]);
  const world = new World();
  const { vm } = await loadProject(structuredClone(game.project.json), game.project.assets, world, 'scratch');
  const driver = new Driver(vm, world, { seed: 1, ticks: 10 });
  await driver.take({ kind: 'play', greenFlag: true, frames: 1, input: [] }, () => {});
  const { results } = driver.result(false).targets[0]!.lists;
  const reader = new Reader(driver.scene);
  const read = texts.map((text) => String(reader.closure(parseValue(text, named))()));
  return texts.flatMap((text, at) => (read[at] === results![at] ? [] : `${text}: ${read[at]}, not ${results![at]}`));
}

it('gives each expression the value that it has in a page of the plain core', async () => {
  expect(await differences(PLAIN, 'yes = 1 < 2;', IN_THE_CORE, false)).toEqual([]);
});

it('does so beyond the core', async () => {
  expect(await differences(BEYOND, 'yes = 1 < 2; maybe = null;', BEYOND_THE_CORE, true)).toEqual([]);
});

it('spaces digits that are stored as numbers where scripts are not compiled, as Scratch does', () => {
  expect([listText([1, 2], false), listText(['1', '2'], false)]).toEqual(['1 2', '12']);
});
