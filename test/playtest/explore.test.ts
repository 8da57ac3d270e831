import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { exploreProject } from '../../src/playtest/explore/index.ts';
import { FastHost } from '../../src/runner/index.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { CAT, folderOf } from '../support/pages.ts';
import { agentIn, gameAt, STORES } from '../support/tools.ts';

const picture = (width: number, height: number, shapes = `<rect width="${width}" height="${height}" fill="#f80"/>`) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`;

const catWith = (page: string, more: Record<string, string> = {}) => ({
  'stage/main.js': 'let won = 0;\nlet x = 0;\nlet y = 0;',
  'sprites/Cat/costumes/cat.svg': picture(12, 12),
  [CAT]: page,
  ...more,
});

const explored = async (files: Record<string, string>, options: object = {}) =>
  (await gameAt('game', files)).agent('explore', { goal: 'won == 1', frames: 40_000, ...options });

const LOCK = catWith(`onKey("q", () => { if (x == 0) x = 1; });
onKey("7", () => { if (x == 1) x = 2; });
onKey("z", () => { if (x == 2) won = 1; });
onKey("m", () => { y += 1; });`);

describe('explore reaches', () => {
  it('the end of the platformer from its goal alone, and saves a scenario that passes', async () => {
    const folder = tempFolder();
    cpSync('examples/platformer', folder, { recursive: true, filter: (path) => !/tests$|\.gandi$/.test(path) });
    const agent = agentIn(folder);
    expect(await agent('explore', { goal: 'won == 1', frames: 100_000 })).toMatchObject({ reached: true });
    expect(cli(folder)('test').status).toBe(0);
  });

  it('a goal behind keys in order, and keeps only the keys that matter', async () => {
    const { goal } = await explored(LOCK);
    expect(goal.input.map(({ key }: { key: string }) => key)).toEqual(['q', '7', 'z']);
    expect(goal.frames).toBeLessThanOrEqual(3);
  });

  it.each([
    [
      'a small clone that keeps moving',
      `onFlag(() => { hide(); createClone("myself"); });
       onClone(() => { show(); while (true) { goToXY(random(-200, 200), random(-150, 150)); wait(0.2); } });
       onClick(() => { x += 1; if (x == 10) won = 1; });`,
    ],
    [
      'a small button that is only a range of mouse positions',
      `onFlag(() => {
         waitUntil(mouseDown() && mouseX() > 131 && mouseX() < 134 && -77 < mouseY() && mouseY() < -74);
         won = 1;
       });`,
    ],
    ['a password', 'onFlag(() => { ask("Password?"); if (answer() == "open sesame") won = 1; });'],
    [
      'a run of right answers to sums',
      `onFlag(() => {
         repeat(5, () => {
           x = random(11, 99); y = random(11, 99);
           ask(\`\${x} times \${y}?\`);
           if (!(answer() == x * y)) stop("all");
         });
         won = 1;
       });`,
    ],
    ['the end of a long wait', 'onFlag(() => { wait(60); won = 1; });'],
    ['what only some seeds give', 'onFlag(() => { if (random(1, 12) == 5) won = 1; });'],
  ])('%s', async (_, page) => {
    expect(await explored(catWith(page))).toMatchObject({ reached: true });
  });

  it('the far end of a maze whose walls send the player back', async () => {
    const walls = [80, 160, 240, 320, 400].map(
      (x, at) => `<rect x="${x}" y="${at % 2 ? 50 : 0}" width="9" height="310"/>`,
    );
    const maze = `<rect width="480" height="360" fill="#fff"/>${walls.join('')}<rect x="440" width="30" height="30" fill="#00ff00"/>`;
    const page = `onFlag(() => {
      goToXY(-200, 150);
      while (!touchingColor("#00ff00")) {
        if (keyPressed("left arrow")) changeX(-4);
        if (keyPressed("right arrow")) changeX(4);
        if (keyPressed("up arrow")) changeY(4);
        if (keyPressed("down arrow")) changeY(-4);
        if (touchingColor("#000000")) goToXY(-200, 150);
      }
      won = 1;
    });`;
    const files = catWith(page, { 'stage/costumes/maze.svg': picture(480, 360, maze) });
    expect(await explored(files)).toMatchObject({ reached: true });
  });

  it.each([
    ['never ends', 'while (true) {}'],
    ['calls itself for ever', 'spin();'],
  ])('a goal past a key whose script %s, and names that script', async (_, body) => {
    const page = `onKey("h", () => { spin(); });
      function spin() { "without screen refresh"; ${body} }
      onKey("a", () => { x += 1; wait(0.5); if (x == 30) won = 1; });`;
    const { reached, text } = await explored(catWith(page));
    expect(reached).toBe(true);
    expect(text).toMatch(/given up in frame \d+, in the script at sprites\/Cat\/main\.js:1:/);
  });
});

