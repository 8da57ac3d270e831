import { createHash } from 'node:crypto';
import { GandiError } from '../base/errors.ts';
import { readArchive } from '../project/archive.ts';
import { parseProjectJson } from '../project/json.ts';
import { sniff } from '../project/media/sniff.ts';
import { World } from '../driver/world.ts';
import { Stage, upgradeScratch2Svg } from '../stage/index.ts';
import { createVm } from './bundle.ts';

/** In the archive a file is named by its number, with the extension of its `md5` name. */
interface Sb2Object {
  costumes?: { baseLayerID: number; baseLayerMD5: string; textLayerID?: number; textLayerMD5?: string }[];
  sounds?: { soundID: number; md5: string }[];
  children?: Sb2Object[];
}

/** Scratch 1.4 kept a costume's text as a second picture. */
async function overlay(base: Uint8Array, text: Uint8Array): Promise<Uint8Array> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const layers = [await loadImage(base), await loadImage(text)] as const;
  const canvas = createCanvas(layers[0].width, layers[0].height);
  for (const layer of layers) canvas.getContext('2d').drawImage(layer, 0, 0);
  return canvas.encode('png');
}

async function convert(archive: Uint8Array) {
  const files = readArchive(archive, 'The Scratch 2 project');
  const stage = parseProjectJson(new TextDecoder().decode(files.get('project.json')!())) as Sb2Object;
  const assets = new Map<string, Uint8Array>();
  const extensionOf = (md5: string) => md5.split('.')[1] || 'png';
  const read = (number: number | undefined, md5: string) => files.get(`${number}.${extensionOf(md5)}`)?.();
  const keep = (bytes: Uint8Array, md5: string) => {
    const name = `${createHash('md5').update(bytes).digest('hex')}.${sniff(bytes) ?? extensionOf(md5)}`;
    assets.set(name, bytes);
    return name;
  };

  // The VM's own handling of files needs a browser, so they are made ready first and it sees only their new names.
  for (const { costumes = [], sounds = [] } of [stage, ...(stage.children ?? [])]) {
    for (const costume of costumes) {
      let bytes = read(costume.baseLayerID, costume.baseLayerMD5);
      if (!bytes) continue;
      const text = costume.textLayerMD5 && read(costume.textLayerID, costume.textLayerMD5);
      if (sniff(bytes) === 'svg') bytes = Buffer.from(upgradeScratch2Svg(bytes));
      else if (text) bytes = await overlay(bytes, text);
      costume.baseLayerMD5 = keep(bytes, costume.baseLayerMD5);
    }
    for (const sound of sounds) {
      const bytes = read(sound.soundID, sound.md5);
      if (bytes) sound.md5 = keep(bytes, sound.md5);
    }
  }

  // Seeded, so that a file converts to the same ids each time.
  const world = new World();
  world.seed(1);
  const json = await world.inCharge(async () => {
    const vm = createVm();
    // The order of layers, in which scripts also start, is saved from the renderer.
    vm.attachRenderer(new Stage());
    await vm.deserializeProject({ ...stage, projectVersion: 2 });
    return vm.toJSON();
  });
  return { json, assets };
}

/** A Scratch 2 archive as the text of a Scratch 3 project.json, and its files. */
export async function convertSb2(archive: Uint8Array): Promise<{ json: string; assets: Map<string, Uint8Array> }> {
  try {
    return await convert(archive);
  } catch (cause) {
    if (cause instanceof GandiError) throw cause;
    throw new GandiError(
      'E_BAD_PROJECT',
      `The Scratch 2 project cannot be converted (${(cause as Error).message}). Load it in the Scratch editor and save it as .sb3.`,
    );
  }
}
