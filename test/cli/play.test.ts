import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES, HOLD_RIGHT, under, WIDE_BASKET } from '../support/apples.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli, targetIn } from '../support/gandi.ts';

const holdRight = ['--input', JSON.stringify(HOLD_RIGHT)];

test('holding right for 10 frames moves the basket 80, in the folder that the command stands in', () => {
  const result = cli(tempFolder(APPLES)).json('run', '--frames', 10, ...holdRight);
  expect(targetIn(result, 'Basket')).toMatchObject({ x: 80, y: -150 });
});

test('apples that meet the basket are caught, and the others are not', () => {
  const score = (files: Record<string, string>) =>
    targetIn(cli(tempFolder(files)).json('run', '--seconds', 8), 'Stage').variables.score;
  expect(score({ ...APPLES, ...WIDE_BASKET })).toBe('5');
  expect(score({ ...APPLES, 'sprites/Basket/main.js': 'onFlag(() => { goToXY(270, 0); });' })).toBe('0');
});

test('the same seed gives the same state and picture, and another seed does not', () => {
  const folder = tempFolder(under('game', APPLES));
  const play = (seed: number) => {
    const { stdout } = cli(folder)(
      'run',
      'game',
      '--frames',
      45,
      '--seed',
      seed,
      '--include-clones',
      '--screenshot',
      'stage.png',
      '--json',
    );
    return [stdout, readFileSync(join(folder, 'stage.png'), 'base64')];
  };
  const first = play(7);
  expect(play(7)).toEqual(first);
  expect(play(8)[1]).not.toBe(first[1]);
});

test('a run continues in a new process, until the project changes', () => {
  const folder = tempFolder(APPLES);
  const gandi = cli(folder);
  expect(gandi('run', '--continue').stderr).toMatch(/^E_NO_RUN/);
  gandi.json('run', '--frames', 10, ...holdRight);
  expect(targetIn(gandi.json('run', '--frames', 5, '--continue'), 'Basket').x).toBe(120);
  expect(gandi.json('observe').totalFrames).toBe(15);
  writeFiles(folder, WIDE_BASKET);
  expect(gandi('run', '--continue').stderr).toMatch(/^E_NO_RUN: The project has changed/);
});

test('queued input lands in the next run, and halt stops the scripts', () => {
  const gandi = cli(tempFolder(APPLES));
  gandi.json('input', '--key', 'left arrow');
  expect(targetIn(gandi.json('run', '--frames', 3), 'Basket').x).toBe(-24);
  gandi.json('halt');
  const after = gandi.json('run', '--frames', 3, '--continue');
  expect([targetIn(after, 'Basket').x, after.running]).toEqual([-24, []]);
});

test('running, viewing and checking leave the project as it was', () => {
  const folder = tempFolder(APPLES);
  const before = contentsOf(folder);
  for (const command of ['run', 'view', 'check', 'inspect', 'files']) cli(folder).json(command);
  expect(contentsOf(folder)).toEqual(before);
});

test('a picture has the format that its name says', () => {
  const folder = tempFolder(APPLES);
  const start = (name: string) => {
    cli(folder).json('view', '--output', name);
    return readFileSync(join(folder, name), 'hex').slice(0, 6);
  };
  expect([start('a.png'), start('b.JPG')]).toEqual(['89504e', 'ffd8ff']);
  expect(cli(folder)('view', '--output', 'c.bmp').stderr).toMatch(/^E_USAGE/);
});

test('a packed game plays the same, can be edited in place, and unpacks', () => {
  const folder = tempFolder(under('game', APPLES));
  const gandi = cli(folder);
  gandi.json('pack', 'game', 'game.sb3');
  const play = (path: string) => gandi.json('run', path, '--frames', 100, '--include-clones', ...holdRight).targets;
  expect(play('game.sb3')).toEqual(play('game'));

  const page = gandi.json('read', 'game.sb3', 'sprites/Basket/main.js').content;
  cli(folder, { stdin: page.replace('changeX(8)', 'changeX(1)') }).json('write', 'game.sb3', 'sprites/Basket/main.js');
  gandi.json('unpack', 'game.sb3', 'again');
  expect(targetIn({ targets: play('again') }, 'Basket').x).toBe(100);
});

test('new opens what it made, and never replaces a project', () => {
  const folder = tempFolder();
  const gandi = cli(folder);
  gandi.json('new', 'first.sb3', '--sprite', '小猫');
  expect(gandi.json('inspect').targets.map(({ name }: { name: string }) => name)).toEqual(['Stage', '小猫']);
  const before = contentsOf(folder);
  expect(gandi('new', 'first.sb3').stderr).toMatch(/^E_EXISTS/);
  expect(contentsOf(folder)).toEqual(before);
});

test('--help lists the commands as they are', () => {
  const gandi = cli(tempFolder());
  expect(gandi('--help')).toMatchObject({ status: 0, stdout: gandi('help').stdout });
  expect(gandi('--help').stdout).toMatch(/^ {2}run +Play a project/m);
});
