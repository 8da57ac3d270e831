import { describe, expect, test } from 'vitest';
import { gameAt, STORES, type Agent } from '../support/tools.ts';

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>';

/** Each line that uses something is marked with a letter, so that a test need not count lines. */
const GAME: Record<string, string> = {
  'stage/main.js': `const WON = "won";
let highScore = variable("high score", 0);
let level = 1;
let seen = [];
let player = { hp: 3, x: 0 }; // P
class Boss {
  constructor() {
    this.hp = 50; // Q
  }
  hurt(by) {
    this.hp -= by; // R
  }
}
let boss = new Boss(); // S
onMessage(WON, () => { highScore = level; }); // T
onMessage("level 2", () => { showVariable(level); }); // U
`,
  'lib/fight.js': `export let hits = 0;
export function wound(it) {
  it.hp--; // V
  hits++; // W
}
`,
  'lib/all.js': 'export { wound as strike } from "./fight.js";\n',
  'sprites/Hero/main.js': `import { strike } from "../../lib/all.js";
import * as fight from "../../lib/fight.js";
let bats = [];
let size = 2;
function weakest() {
  return bats.find((bat) => bat.hp < 2); // A
}
onFlag(() => {
  const bat = { hp: 2, wings: 2 }; // B
  bats.push(bat); // C
  for (const each of bats) strike(each); // D
  const found = weakest(); // E
  if (found) {
    found.wings = 0; // F
  }
  player.hp += 1; // G
  boss.hurt(fight.hits); // H
  say(size()); // X
});
onKey("a", () => {
  const level = 7;
  say(level);
  broadcast("WON"); // I
});
onKey("b", () => {
  level++; // J
  broadcast(\`level \${level}\`); // K
  seen.add(size); // L
  createClone("Bat"); // M
});
`,
  'sprites/Bat/main.js': `const HERO = "Hero";
onClone(() => {
  if (touching(HERO)) say(propertyOf("size", "Hero")); // N
  say(propertyOf("high score", "Stage")); // O
  createClone("myself"); // Y
});
`,
  'sprites/Hero/costumes/hero.svg': DOT,
  'sprites/Bat/costumes/bat.svg': DOT,
};

type Use = { verb: string; file: string; line: number };

async function marksOf(agent: Agent, name: string, target?: string) {
  const { things } = await agent('inspect', { name, target });
  const marks: Record<string, string> = {};
  for (const { verb, file, line } of things.flatMap(({ uses }: { uses: Use[] }) => uses) as Use[]) {
    const mark = / \/\/ ([A-Z])$/.exec(GAME[file]!.split('\n')[line - 1]!)?.[1] ?? '?';
    marks[verb] = [...(marks[verb] ?? ''), mark].sort().join('');
  }
  return marks;
}

describe.each(STORES)('in %s', (path) => {
  test('each name has exactly the lines that use it', async () => {
    const { agent } = await gameAt(path, GAME);
    const expected = {
      level: { writes: 'J', reads: 'KT', shows: 'U' },
      'high score': { writes: 'T', reads: 'O' },
      highScore: { writes: 'T', reads: 'O' },
      seen: { writes: 'L' },
      'Hero.size': { reads: 'LN' },
      hits: { writes: 'W', reads: 'H' },
      bats: { writes: 'CFV', reads: 'AD' },
      player: { writes: 'G' },
      boss: { writes: 'QR', reads: 'H' },
      hp: { writes: 'BGPQRV', reads: 'A' },
      'player.hp': { writes: 'GP' },
      'bats[0].hp': { writes: 'BV', reads: 'A' },
      'Boss.hp': { writes: 'QR' },
      hurt: { calls: 'H' },
      Boss: { calls: 'S' },
      wound: { calls: 'D' },
      weakest: { calls: 'E' },
      won: { sends: 'I', receives: 'T' },
      'level 2': { 'may send': 'K', receives: 'U' },
      Bat: { clones: 'MY' },
      Hero: { uses: 'N' },
      createClone: { uses: 'MY' },
    };
    const found: Record<string, unknown> = {};
    for (const name of Object.keys(expected)) found[name] = await marksOf(agent, name);
    expect(found).toEqual(expected);
    expect(await marksOf(agent, 'level', 'Hero')).toEqual({ writes: 'J', reads: 'K' });
  });
});

test('a use is told with its script and its condition', async () => {
  const { agent } = await gameAt('game', GAME);
  expect((await agent('inspect', { name: 'wings' })).text).toBe(`field "wings"
Never read.
Written on 2 lines:
 sprites/Hero/main.js
  9: const bat = { hp: 2, wings: 2 }; // B // in onFlag
  14: found.wings = 0; // F // if found`);
  expect((await agent('inspect', { name: 'Hero' })).text).toContain('It sends: won');
  await expect(agent('inspect', { name: 'levl' })).rejects.toThrow('Did you mean "level"?');
  await expect(agent('inspect', { name: 'level', format: 'xml' })).rejects.toMatchObject({ code: 'E_USAGE' });
});

test('the outline of a large project is short, and starts with what is used most', async () => {
  const names = Array.from({ length: 150 }, (_, at) => `${'很长的名字'.repeat(12)}${at}`);
  const files: Record<string, string> = {
    'stage/main.js': `${names.map((name) => `let ${name} = 0;\n`).join('')}let health = 3;\n`,
  };
  for (const [at, name] of names.entries())
    files[`sprites/${name}/main.js`] = `onMessage("m${at}", () => { health -= ${name}; });\n`;
  const { agent } = await gameAt('game', files);
  const { text, targets } = await agent('inspect');
  expect(text.length).toBeLessThanOrEqual(6000);
  expect(text).toMatch(/^150 sprites.*\nShared variables: health, [^]*"inspect" with a name/);
  expect(targets).toHaveLength(151);
  const health = await agent('inspect', { name: 'health' });
  expect(health.text.length).toBeLessThanOrEqual(6000);
  expect(health.text).toContain('Written on 150 lines');
  expect(health.things[0].uses).toHaveLength(150);
});
