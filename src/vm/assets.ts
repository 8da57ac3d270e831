// Gives the VM's costumes and sounds what its own asset loading would, without a browser.
import { lazy, type Lazy } from '../base/lazy.ts';
import type { Note } from '../driver/result.ts';
import { soundInfo } from '../project/media/sound.ts';
import type { Project } from '../project/model.ts';
import type { Stage } from '../stage/index.ts';
import { admitCostumes } from './support.ts';
import type { LoadedTarget, VmCostume, VmFile } from './turbowarp.ts';

type Assets = Project['assets'];

/** A grey square of the size that editors show in place of a lost costume. */
const STAND_IN =
  '<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128" viewBox="0 0 128 128"><rect width="128" height="128" fill="#ccc"/></svg>';

/** What the audio engine puts in place of a sound that it cannot decode. */
const EMPTY_SOUND = { rate: 44_100, sampleCount: 1 };

const fileOf = (assets: Assets, { md5, assetId, dataFormat }: VmFile) =>
  assets.get(md5 ?? '') ?? assets.get(`${assetId}.${dataFormat}`);

function createSkin(stage: Stage, costume: VmCostume, bytes: Lazy<Uint8Array>): number {
  const { rotationCenterX: x, rotationCenterY: y } = costume;
  const centre: [number, number] | undefined = typeof x === 'number' && typeof y === 'number' ? [x, y] : undefined;
  if (costume.dataFormat.toLowerCase() === 'svg') return stage.createSVGSkin(bytes, centre);
  return stage.createEncodedBitmapSkin(bytes, costume.bitmapResolution === 1 ? 1 : 2, centre);
}

export function attachCostumes(targets: LoadedTarget[], assets: Assets, stage: Stage): Note[] {
  for (const costume of targets.flatMap(({ sprite }) => sprite.costumes)) {
    const file = fileOf(assets, costume);
    costume.skinId = file ? createSkin(stage, costume, file) : stage.createSVGSkin(STAND_IN);
  }
  return admitCostumes(targets, (costume) => !fileOf(assets, costume));
}

/** A player goes by a sound's bytes and not by its stored length. They are read when the length first matters. */
export function attachSounds(targets: LoadedTarget[], assets: Assets): void {
  for (const sound of targets.flatMap(({ sprite }) => sprite.sounds)) {
    const file = fileOf(assets, sound);
    const info = lazy(() => (file && soundInfo(file())) ?? EMPTY_SOUND);
    Object.defineProperties(sound, {
      rate: { get: () => info().rate },
      sampleCount: { get: () => info().sampleCount },
    });
  }
}
