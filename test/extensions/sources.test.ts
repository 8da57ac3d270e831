// What is refused, and what is stubbed, needs no browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { galleryPath } from '../../src/editor/extensions/gallery.ts';
import { GALLERY } from '../../src/project/extensions.ts';
import { gameWith, mockGallery, saying } from '../support/extensions.ts';
import { tempFolder } from '../support/folders.ts';
import { mockMarket } from '../support/market.ts';
import { agentIn } from '../support/tools.ts';

const RUN = { path: 'game', frames: 5, screenshot: false };

test.each([
  [`${GALLERY}/lab/text.js`, '/lab/text.js'],
  [`${GALLERY}/-SIPC-/time.js?secret=1#part`, '/-SIPC-/time.js'],
  [`${GALLERY}/a/../../b.js`, '/b.js'],
  [`${GALLERY}/..%2fb.js`, undefined],
  [`${GALLERY}//b.js`, undefined],
  [`${GALLERY}.example/b.js`, undefined],
  [`${GALLERY}@example.invalid/b.js`, undefined],
  ['not an address', undefined],
])('%s is the file %s of the gallery', (address, path) => {
  expect(galleryPath(address)).toBe(path);
});

test('no other address is contacted, whether the project or its pin names it', async () => {
  const [stranger, { marketUrl }] = [await mockGallery({ 'a.js': '1' }), await mockMarket({ a: '2' })];
  const address = `${stranger.galleryUrl}/a.js`;
  const pins = {
    format: 1,
    extensions: [{ id: 'a', title: 'a', pin: { address, sha256: '0'.repeat(64) }, blocks: [] }],
  };
  for (const files of [
    gameWith({ a: address }, saying('a_b')),
    { ...gameWith({}, saying('a_b'), { gandi: {} }), 'game/extensions.json': JSON.stringify(pins) },
  ]) {
    await expect(agentIn(tempFolder(files), { marketUrl })('run', RUN)).rejects.toMatchObject({
      code: 'E_APPROVAL',
      message: expect.stringMatching(/not contacted[^]*--stub a/),
    });
  }
  expect(stranger.requests).toEqual([]);
});

test('one refusal names all that cannot be had, and check says what it could not check', async () => {
  const { galleryUrl, requests } = await mockGallery({ 'b.js': '<h1>Sign in to this network</h1>' });
  const folder = tempFolder(gameWith({ a: `${GALLERY}/a.js`, b: `${GALLERY}/b.js` }, saying('a_x', 'b_x')));
  const agent = agentIn(folder, { galleryUrl });
  await expect(agent('run', RUN)).rejects.toThrow(/"a".*404.*\n.*"b".*not JavaScript.*\n.*--stub a --stub b/);
  expect((await agent('verify', { path: 'game' })).aside).toMatch(/blocks of a have no names, and are not checked/);
  expect(requests).toHaveLength(2);
});

test('the gallery is searched with no network', async () => {
  const { extensions } = await agentIn(tempFolder())('extension', { words: 'physics gravity' });
  expect(extensions).toMatchObject([{ id: 'griffpatch', from: 'gallery', usable: false }]);
});

describe('stubbed blocks', () => {
  const page = `let got = 1;

onFlag(() => {
  repeat(3, () => {
    block("far_send", { TEXT: xPosition() });
    changeX(2);
  });
  got = block("far_receive", {});
});
`;
  const files = {
    ...gameWith({ far: 'https://example.invalid/far.js' }, page),
    'game/tests/a.yaml': 'version: 2\nscenarios:\n  - { name: moves, frames: 5, expect: [Box.x == 6] }\n',
  };
  const STUBBED = { path: 'game', stub: ['far'] };

  test('do nothing, are logged, and are never the default', async () => {
    const agent = agentIn(tempFolder(files));
    const { runner, stubbed, targets } = await agent('run', { ...RUN, ...STUBBED });
    expect([runner, targets[1].variables.got]).toEqual(['fast', '']);
    const calls = [0, 1, 2].map((frame) => ({ frame, inputs: { TEXT: String(2 * frame) } }));
    expect(stubbed).toEqual([
      { opcode: 'far_send', times: 3, calls },
      { opcode: 'far_receive', times: 1, calls: [{ frame: 3, inputs: {} }] },
    ]);
    expect((await agent('run', { ...RUN, greenFlag: false })).text).toContain('far stubbed');
    await expect(agent('run', RUN)).rejects.toMatchObject({ code: 'E_APPROVAL' });
    await expect(agent('run', { ...RUN, runner: 'fast' })).rejects.toMatchObject({ code: 'E_UNSUPPORTED' });
    await expect(agent('run', { ...RUN, stub: ['fra'] })).rejects.toThrow(/no third-party extension "fra"/);
  });

  test('are named in every verdict', async () => {
    const folder = tempFolder(files);
    const agent = agentIn(folder);
    for (const [tool, input] of [
      ['assert', { condition: 'Box.x == 6' }],
      ['assert', { condition: 'Box.x == 7', screenshot: false }],
      ['run', { seeds: 2, watch: ['Box.x'] }],
      ['trace', { watch: ['Box.x'] }],
      ['test', { junit: 'a.xml', csv: 'a.csv' }],
      ['test', { mutate: true }],
      ['explore', { frames: 100, goal: 'Box.x == 6' }],
    ] as const) {
      const { text, picture, ...data } = await agent(tool, { ...STUBBED, ...input });
      expect([tool, text]).toEqual([tool, expect.stringMatching(/far (were )?stubbed/)]);
      expect([tool, JSON.stringify(data)]).toEqual([tool, expect.stringContaining('stubbed')]);
    }
    for (const report of ['a.xml', 'a.csv']) expect(readFileSync(join(folder, report), 'utf8')).toContain('stubbed');
    await agent('run', { ...RUN, ...STUBBED });
    for (const tool of ['observe', 'screenshot'])
      expect((await agent(tool, { path: 'game' })).text).toContain('stubbed');
  });
});
