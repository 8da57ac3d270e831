import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GandiError } from '../../src/base/errors.ts';
import { editorsOf, errorsOf, findingsOf } from '../../src/workspace/findings.ts';
import { APPLES } from '../support/apples.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { CAT, edit, read, withCatPage } from '../support/pages.ts';
import { agentIn, gameAt } from '../support/tools.ts';
import { DAMAGE, HARMLESS, junkAt } from './damage.ts';
import { block, PICTURE, rulesOf, sb3With, snapshotWith, SOUND, type Damage } from './small-project.ts';

test.each(DAMAGE)('%s gives the one error %s', async (_name, rule, _effect, damage) => {
  expect(await errorsOf(snapshotWith(damage))).toMatchObject([{ rule }]);
});

test.each(HARMLESS)('%s gives no error', async (_name, damage) => {
  expect(await errorsOf(snapshotWith(damage))).toEqual([]);
});

test.each(
  DAMAGE.filter(([, rule]) => ['cycle', 'bad-id'].includes(rule)).concat(
    DAMAGE.filter(([name]) => /no children|under a condition/.test(name)),
  ),
)('%s is mended by any change to its script', async (_name, _rule, _effect, damage) => {
  const broken = snapshotWith(damage);
  const page = read(broken, CAT).replace('score = 1', 'score = 2').replace('changeY(10)', 'changeY(11)');
  expect(await rulesOf(edit(broken, { [CAT]: page }))).toEqual([]);
});

test('an error in a block gives its page and line', async () => {
  expect(await findingsOf(withCatPage('onFlag(() => {\n  show();\n  block("looks_shw");\n});'))).toMatchObject([
    { file: CAT, line: 3, message: expect.stringContaining('Did you mean "looks_show"?') },
  ]);
});

test('files that cannot be read are warnings, once each, in an .sb3 and in its folder', async () => {
  const sb3 = sb3With(({ assets }) => assets.set(SOUND, () => Buffer.alloc(0)).set(PICTURE, () => Buffer.from('?')));
  const agent = agentIn(tempFolder({ 'game.sb3': sb3 }));
  await agent('unpack', { path: 'game.sb3', folder: 'game' });
  const files = ['stage/costumes/square.svg', 'sprites/Cat/costumes/square.svg', 'sprites/Cat/sounds/beep.wav'];
  for (const path of ['game.sb3', 'game']) {
    const warnings = files.map((file) => ({ rule: 'unreadable-asset', file }));
    expect(await agent('verify', { path })).toMatchObject({ ok: true, warnings });
  }
});

test('junk anywhere in project.json gives findings or a clear refusal, never a crash', async () => {
  const property = fc.asyncProperty(fc.nat(9999), fc.nat(999), async (place, junk) => {
    try {
      await findingsOf(snapshotWith(junkAt(place, junk)));
    } catch (error) {
      if (!(error instanceof GandiError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

describe('the editors that can open a project', () => {
  const withTimers: Damage = ({ cat }) => (cat.blocks.timer = block('timers_start', null));
  test.each<[string, string[], Damage]>([
    ['plain blocks', ['scratch', 'turbowarp', 'gandi'], () => {}],
    ["TurboWarp's own block", ['turbowarp'], ({ cat }) => (cat.blocks.key = block('tw_getLastKeyPressed', null))],
    [
      'an extension with an address',
      ['turbowarp'],
      (parts) => {
        withTimers(parts);
        parts.json.extensionURLs = { timers: 'data:,' };
      },
    ],
    [
      "an extension of Gandi's library",
      ['gandi'],
      (parts) => {
        withTimers(parts);
        parts.json.extensions.push('timers');
        parts.cat.frames = {};
      },
    ],
    [
      'a cloud list in a Gandi project',
      ['gandi'],
      ({ json, stage }) => {
        json.gandi = { configs: {} };
        stage.lists.top = ['top', [], true];
      },
    ],
  ])('with %s are %j', async (_name, editors, damage) => {
    const snapshot = snapshotWith(damage);
    expect([await editorsOf(snapshot), await errorsOf(snapshot)]).toEqual([editors, []]);
  });
});

describe('a file edited by hand', () => {
  const SPRITE = 'sprites/Basket/sprite.json';
  test.each([
    [SPRITE, '{ "layerOrder": 0 }'],
    [SPRITE, '{ "x": "10" }'],
    [SPRITE, '{ "extra": { "size": null } }'],
    ['sprites/Apple/sprite.json', '{ "name": "_stage_" }'],
    [SPRITE, '{ "costumes": [{ "name": "basket", "bitmapResolution": 1.5 }] }'],
    [SPRITE, '{ "costumes": [{ "name": "basket" }, { "name": "basket" }] }'],
    ['stage/stage.json', '{ "layerOrder": 2 }'],
    ['stage/stage.json', '{ "extra": { "name": "Backdrop" } }'],
    ['gandi.json', '{ "meta": { "semver": "2.0.0" } }'],
    ['gandi.json', '{ "monitors": [{ "id": "a", "opcode": "data_variable", "visible": true }] }'],
    ['stage/variables.json', '{ "lists": [{ "name": "top", "items": [{}] }] }'],
  ])('%s as %s gives one error there, and is neither written nor packed', async (file, content) => {
    const { folder, agent } = await gameAt('game', { ...APPLES, 'stage/top.js': 'let top;' });
    await expect(agent('write', { file, content })).rejects.toMatchObject({ code: 'E_SOURCE' });
    writeFiles(join(folder, 'game'), { [file]: content });
    expect(await agent('verify')).toMatchObject({ ok: false, opensIn: [], errors: [{ file }] });
    await expect(agent('pack', { output: 'out.sb3' })).rejects.toMatchObject({ code: 'E_SOURCE' });
    expect(existsSync(join(folder, 'out.sb3'))).toBe(false);
  });
});
