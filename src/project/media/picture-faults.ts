import { type Lazy, remembered } from '../../base/lazy.ts';
import type { Costume } from '../model.ts';
import { bitmapHeader } from './bitmap.ts';
import { type Fault, hopelessFault, svgFaults } from './svg-faults.ts';
import { parseXml } from './xml.ts';

/** Editors double a bitmap of resolution 1, and many graphics cards hold no more than twice this. */
const MAX_STEPS = 2048;

const faultsOfSvg = remembered((file: Lazy<Uint8Array>): Fault[] => {
  const text = new TextDecoder().decode(file());
  const root = /href|<foreignObject/.test(text) && parseXml(text);
  const hopeless = root && hopelessFault(root);
  return hopeless ? [{ cause: `it ${hopeless}`, isHopeless: true }] : svgFaults(text);
});

/** Why a costume's file may not show as it was drawn. */
export function pictureFaults({ dataFormat, bitmapResolution }: Costume, file: Lazy<Uint8Array>): Fault[] {
  if (dataFormat === 'svg') return faultsOfSvg(file);
  const { width = 0, height = 0 } = bitmapHeader(file()) ?? {};
  const steps = Math.max(width, height) / (bitmapResolution === 1 ? 1 : 2);
  return steps > MAX_STEPS ? [{ cause: `it has ${width}×${height} pixels, far more than the stage` }] : [];
}
