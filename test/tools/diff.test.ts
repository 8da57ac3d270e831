import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changesBetween } from '../../src/tools/diff/changes.ts';
import { factText } from '../../src/tools/diff/facts.ts';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { folderOf } from '../support/pages.ts';
import { colorsOf } from '../support/pictures.ts';

const [PAGE, APPLE] = ['sprites/Basket/main.js', 'sprites/Apple/costumes/apple.svg'] as const;
const LATER = {
  ...APPLES,
  [PAGE]: APPLES[PAGE].replace('changeX(8)', 'changeX(12)'),
  [APPLE]: APPLES[APPLE].replace('#e53935', '#00ff00'),
  'sprites/Basket/sprite.json': '{"size": 50}',
};
const twoGames = () => tempFolder({ ...under('old', APPLES), ...under('new', LATER) });

test('diff gives changed lines, other facts in words, and the costume before and after', async () => {
  const folder = twoGames();
  const { stdout } = cli(folder)('diff', 'old', 'new', '--picture', 'costumes.png');
  expect(stdout).toContain(
    '-    if (keyPressed("right arrow")) changeX(8);\n+    if (keyPressed("right arrow")) changeX(12);',
  );
  expect(stdout).toContain('"Basket": size went from 100 to 50.');
  expect(stdout).toContain('"Apple": costume "apple" was changed.');
  const { at: colorAt } = await colorsOf(readFileSync(join(folder, 'costumes.png')));
  expect([colorAt(76, 90), colorAt(216, 90)]).toEqual(['229,57,53', '0,255,0']);
});

test('a folder and the .sb3 packed from it do not differ', () => {
  const gandi = cli(twoGames());
  gandi.json('pack', 'old', 'old.sb3');
  expect(gandi.json('diff', 'old', 'old.sb3')).toEqual({ same: true, pages: [], facts: [] });
});

test('a renamed sprite is one sprite, with only the lines that changed', () => {
  const folder = tempFolder({ ...under('old', APPLES), ...under('new', LATER) });
  const gandi = cli(folder);
  gandi.json('sprite', 'rename', '--path', 'new', '--target', 'Basket', '--name', 'Bowl');
  const { stdout } = gandi('diff', 'old', 'new');
  expect(stdout).toContain('"Bowl": name went from "Basket" to "Bowl".\n');
  expect(stdout).toContain('"Bowl": size went from 100 to 50.');
  expect(stdout).toContain('--- a/sprites/Basket/main.js\n+++ b/sprites/Bowl/main.js');
  expect(stdout).not.toMatch(/was (added|removed)|^[-+].*goToXY\(0/m);
});

test('an unlike sprite is no rename, and a new address of an extension is a change', () => {
  const game = (sprite: string, url: string) =>
    folderOf({
      'gandi.json': JSON.stringify({ extensions: ['box'], extra: { extensionURLs: { box: url } } }),
      [`sprites/${sprite}/main.js`]: `onFlag(() => { say("${sprite}"); });`,
    });
  const { facts } = changesBetween(game('Cat', 'https://example.com/1.js'), game('Dog', 'https://example.com/2.js'));
  expect(facts.filter(({ owner }) => !owner).map(factText)).toEqual([
    'The sprite "Cat" was removed.',
    'The extension "box" was changed.',
    'The sprite "Dog" was added.',
  ]);
});
