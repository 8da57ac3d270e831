import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GifWriter } from 'omggif';
import { describe, expect, test } from 'vitest';
import { decodePicture, unlikeShare } from '../../src/stage/index.ts';
import { costumesFrom, type NewCostume } from '../../src/tools/structure/pictures.ts';
import { BLUE, RED, Scene, svg, WHITE } from '../stage/scene.ts';
import { BROUGHT, BY_HAND, FLAG_PNG, photo } from '../support/brought.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn, gameAt } from '../support/tools.ts';

const added = (content: string | Uint8Array, cut = {}) => costumesFrom(Buffer.from(content), 'It', cut);

function sceneOf({ bytes, dataFormat, details }: NewCostume, editor: Scene['editor'] = 'scratch') {
  const { bitmapResolution, rotationCenterX, rotationCenterY } = details as Record<string, number>;
  const [scene, centre] = [Object.assign(new Scene(), { editor }), [rotationCenterX!, rotationCenterY!] as const];
  scene.add(
    dataFormat === 'svg'
      ? scene.createSVGSkin(bytes, centre)
      : scene.createEncodedBitmapSkin(bytes, bitmapResolution!, centre),
  );
  return scene;
}

const FLAG = sceneOf(added(FLAG_PNG)[0]!).picture();
const pixelsOf = (share: number) => share * 480 * 360;

describe('costume', () => {
  test.each(Object.keys(BROUGHT))('stores %s so that it shows whole by the rules of each editor', (name) => {
    const [costume] = added(BROUGHT[name]![0]);
    expect([Math.round(costume!.width), Math.round(costume!.height)]).toEqual([64, 32]);
    expect(costume!.dataFormat === 'svg').toBe(name.endsWith('.svg') && name !== 'shadow.svg');
    for (const editor of ['scratch', 'turbowarp'] as const)
      expect(pixelsOf(unlikeShare(sceneOf(costume!, editor).picture(), FLAG))).toBeLessThan(10);
  });

  test('keeps a file that needs no change, and text as text where it can', () => {
    for (const content of [BROUGHT['plain.svg']![0], FLAG_PNG])
      expect(Buffer.from(added(content)[0]!.bytes)).toEqual(Buffer.from(content));
    const text = '<text y="20">A &copy; B & C</text>';
    expect(added(svg(90, 30, text))[0]!.bytes.toString()).toContain('font-family="Sans Serif">A © B &#38; C</text>');
    expect(added(svg(90, 30, `${text}<g id="a"/><use href="#a"/>`))[0]!.note).toBe('Its text became shapes.');
    expect(added(svg(90, 30, '<text y="20">🍎</text>'))[0]!.note).toContain('empty box');
  });

  test('sets a large photo upright before it shrinks it', () => {
    const [costume] = added(photo(6, 1500, 2000));
    const scene = sceneOf(costume!);
    expect([costume!.width, costume!.height]).toEqual([270, 360]);
    const strongest = ([x, y]: number[]) => scene.colorAt(x!, y!).map((it) => (it > 127 ? 255 : 0));
    expect(
      [
        [-130, 175],
        [130, 175],
        [-130, -175],
        [130, -175],
      ].map(strongest),
    ).toEqual([RED, BLUE, BLUE, BLUE]);
  });

  test('makes a costume of each frame of a GIF, as it is seen', () => {
    const file = Buffer.alloc(999);
    const gif = new GifWriter(file, 8, 4, { palette: [0xff0000, 0x0000ff] });
    gif.addFrame(0, 0, 4, 4, Array(16).fill(0));
    gif.addFrame(4, 0, 4, 4, Array(16).fill(1), { disposal: 2 });
    gif.addFrame(0, 0, 4, 4, Array(16).fill(1));
    const seen = added(file.subarray(0, gif.end())).map((it) => [-2, 2].map((x) => sceneOf(it).colorAt(x, 0)));
    expect(seen).toEqual([
      [RED, WHITE],
      [RED, BLUE],
      [BLUE, WHITE],
    ]);
  });

  test.each(['icon.svg', 'shadow.svg'])('cuts %s into cells, about a centre in its own units', (name) => {
    const [left, right] = added(BROUGHT[name]![0], {
      columns: 2,
      rotationCenterX: 0,
      rotationCenterY: name === 'icon.svg' ? 4 : 16,
    });
    const column = (cell: NewCostume) => [8, -8].map((y) => sceneOf(cell).colorAt(29, y));
    expect([column(left!), column(right!), sceneOf(left!).colorAt(-2, 0)]).toEqual([[RED, BLUE], [BLUE, BLUE], WHITE]);
  });

  test.each([
    [svg(9, 9, '<image href="cat.png" width="9" height="9"/>'), 'links to "cat.png"'],
    [svg(9, 9, '<image href="data:image/svg+xml;base64,PHN2Zy8+"/>'), 'embeds a picture'],
    [svg(9, 9, '<foreignObject><p>Hi</p></foreignObject>'), 'has HTML'],
    [svg(9, 9, '<rect width="9" height="9" style="clip-path:circle(40%)"/>'), "CSS's circle()"],
    [svg(9, 9, '<filter id="f"><feOffset/></filter><text filter="url(#f)">🍎</text>'), '"🍎" cannot be drawn'],
    ['<svg viewBox=0></svg>', 'broken <svg> tag'],
    [BROUGHT['web.webp']![0].slice(0, -9), 'cut short'],
    [BROUGHT['paint.bmp']![0].slice(0, -9), 'cut short'],
  ])('refuses %#, with the cause', (content, cause) => {
    expect(() => added(content)).toThrow(cause);
  });
});

