import { hasMark } from './bytes.ts';
import { firstFrameAt } from './mp3.ts';
import { svgRootTag } from './svg.ts';

/** The formats that editors open, as project.json's `dataFormat` names them. */
export type Format = 'svg' | 'png' | 'jpg' | 'wav' | 'mp3';

/** What the bytes really are. A file's name is no guide: real projects hold PNGs named `.jpg`. */
export function sniff(bytes: Uint8Array): Format | undefined {
  if (hasMark(bytes, 0, '\x89PNG\r\n\x1a\n')) return 'png';
  if (hasMark(bytes, 0, '\xff\xd8\xff')) return 'jpg';
  if (hasMark(bytes, 0, 'RIFF')) return hasMark(bytes, 8, 'WAVE') ? 'wav' : undefined;
  if (svgRootTag(bytes)) return 'svg';
  return firstFrameAt(bytes) === undefined ? undefined : 'mp3';
}
