import { describe, expect, test } from 'vitest';
import { HUNT } from '../support/hunt.ts';
import { gameAt, STORES } from '../support/tools.ts';

const STOPPING = {
  'stage/main.js': 'let lives = variable("my lives", 3);\n',
  'sprites/Cat/main.js': `function check() {
  if (lives < 1) {
    hide();
    stop("all");
  }
}

onFlag(() => {
  lives = 3;
  while (true) {
    changeX(1);
    lives -= 1;
    check();
  }
});

onKey("q", () => {
  waitUntil(timer() > 0.5);
  stop("all");
});
`,
};

describe.each(STORES)('in %s', (path) => {
  test('a run tells the frame and the line at which it stopped all, and the test that led there', async () => {
    const { agent } = await gameAt(path, STOPPING);
    const { text, stops } = await agent('run', { screenshot: false });
    expect(stops).toMatchObject([{ frame: 2, times: 1, file: 'sprites/Cat/main.js', line: 4 }]);
    expect(text).toContain(
      `stop("all") ran in frame 2, at sprites/Cat/main.js:4, in check(), called from the script at sprites/Cat/main.js:8: onFlag(() => {
  2: if lives < 1
  Now lives = 0`,
    );
    const later = await agent('run', { screenshot: false, greenFlag: false, hold: 'q', frames: 1 });
    expect(later.stops).toMatchObject([{ frame: 2 }, { frame: 30, line: 19 }]);
    expect(later.text).toContain('18: after waitUntil(timer() > 0.5)');
  });
});

test('the flag and the stop sign are no stop of a script', async () => {
  const { agent } = await gameAt('game', STOPPING);
  expect((await agent('run', { screenshot: false, frames: 2 })).stops).toBeUndefined();
  await agent('stop');
  expect((await agent('observe')).stops).toBeUndefined();
});

test('a stop in a module is told at its own line', async () => {
  const { agent } = await gameAt('game', {
    'lib/end.js': 'export function end(left) {\n  if (left.length === 0) stop("all");\n}\n',
    'sprites/Cat/main.js': 'import { end } from "../../lib/end.js";\nlet bats = [];\nonFlag(() => { end(bats); });\n',
  });
  expect((await agent('run', { screenshot: false })).text).toContain('ran in frame 0, at lib/end.js:2, in end()');
});

test('a stop that a message starts is told with the lines that send it', async () => {
  const { agent } = await gameAt('game', {
    'stage/main.js': 'let lives = variable("my lives", 0);\nonMessage("over", () => { stop("all"); });\n',
    'sprites/Cat/main.js': 'onFlag(() => {\n  if (lives < 1) broadcast("over");\n});\n',
  });
  const { text } = await agent('run', { screenshot: false, watch: 'my lives' });
  expect(text).toContain('Its message is sent at sprites/Cat/main.js:2 if lives < 1');
  expect(text).toMatch(/\nmy lives = 0$/);
});

test('what has changed comes first, and a large state leaves out the rest', async () => {
  const withConstants = async (count: number) => {
    const constants = Array.from({ length: count }, (_, at) => `let constantNumber${at} = ${at};\n`).join('');
    const page = `${constants}let score = 0;\nonFlag(() => { score = 7; });\n`;
    const { agent } = await gameAt(
      'game',
      Object.fromEntries([...'ABCD'].map((it) => [`sprites/${it}/main.js`, page])),
    );
    return (await agent('run', { screenshot: false })).text as string;
  };
  expect(await withConstants(2)).toContain('  score = 7, constantNumber0 = 0, constantNumber1 = 1\n');
  const large = await withConstants(100);
  expect(large.match(/^ {2}score = 7$/gm)).toHaveLength(4);
  expect(large).not.toContain('constantNumber');
  expect(large).toContain('Left out: variables and lists that are as saved');
});

test('watch reports only what it names', async () => {
  const { agent } = await gameAt('game', HUNT);
  const watch = ['Hero.enemies[2].hp', 'Hero.lives + 1', 'Bat'];
  const { text, watched } = await agent('run', { screenshot: false, watch });
  expect(text.split('\n').slice(2)).toEqual([
    'Hero.enemies[2].hp = 5',
    'Hero.lives + 1 = 3',
    'Bat: x 100, y 100, costume "bat"',
  ]);
  expect(watched).toHaveLength(2);
  expect((await agent('observe', { watch: 'out' })).text).toMatch(/\nout = \[.*"250:5".*\]$/);
  expect((await agent('assert', { condition: 'Bat.x == 100', watch: 'Hero.speed' })).text).toMatch(/\nHero.speed = 5$/);
  await expect(agent('run', { watch: 'scor' })).rejects.toThrow('score');
  await expect(agent('run', { watch: 'before(score)' })).rejects.toMatchObject({ code: 'E_USAGE' });
});
