// Editors refuse a sprite with no costume. The blank one only stands in, and gives way to the first real picture.
import { createHash } from 'node:crypto';
import type { Lazy } from '../../base/lazy.ts';
import type { Costume, Target } from '../model.ts';

export const BLANK: Lazy<Uint8Array> = () =>
  new TextEncoder().encode('<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>');

export function blankCostume(isStage: boolean): Costume {
  const assetId = createHash('md5').update(BLANK()).digest('hex');
  return {
    name: isStage ? 'backdrop1' : 'costume1',
    assetId,
    dataFormat: 'svg',
    md5ext: `${assetId}.svg`,
    bitmapResolution: 1,
    rotationCenterX: 1,
    rotationCenterY: 1,
  };
}

export function isBlank({ costumes: [only, second], isStage }: Target): boolean {
  if (!only || second) return false;
  const { assetId, name } = blankCostume(isStage);
  return only.assetId === assetId && only.name === name;
}
