import { extname } from 'node:path';
import { pictureSize } from '../../project/media/picture.ts';
import { sniff } from '../../project/media/sniff.ts';

const begins = (pattern: RegExp) => (bytes: Buffer) => pattern.test(bytes.toString('latin1', 0, 32));
const isPicture = (format: string) => (bytes: Buffer) => sniff(bytes) === format && !!pictureSize(bytes);
// eslint-disable-next-line no-control-regex -- a TrueType file begins with these bytes
const isFont = begins(/^(\0\x01\0\0|OTTO|true|ttcf)/);

function isJson(bytes: Buffer): boolean {
  try {
    JSON.parse(new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}

const ASSET_FORMATS = new Map(
  Object.entries({
    '.png': isPicture('png'),
    '.jpg': isPicture('jpg'),
    '.jpeg': isPicture('jpg'),
    '.svg': (bytes: Buffer) => bytes.includes('<svg'),
    '.gif': begins(/^GIF8/),
    '.webp': begins(/^RIFF.{4}WEBP/s),
    '.wav': begins(/^RIFF.{4}WAVE/s),
    '.mp3': (bytes: Buffer) => sniff(bytes) === 'mp3',
    '.ogg': begins(/^OggS/),
    '.glb': begins(/^glTF/),
    '.ttf': isFont,
    '.otf': isFont,
    '.gltf': isJson,
    '.json': isJson,
  }),
);

/** The test for a file's kind, if there is one. Editors' own settings, in dot folders, allow comments in JSON. */
export const holdsWhatItsNameSays = (file: string): ((bytes: Buffer) => boolean) | undefined =>
  file.startsWith('.') ? undefined : ASSET_FORMATS.get(extname(file).toLowerCase());
