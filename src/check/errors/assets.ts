import { remembered, type Lazy } from '../../base/lazy.ts';
import { quote } from '../../pages/syntax.ts';
import { bitmapHeader } from '../../project/media/bitmap.ts';
import { sniff } from '../../project/media/sniff.ts';
import { assetFileName, type Asset, type Project, type Target } from '../../project/model.ts';
import { error, warning, type Finding } from '../finding.ts';

const formatOf = remembered((file: Lazy<Uint8Array>) => sniff(file()));

/** A browser tells one bitmap or sound format from another by itself, and knows BMP, GIF and WebP too. */
function isReadable(noun: string, { dataFormat }: Asset, file: Lazy<Uint8Array>): boolean {
  const wanted = noun === 'sound' ? ['wav', 'mp3'] : dataFormat === 'svg' ? ['svg'] : ['png', 'jpg'];
  if (['bmp', 'gif'].includes(dataFormat) || wanted.includes(formatOf(file) ?? '')) return true;
  return wanted.includes('png') && Boolean(bitmapHeader(file()));
}

export function assetFindings(target: Target, { assets }: Project): Finding[] {
  const judge = (noun: string, effect: string) => (asset: Asset) => {
    const file = assets.get(assetFileName(asset));
    if (file && isReadable(noun, asset, file)) return [];
    const place = { target, asset, subject: String(asset.assetId) };
    const what = `The ${noun} ${quote(String(asset.name))}`;
    return file
      ? warning('unreadable-asset', place, `${what} cannot be read, so ${effect}. Replace or delete it.`)
      : error(
          'missing-asset',
          place,
          `${what} has no file. An editor tries to download it, and may hang or lose it. Add it again, or delete it.`,
        );
  };
  return [
    ...target.costumes.flatMap(judge(target.isStage ? 'backdrop' : 'costume', 'it shows as a question mark')),
    ...target.sounds.flatMap(judge('sound', 'it may be silent')),
  ];
}
