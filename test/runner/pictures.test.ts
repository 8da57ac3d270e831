import { createHash } from 'node:crypto';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { assetFileName, type Project } from '../../src/project/model.ts';
import { FastHost } from '../../src/runner/index.ts';
import { game, recipe, SQUARE, start, wav } from './projects.ts';

const host = new FastHost();
afterAll(() => host.close());

const [WHITE, RED, BLUE] = ['255,255,255', '255,0,0', '0,0,255'];

/** The colour at a place in the saved project's picture, counted from the top left corner. */
async function colours(project: Project, monitors = true) {
  const { picture } = await host.play(project, recipe(), { picture: { format: 'png', monitors } });
  const context = createCanvas(480, 360).getContext('2d');
  context.drawImage(await loadImage(Buffer.from(picture!)), 0, 0);
  return (x: number, y: number) => context.getImageData(x, y, 1, 1).data.slice(0, 3).join();
}

test('a picture shows sprites, and monitors unless they are turned off', async () => {
  const { json, assets } = game([], { stage: { variables: { score: ['score', 3] } } });
  const monitor = { id: 'score', opcode: 'data_variable', params: { VARIABLE: 'score' }, visible: true, x: 5, y: 5 };
  const project = { json: { ...json, monitors: [monitor] }, assets };
  const [shown, hidden] = [await colours(project), await colours(project, false)];
  expect(shown(240, 180)).toBe(RED);
  expect(shown(20, 8)).not.toBe(WHITE);
  expect(hidden(20, 8)).toBe(WHITE);
});

describe('a Scratch 2 project', () => {
  function png(colour: string, width: number): Uint8Array {
    const context = createCanvas(40, 40).getContext('2d');
    context.fillStyle = colour;
    context.fillRect(0, 0, width, 40);
    return context.canvas.encodeSync('png');
  }
  const costume = (baseLayerID: number, baseLayerMD5: string, extra = {}) => ({
    costumeName: 'look',
    baseLayerID,
    baseLayerMD5,
    bitmapResolution: 1,
    rotationCenterX: 20,
    rotationCenterY: 20,
    ...extra,
  });
  const sprite = (objName: string, scratchX: number, indexInLibrary: number, extra: object) => ({
    objName,
    scratchX,
    scratchY: 0,
    indexInLibrary,
    scripts: [[0, 0, [['whenGreenFlag'], ['say:', objName]]]],
    ...extra,
  });
  const archiveOf = (stage: object) =>
    zipSync({
      'project.json': Buffer.from(JSON.stringify(stage)),
      '0.png': png('white', 40),
      '1.svg': Buffer.from(SQUARE),
      '2.png': png('red', 40),
      '3.png': png('blue', 20),
      '0.wav': wav(1),
    });
  const archive = archiveOf({
    objName: 'Stage',
    costumes: [costume(0, 'a.png')],
    sounds: [{ soundName: 'beep', soundID: 0, md5: 'e.wav', sampleCount: 8000, rate: 8000, format: '' }],
    // From back to front.
    children: [
      sprite('Back', -100, 2, { costumes: [costume(1, 'b.svg')] }),
      sprite('Front', 100, 1, { costumes: [costume(2, 'c.png', { textLayerID: 3, textLayerMD5: 'd.png' })] }),
    ],
  });

  test('keeps its scripts, which start from the front layer', async () => {
    const { result } = await host.play(await host.convertSb2(archive), recipe(start(1)));
    expect(result.said).toEqual(['Front', 'Back']);
  });

  test('keeps its looks, with text layers merged in', async () => {
    const at = await colours(await host.convertSb2(archive));
    expect([at(140, 180), at(330, 180), at(350, 180), at(370, 180)]).toEqual([RED, BLUE, RED, WHITE]);
  });

  test('gets files that are named by their hashes, and the same ids each time', async () => {
    const { json, assets } = await host.convertSb2(archive);
    const used = json.targets.flatMap(({ costumes, sounds }) => [...costumes, ...sounds]);
    expect(used).toHaveLength(4);
    for (const asset of used) {
      expect(
        createHash('md5')
          .update(assets.get(assetFileName(asset))!())
          .digest('hex'),
      ).toBe(asset.assetId);
    }
    expect((await host.convertSb2(archive)).json).toEqual(json);
  });

  test('is refused when it is damaged', async () => {
    await expect(host.convertSb2(archiveOf({ objName: 'Stage', costumes: [{}] }))).rejects.toMatchObject({
      code: 'E_BAD_PROJECT',
    });
  });
});