describe('a file that was put in by hand', () => {
  const projectWith = (name: string, content: string | Buffer, more = {}) => {
    const folder = tempFolder({ 'game/stage/main.js': '', [`game/sprites/Flag/costumes/${name}`]: content, ...more });
    const agent = agentIn(folder);
    const call = (tool: string, input = {}) => agent(tool, { path: 'game', ...input });
    const unlike = async (input = {}) =>
      pixelsOf(unlikeShare(await decodePicture((await call('run', { frames: 1, ...input })).picture.bytes), FLAG));
    return { folder, call, unlike };
  };

  test.each(BY_HAND)('%s is named by check and fixed, or shows whole as it is', async (name) => {
    const [content, cause] = BROUGHT[name]!;
    const { call, unlike } = projectWith(name, content);
    if (cause) {
      const { text } = await call('verify');
      expect(text).toContain(`sprites/Flag/costumes/${name}`);
      expect(text).toContain(cause);
      await call('costume', { action: 'fix', target: 'Flag', name: name.replace(/\.\w+$/, '') });
    }
    expect((await call('verify')).text).toContain('0 errors, 0 warnings');
    expect(await unlike()).toBeLessThan(10);
  });

  test("is drawn and checked by the rules of the project's editor", async () => {
    const [content] = BROUGHT['symbol.svg']!;
    const ofScratch = projectWith('flag.svg', content);
    expect([await ofScratch.unlike(), await ofScratch.unlike({ as: 'turbowarp' })]).toEqual([
      expect.closeTo(64 * 32, -2),
      0,
    ]);
    const ofGandi = projectWith('flag.svg', content, { 'game/gandi.json': '{ "format": 2, "editor": "gandi" }' });
    expect(await ofGandi.unlike()).toBe(0);
    expect((await ofGandi.call('verify')).text).toContain('0 warnings');
  });

  test('is named by the write that adds it, and keeps its centre when it is fixed', async () => {
    const listing = '{ "costumes": [{ "file": "costumes/flag.svg", "rotationCenterX": 4, "rotationCenterY": 2 }] }';
    const { folder, call } = projectWith('flag.svg', BROUGHT['plain.svg']![0], {
      'game/sprites/Flag/sprite.json': listing,
    });
    const fix = () => call('costume', { action: 'fix', target: 'Flag', index: 0 });
    expect((await fix()).text).toContain('needs no fix');
    const file = 'sprites/Flag/costumes/flag.svg';
    expect((await call('write', { file, content: BROUGHT['icon.svg']![0] })).text).toContain('action "fix"');
    await fix();
    const { costumes } = JSON.parse(readFileSync(join(folder, 'game/sprites/Flag/sprite.json'), 'utf8'));
    expect(costumes).toMatchObject([{ file: 'costumes/flag.svg', rotationCenterX: 16, rotationCenterY: 8 }]);
  });

  test.each([
    ['photo.jpg', photo(6, 3000, 1000), '3000×1000 pixels'],
    ['link.svg', svg(9, 9, '<image href="cat.png"/>'), 'Embed that picture'],
  ])('%s is named', async (name, content, cause) => {
    expect((await projectWith(name, content).call('verify')).text).toContain(cause);
  });

  test('a banner that only the flag hides is named until it is saved hidden', async () => {
    const page = {
      'game/sprites/Flag/main.js': 'onFlag(() => { hide(); broadcast("won"); }); onMessage("won", () => { show(); });',
    };
    const said = async (more: object) => (await projectWith('flag.png', FLAG_PNG, more).call('verify')).text;
    expect(await said(page)).toContain('The game opens with "Flag"');
    expect(await said({ ...page, 'game/sprites/Flag/sprite.json': '{ "visible": false }' })).toContain('0 warnings');
  });
});

test('a stamped SVG with no viewBox gets a warning about its edges, which "fix" ends', async () => {
  const tile = '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><rect width="32" height="32"/></svg>';
  const { agent } = await gameAt('game', { 'stage/main.js': '', 'sprites/Map/costumes/tile.svg': tile });
  expect((await agent('verify')).text).not.toContain('viewBox');
  await agent('write', { file: 'sprites/Map/main.js', content: 'onFlag(() => { stamp(); });' });
  expect((await agent('verify')).text).toContain('it has no viewBox');
  await agent('costume', { action: 'fix', target: 'Map', name: 'tile' });
  expect((await agent('verify')).text).not.toContain('viewBox');
});
