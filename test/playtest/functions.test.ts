import { describe, expect, test } from 'vitest';
import { svg } from '../support/pages.ts';
import { gameAt } from '../support/tools.ts';

const SHOP = {
  'lib/rules.js': `export const TAX = 0.5;
export let sales = 0;
export const priced = (cost, count = 1) => cost * count * (1 + TAX);
export function sell() { sales++; }
export function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
export function cellOf({ x, y }) { return { column: Math.floor(x / 10), row: Math.floor(y / 10) }; }
export function rank(points) {
  switch (Math.floor(points / 10)) {
    case 0:
    case 1: return "low";
    default: break;
    case 9: return "top";
  }
  return "middle";
}
export function mirrored(word) { let text = ""; for (const letter of word) text = letter + text; return text; }
export function total(n, sum = 0) { return n > 0 ? total(n - 1, sum + n) : sum; }
export function stuck() { while (true) {} }
`,
  'stage/main.js': `let goods = [];
let gold = 10;
function cheapest() {
  let best = null;
  for (const good of goods) if (!best || good.cost < best.cost) best = good;
  return best;
}
function dear(limit) {
  const names = [];
  for (let i = 0; i < goods.length; i++) {
    if (goods[i].cost <= limit) continue;
    names.push(goods[i].name);
  }
  return names;
}
function spend(amount) { gold -= amount; return gold; }
function restock() { goods.pop(); return 1; }
function lucky() { return random(1, 2); }
`,
  'sprites/Clerk/main.js': `import { priced as withTax, sell, sales as sold } from "../../lib/rules.js";
class Good {
  constructor(name, cost) { this.name = name; this.cost = cost; }
  get label() { return \`\${this.name}: \${this.cost}\`; }
  fits() { return withTax(this.cost) <= gold; }
}
let tip = 1;
function takings() { return sold * tip + xPosition(); }
function greet() { say("hi"); return 1; }
onFlag(() => {
  goods = [new Good("axe", 9), new Good("nut", 2), new Good("hat", 5)];
  gold = 10;
  sell();
  setX(100);
  createClone("myself");
  while (true) { gold += 1; changeY(0); }
});
onClone(() => { tip = 7; setX(0); });
`,
  'sprites/Clerk/costumes/clerk.svg': svg(),
};

const agent = async (tool: string, options: object) => (await gameAt('game', SHOP)).agent(tool, options);

describe("a condition calls the game's functions", () => {
  test.each([
    'priced(4) == 6 && priced(4, 2) == 12 && rules.priced(2) == 3',
    'fibonacci(10) == 55 && total(4) == 10',
    'cellOf({ x: 25, y: 9 }).column == 2',
    '[5, 15, 50, 95].map((it) => rank(it)).join() == "low,low,middle,top"',
    'mirrored("123") === "321"',
    'cheapest().name == "nut" && cheapest() === goods[1]',
    'dear(4).join() == "axe,hat" && dear(9).length == 0',
    'goods[0].label == "axe: 9" && goods.filter((it) => it.fits()).length == 2',
    'Clerk.takings() == 101 && Clerk.clones.oldest().takings() == 7',
    'goods.toSorted((a, b) => a.cost - b.cost)[0].cost == 2 && goods[0].cost == 9',
    'before(dear(0).length) == 0 && before(goods.filter((it) => it.cost > 0).length) == 0',
  ])('%s holds', async (condition) => {
    expect(await agent('assert', { frames: 2, condition })).toMatchObject({ passed: true });
  });

  test('a failure shows what the call gave', async () => {
    const { text } = await agent('assert', { frames: 2, condition: 'cellOf({ x: 25, y: 9 }).row == 1' });
    expect(text).toContain('cellOf({ x: 25, y: 9 }) is { column: 2, row: 0 }');
  });

  test.each([
    ['spend(1) == 9', 'stage/main.js:16: A condition changes nothing, and this may change gold'],
    ['restock() == 1', 'may change goods'],
    ['Clerk.greet() == 1', 'sprites/Clerk/main.js:9: A condition cannot use say("hi")'],
    ['lucky() == 1', 'draws no random numbers'],
    ['takings() == 1', 'Write Clerk.takings(…)'],
    ['cheapst() == 1', 'cheapest'],
    ['goods[0].fit() == 1', 'has no method "fit"'],
    ['stuck() == 1', 'takes more than'],
  ])('%s is refused', async (condition, advice) => {
    await expect(agent('assert', { frames: 2, condition })).rejects.toThrow(advice);
  });
});

describe('a step remembers a value for a later one', () => {
  const played = async (steps: string) => {
    const file = `version: 2\nscenarios:\n  - name: saving up\n    steps:\n${steps}`;
    return (await gameAt('game', { ...SHOP, 'tests/shop.yaml': file })).agent('test', {});
  };
  const stepsFor = (
    name: string,
    gain: number,
  ) => `      - { frames: 2, remember: { ${name}: gold, bargain: cheapest().name } }
      - { frames: 3 }
      - { frames: 4, expect: ['gold == ${name} + ${gain}', 'bargain == "nut"'] }`;

  test('which may pass or fail by it', async () => {
    expect((await played(stepsFor('first', 7))).text).toContain('1 of 1 scenario passed');
    expect((await played(stepsFor('first', 6))).text).toContain('first is 12');
  });

  test("under a name that is not the game's", async () => {
    expect((await played(stepsFor('gold', 0))).text).toContain('The game has the name gold too');
  });
});

test('exploring says how near it came to a goal that it missed', async () => {
  const { text, nearest } = await agent('explore', { goal: 'Math.min(gold, 15) > 20', frames: 300 });
  expect(nearest).toMatchObject({ frames: 5, values: [{ text: 'Math.min(gold, 15)', value: 15 }, { value: 15 }] });
  expect(text).toContain('It came nearest after 5 frames');
});
