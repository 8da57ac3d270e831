import { describe, expect, it } from 'vitest';
import { distanceFrom } from '../../src/driver/conditions/distance.ts';
import { Reader } from '../../src/driver/conditions/reader.ts';
import { Driver } from '../../src/driver/driver.ts';
import { World } from '../../src/driver/world.ts';
import { parseCondition, parseValue } from '../../src/playtest/conditions/index.ts';
import { loadProject } from '../../src/vm/load.ts';
import { folderOf } from '../support/pages.ts';
import { GARDEN } from './garden.ts';

const garden = folderOf(GARDEN);

const world = new World();
const { vm } = await loadProject(structuredClone(garden.project.json), garden.project.assets, world, 'scratch');
const driver = new Driver(vm, world, { seed: 1, ticks: 10 });
await driver.take(
  { kind: 'play', greenFlag: true, frames: 3, input: [{ frame: 0, key: ' ', isDown: true }] },
  () => {},
);
const reader = new Reader(driver.scene);

describe('values', () => {
  it.each<[string, unknown]>([
    ['score + 1', 8],
    ['best', 'Ten'],
    ['variable("high score")', 'Ten'],
    ['Cat + Cat.x', 11],
    ['Cat.lives', 9],
    ['Cat.variable("size") + "/" + Cat.size()', 'own/100'],
    ['Cat.yPosition()', -40],
    ['`${Cat.costume} ${Cat.costume("number")}`', 'walk 2'],
    ['sprite("Red Car").x + redCar.x', 460],
    ['items', 'a Bee 3'],
    ['items.item(2) + "" + items.length + items.itemNumber("bee") + items.item(9)', 'Bee32'],
    ['`${items[0]} ${items[3]} ${items.findIndex(it => it == 3)}`', 'a undefined 2'],
    ['Bug.clones.length', 3],
    ['Bug.clones.count(b => b.y > 0)', 2],
    ['Bug.clones.lowest().id', 2],
    ['Bug.clones.highest(b => -b.x).id', 1],
    ['Bug.clones.nearest(redCar).id', 3],
    ['Bug.clones.filter(b => b.x < 50).newest().id', 2],
    ['Bug.clones.count(a => Bug.clones.some(b => b.y > a.y))', 2],
    ['Cat.clones.lowest().x + 1', undefined],
    ['Cat.saying', 'Bye'],
    ['sent("go") * 10 + sent("never")', 20],
    ['played("pop") + Cat.played("pop")', 2],
    ['frame', 3],
    ['time', 0.1],
    ['-7 % 3', 2],
    ['sin(30) + Math.abs(-2) + round(0.5)', 3.5],
    ['letterOf(2, best) + "" + lengthOf(best)', 'e3'],
  ])('%s is %j', (text, value) => expect(reader.value(parseValue(text, garden))()).toBe(value));
});

describe('conditions', () => {
  it.each<[string, boolean]>([
    ['best == "TEN" && "07" == score && score === 7.0', true],
    ['"" == 0', false],
    ['"10" > "9" && "b" > "A"', true],
    ['score >= 8 || score <= 6 || score != 7', false],
    ['items.contains("BEE")', true],
    ['Cat.touching(Bug) && Bug.touching("Cat")', true],
    ['Cat.touching(Bug.clones.oldest())', false],
    ['Bug.clones.every(b => b.touching(Cat))', false],
    ['redCar.touching("edge") && !Cat.touching("edge")', true],
    ['Cat.touchingColor("#0f0") && !Cat.touchingColor("#0000ff")', true],
    ['said("hello") && Cat.said("THERE") && !Bug.said("hello")', true],
    ['sent("never")', false],
    ['sent("never") == false && Cat.visible == true && Bug.visible == false', true],
    ['isShown(score) && !isShown(best)', true],
    ['keyPressed("space") && !keyPressed("a")', true],
    ['Cat.clones.lowest().x != 5 || Cat.clones.lowest().x == 5 || Cat.clones.lowest()', false],
    ['running() || asking()', false],
  ])('%s is %s', (text, truth) => expect(reader.condition(parseCondition(text, garden))()).toBe(truth));

  it('show what each part came to', () => {
    expect(reader.parts(parseCondition('score > 9 || Cat.clones.lowest().x == items.length', garden))).toEqual([
      { text: 'score > 9', value: false },
      { text: 'score', value: 7 },
      { text: 'Cat.clones.lowest().x == items.length', value: null },
      { text: 'Cat.clones.lowest().x', value: null },
      { text: 'items.length', value: 3 },
      { text: 'items', value: '[a, Bee, 3]' },
    ]);
  });

  it.each<[string, number]>([
    ['score == 7', 0],
    ['score > 10', 4],
    ['score > 10 && Cat.x == 0', 15],
    ['score > 10 || Cat.x == 0', 4],
    ['!(score < 9)', 3],
    ['Bug.clones.some(b => b.y > 160)', 12],
    ['redCar.touching(Cat)', 1 + Math.hypot(220, 40)],
    ['sent("never")', 1],
  ])('%s is %d from being true', (text, distance) => {
    expect(distanceFrom(parseCondition(text, garden), reader)()).toBe(distance);
  });

  it.each([
    ['scor > 1', 'Did you mean "score"?'],
    ['Bgu.x > 1', 'Did you mean "Bug"?'],
    ['Cat.live > 1', 'Did you mean "lives"?'],
    ['lives > 1', 'Write Cat.lives'],
    ['Cat.size > 1', 'both a property and a variable'],
    ['Cat.costume == "wlak"', 'Did you mean "walk"?'],
    ['sent("og")', 'There is no message "og"'],
    ['played("pip")', 'Did you mean "pop"?'],
    ['touching("Bug")', 'Say which sprite'],
    ['score = 7', 'Compare with =='],
    ['score', 'neither true nor false'],
    ['"score == 8"', 'Leave out the quotes'],
    ['0 < score < 5', 'For a range'],
    ['random(1, 2) > 0', 'no random numbers'],
    ['items.item("random") == 1', 'no random numbers'],
    ['score == 1 || 2', 'neither true nor false'],
    ['Bug.clones.some(b => b.id == 1 || 2)', 'neither true nor false'],
    ['Bug.clones[0].x == 1', 'Bug.clones.oldest()'],
    ['score > ', 'ends too soon'],
    ['process.exit(1)', 'There is no variable, list or sprite "process"'],
    ['Cat.constructor.name == 1', 'Cat has no "constructor"'],
    ['Bug.clones.some(b => before(b.x) > 0)', 'and no clone'],
    [`${'1 + '.repeat(600)}1 > 0`, 'nested more than 500 deep'],
  ])('refuse %.40s', (text, advice) => {
    expect(() => parseCondition(text, garden)).toThrow(
      expect.objectContaining({ code: 'E_CONDITION', message: expect.stringContaining(advice) }),
    );
  });
});