describe('explore', () => {
  it('gives the same result for the same frames', async () => {
    const page = 'onFlag(() => { while (true) { if (keyPressed("a")) x += random(1, 9); changeX(1); } });';
    const [one, other] = [1, 2].map(() => explored(catWith(page), { goal: 'x > 500', seed: 4 }));
    expect(await one).toMatchObject({ reached: true });
    expect(await one).toEqual(await other);
  });

  it('fails on a goal that it did not reach, lists the lines, and saves nothing', async () => {
    const { agent, folder } = await gameAt('game', catWith('onKey("a", () => {\n  if (x == 5)\n    won = 1;\n});'));
    const before = contentsOf(folder);
    const { text, ...result } = await agent('explore', { goal: 'won == 1', frames: 3000 });
    expect(result).toMatchObject({ reached: false, frames: 3000, failure: 'The goal was not reached.' });
    expect(result.coverage.statements).toEqual({ covered: 1, total: 2 });
    expect(text).toContain(`Lines never reached:\n  ${CAT}: 3\n`);
    expect(contentsOf(folder)).toEqual(before);
  });

  it('saves a broken invariant as a scenario that fails until the game is mended', async () => {
    const { folder } = await gameAt('game', catWith('onKey("a", () => { x += -1; });'));
    const gandi = cli(join(folder, 'game'));
    const { status, stdout } = gandi('explore', '--invariant', 'x > -3', '--frames', 5000);
    expect([status, stdout]).toEqual([2, expect.stringContaining('x = -3')]);
    expect(gandi('test').status).toBe(2);
    writeFiles(join(folder, 'game'), { [CAT]: 'onKey("a", () => { if (x > 0) x += -1; });' });
    expect(gandi('test').status).toBe(0);
  });

  it('goes on when a clone that it steers is deleted', async () => {
    const page = `onFlag(() => { hide(); while (true) { createClone("myself"); wait(0.2); } });
      onClone(() => {
        show();
        repeat(5, () => { if (keyPressed("right arrow")) changeX(1); if (touchingColor("#00ff00")) won = 1; });
        deleteClone();
      });`;
    expect(await explored(catWith(page), { frames: 8000 })).toMatchObject({ reached: false, frames: 8000 });
  });

  it('does not fail on an invariant that held', async () => {
    const result = await explored(LOCK, { goal: undefined, invariant: 'x < 3', frames: 2000 });
    expect(result).toMatchObject({ reached: null, broken: false, frames: 2000 });
    expect(result.failure).toBeUndefined();
  });

  it('ends a budget in seconds once everything is covered', async () => {
    const { coverage } = await explored(LOCK, { goal: undefined, frames: undefined, budget: 3600 });
    expect(coverage).toMatchObject({ statements: { covered: 7, total: 7 }, branches: { covered: 6, total: 6 } });
  });

  it.each(STORES)('never replaces a scenario of %s, and does not save one twice', async (path) => {
    const { agent, folder } = await gameAt(path, LOCK);
    const stem = path === 'game' ? 'game/tests/explored-goal' : 'tests/game-goal';
    writeFiles(folder, { [`${stem}.yaml`]: '# Mine' });
    for (let call = 0; call < 2; call++) {
      const { goal } = await agent('explore', { goal: 'won == 1', frames: 9000 });
      expect(goal.scenario).toBe(join(`${stem}-2.yaml`));
    }
    expect(readFileSync(join(folder, `${stem}.yaml`), 'utf8')).toBe('# Mine');
  });

  it('still gives a find that it may not save', async () => {
    const { agent, newAgent } = await gameAt('game', LOCK);
    await (
      await newAgent()
    )('lease', { action: 'take' });
    const { goal } = await agent('explore', { goal: 'won == 1', frames: 9000 });
    expect(goal).toMatchObject({
      notSaved: expect.stringContaining('lease'),
      input: expect.arrayContaining([expect.objectContaining({ key: 'z' })]),
    });
  });

  it('refuses a project whose first frame never ends', async () => {
    const page = 'onFlag(() => { spin(); });\nfunction spin() { "without screen refresh"; while (true) {} }';
    await expect(explored(catWith(page))).rejects.toMatchObject({ code: 'E_RUNNER_FAILED' });
  });

  it('can be cancelled', async () => {
    const options = {
      goal: 'x == 9',
      budget: { seconds: 3600 },
      seed: 1,
      ticks: 1000,
      signal: AbortSignal.timeout(300),
    };
    await expect(exploreProject(folderOf(LOCK), new FastHost(), options)).rejects.toMatchObject({
      code: 'E_CANCELLED',
    });
  });
});

describe('a goal that luck makes easier', () => {
  // Seed 1 draws 7 here.
  const LUCKY = 'onFlag(() => { x = random(1, 10); if (x != 7) won = 1; });';

  it('is reached with the seed that was asked for, where it can be', async () => {
    const { goal, text } = await explored(catWith(`${LUCKY}\nonFlag(() => { wait(100); won = 1; });`));
    expect(goal.seed).toBe(1);
    expect(goal.frames).toBeGreaterThan(3000);
    expect(text).not.toContain('only with seed');
  });

  it('says so when only another seed reached it', async () => {
    const { goal, text } = await explored(catWith(LUCKY), { frames: 5000 });
    expect(text).toContain(`only with seed ${goal.seed}, not with seed 1.`);
  });
});
