import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { decodePicture, unlikeShare } from '../../src/stage/index.ts';
import { BROUGHT, broughtFiles, BY_HAND, FLAG_PNG } from '../support/brought.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';
import { PLAYERS, startPlayers } from './support/real-players.ts';

const players = await startPlayers();
afterAll(players.close);

const unlikePixels = async (one: Uint8Array, other: Uint8Array) =>
  Math.round(unlikeShare(await decodePicture(one), await decodePicture(other)) * 480 * 360);

/** One function makes all glyphs, so one letter stands for the rest. */
const COSTUMES = readdirSync('examples', { recursive: true, encoding: 'utf8' }).filter(
  (file) => file.endsWith('.svg') && !/glyph (?!& )/.test(file),
);

async function packed(folder: string, path = 'game') {
  await agentIn(folder)('pack', { path, output: 'game.sb3' });
  return readFileSync(join(folder, 'game.sb3'));
}

const wearing = (name: string, content: string | Buffer) =>
  tempFolder({ 'game/stage/main.js': '', [`game/sprites/Flag/costumes/${name}`]: content });

/** For each editor, the pixels in which a run by its rules differs from its real player. */
async function unlikeInPlayers(folder: string) {
  const [sb3, unlike] = [await packed(folder), [] as number[]];
  for (const as of PLAYERS) {
    const { picture } = await agentIn(folder)('run', { path: 'game', frames: 1, as });
    unlike.push(await unlikePixels(picture.bytes, await players.opening(as, sb3)));
  }
  return unlike;
}

test.each(COSTUMES)('the real players draw %s as a run does', async (file) => {
  // Letters are smoothed in other ways. The crown of a tree has 2,000 pixels.
  for (const unlike of await unlikeInPlayers(wearing('it.svg', readFileSync(join('examples', file)))))
    expect(unlike).toBeLessThan(150);
});

test.each(readdirSync('examples'))(
  '%s opens in the real players with the sprites of its first frame',
  async (example) => {
    const folder = tempFolder();
    cpSync(resolve('examples', example), join(folder, 'game'), { recursive: true });
    const [sb3, agent] = [await packed(folder), agentIn(folder)];
    const { picture } = await agent('screenshot', { path: 'game', monitors: false });
    for (const player of PLAYERS)
      expect(await unlikePixels(picture.bytes, await players.opening(player, sb3))).toBeLessThan(150);

    const shownOf = ({ targets }: { targets: { name: string; visible?: boolean; x: number }[] }) =>
      targets.flatMap(({ name, visible, x }) => (visible && name !== 'Stage' ? `${name} at ${x}` : [])).sort();
    const saved = JSON.parse(strFromU8(unzipSync(sb3)['project.json']!));
    expect(shownOf(saved)).toEqual(shownOf(await agent('run', { path: 'game', frames: 1 })));
  },
);

test.each(Object.keys(BROUGHT))('the real players show the whole of %s once "costume" has added it', async (name) => {
  const folder = tempFolder({ ...broughtFiles('art'), 'game/stage/main.js': '', 'game/sprites/Flag/main.js': '' });
  await agentIn(folder)('costume', { path: 'game', target: 'Flag', file: `art/${name}` });
  const [sb3, plain] = [await packed(folder), await packed(wearing('flag.png', FLAG_PNG))];
  for (const player of PLAYERS)
    expect(await unlikePixels(await players.opening(player, sb3), await players.opening(player, plain))).toBeLessThan(
      10,
    );
});

/** Our question mark is drawn in other lines than theirs. */
const QUESTION_MARK = 4000;

test.each(BY_HAND)('a run draws %s, put in by hand, as each real player does', async (name) => {
  const [content, cause = ''] = BROUGHT[name]!;
  const isUnreadable = { scratch: /entity|no-break/.test(cause), turbowarp: /amp|prefix/.test(cause) };
  const unlike = await unlikeInPlayers(wearing(name, content));
  PLAYERS.forEach((player, at) => expect(unlike[at], player).toBeLessThan(isUnreadable[player] ? QUESTION_MARK : 10));
});
