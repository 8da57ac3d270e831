// Costumes and sounds as files, and their entries in sprite.json.
import { createHash } from 'node:crypto';
import type { Diagnostic } from '../../base/diagnostic.ts';
import { remembered, type Lazy } from '../../base/lazy.ts';
import { suggest } from '../../base/nearest.ts';
import { BLANK, blankCostume, isBlank } from '../../project/media/blank.ts';
import { pictureSize } from '../../project/media/picture.ts';
import { sniff } from '../../project/media/sniff.ts';
import { soundInfo } from '../../project/media/sound.ts';
import { assetFileName, type Asset, type Costume, type Project, type Sound, type Target } from '../../project/model.ts';
import {
  anyRecord,
  boolean,
  fileError,
  listOf,
  number,
  record,
  text,
  withExtra,
  withoutExtra,
  type Json,
} from './json.ts';
import { byName, findPath, folded, freePath, safeName, type Files } from './paths.ts';

export type MediaKind = 'costumes' | 'sounds';

type Bytes = Lazy<Uint8Array>;

const KINDS = {
  costumes: {
    noun: 'picture',
    formats: 'SVG, PNG or JPEG',
    converts: ' "costume" converts GIF, WebP and BMP.',
    ending: /\.(svg|png|jpe?g)$/i,
    otherFormats: /\.(gif|webp|bmp|avif|heic|tiff?|jfif)$/i,
    keys: {
      name: text,
      file: text,
      bitmapResolution: number,
      rotationCenterX: number,
      rotationCenterY: number,
      noCenter: boolean,
      checksum: text,
    },
  },
  sounds: {
    noun: 'sound',
    formats: 'WAV or MP3',
    converts: '',
    ending: /\.(wav|mp3)$/i,
    otherFormats: /\.(ogg|opus|m4a|aac|flac|wma|aiff?)$/i,
    keys: { name: text, file: text, format: text, rate: number, sampleCount: number, checksum: text },
  },
};

export const mediaEntries = (kind: MediaKind) => listOf(record({ ...KINDS[kind].keys, extra: anyRecord }));

const md5 = remembered((file: Bytes) => createHash('md5').update(file()).digest('hex'));

/** Ties an entry to the very file that it was written for. */
const checksumOf = (file: Bytes) => md5(file).slice(0, 8);

const isUsable = (kind: MediaKind, file: Bytes) => KINDS[kind].ending.test(`.${sniff(file())}`);

/** The blank costume has no file. */
const listed = (target: Target, kind: MediaKind): Asset[] =>
  kind === 'costumes' && isBlank(target) ? [] : target[kind];

/** A costume or sound with its file, which a damaged archive may lack. */
export interface Medium {
  kind: MediaKind;
  asset: Asset;
  path?: string;
  file?: Bytes;
  /** It lies in the folder, and no entry names it. */
  isUnlisted?: true;
}

/** A target's media, each at the path that it had `earlier` if its name and format are the same. */
export function mediaOf(target: Target, assets: Project['assets'], earlier: readonly Medium[] = []): Medium[] {
  const keyOf = (kind: MediaKind, { name, dataFormat }: Asset) => `${kind} ${dataFormat} ${name}`;
  const paths = new Map(earlier.toReversed().map(({ kind, asset, path }) => [keyOf(kind, asset), path]));
  const taken = new Set<string>();
  const media = (['costumes', 'sounds'] as const).flatMap((kind) =>
    listed(target, kind).map((asset): Medium => {
      const file = assets.get(assetFileName(asset));
      const path = file && paths.get(keyOf(kind, asset));
      paths.delete(keyOf(kind, asset));
      if (path) taken.add(folded(path));
      return { kind, asset, file, path };
    }),
  );
  for (const medium of media) {
    const { kind, asset, file } = medium;
    const ending = `.${
      String(asset.dataFormat)
        .toLowerCase()
        .replace(/\W|^js(on)?$/g, '') || 'bin'
    }`;
    if (file) medium.path ??= freePath(`${kind}/${safeName(String(asset.name))}`, ending, taken);
  }
  return media;
}

/** Leaves out whatever the file itself tells, so that it follows when the file is replaced. */
export function entryOf({ kind, asset, path, file }: Medium): Json {
  if (!file) return { extra: asset };
  const { assetId, dataFormat, md5ext, ...entry } = asset;
  if (kind === 'costumes') {
    const size = pictureSize(file());
    if (entry.rotationCenterX === undefined && entry.rotationCenterY === undefined) entry.noCenter = true;
    else if (!size)
      [entry.rotationCenterX, entry.rotationCenterY] = [entry.rotationCenterX ?? 0, entry.rotationCenterY ?? 0];
    if (entry.bitmapResolution === 1) delete entry.bitmapResolution;
    if (size && size.centerX === entry.rotationCenterX && size.centerY === entry.rotationCenterY) {
      delete entry.rotationCenterX;
      delete entry.rotationCenterY;
    }
  } else {
    const info = soundInfo(file());
    if (info && info.rate === entry.rate && info.sampleCount === entry.sampleCount) {
      delete entry.rate;
      delete entry.sampleCount;
    } else entry.checksum = checksumOf(file);
  }
  if (!isUsable(kind, file)) entry.checksum = checksumOf(file);
  return withExtra({ ...entry, file: path }, KINDS[kind].keys);
}

function assetOf(kind: MediaKind, entry: Json, path: string, file: Bytes, earlier: Asset | undefined): Asset {
  const { file: _path, checksum, noCenter, ...given } = withoutExtra(entry);
  const [, base, ending = ''] = /([^/]*?)(?:\.([^./]*))?$/.exec(path)!;
  const [assetId, dataFormat] = [
    earlier?.assetId ?? md5(file),
    earlier?.dataFormat ?? sniff(file()) ?? ending.toLowerCase(),
  ];
  const stored = { assetId, dataFormat, md5ext: earlier ? assetFileName(earlier) : `${assetId}.${dataFormat}` };
  const name = base!.normalize('NFC');
  if (kind === 'costumes') {
    const { centerX = 0, centerY = 0 } = pictureSize(file()) ?? {};
    return {
      name,
      bitmapResolution: 1,
      ...(!noCenter && { rotationCenterX: centerX, rotationCenterY: centerY }),
      ...given,
      ...stored,
    } satisfies Costume;
  }
  const isStale = checksum !== undefined && checksum !== checksumOf(file);
  const info = soundInfo(file());
  return { name, ...info, ...given, ...(isStale && info), ...stored } satisfies Sound;
}

interface Place {
  folder: string;
  /** The path of sprite.json. */
  listing: string;
  files: Files;
  earlier: readonly Medium[];
  findings: Diagnostic[];
}

/** The listed media in their order, and then any others in the folder, by name. */
export function readMedia(
  kind: MediaKind,
  entries: Json[],
  { folder, listing, files, earlier, findings }: Place,
): Medium[] {
  const { noun, formats, converts, ending, otherFormats } = KINDS[kind];
  const used = new Set<string>();
  const read = (entry: Json, path: string): Medium => {
    const file = files.get(path)!;
    const same = earlier.find((it) => it.file === file)?.asset;
    const refuse = (message: string) => findings.push(fileError(`${folder}/${path}`, `bad-${noun}`, message));
    used.add(path);
    if (!isUsable(kind, file)) {
      // A project that came with broken media must still compile.
      if (entry.checksum !== checksumOf(file))
        refuse(`This is no ${formats} ${noun}. Replace it with one, or delete it.${converts}`);
    } else if (kind === 'costumes' && entry.rotationCenterX === undefined && !entry.noCenter && !pictureSize(file())) {
      refuse('This picture has no size, so its centre is unknown. Give an SVG a viewBox, such as viewBox="0 0 60 60".');
    }
    return { kind, asset: assetOf(kind, entry, path, file, same), path, file };
  };

  const candidates = [...files.keys()].filter((path) => ending.test(path));
  const media = entries.flatMap((entry, at): Medium[] => {
    const extra = entry.extra as Asset | undefined;
    if (entry.file === undefined && extra?.assetId) return [{ kind, asset: extra }];
    const wanted = entry.file as string | undefined;
    const path =
      wanted === undefined
        ? candidates.find((it) => folded(it.replace(/^.*\/|\.\w+$/g, '')) === folded(String(entry.name)))
        : (findPath(files, wanted) ?? findPath(files, `${kind}/${wanted}`));
    if (path !== undefined) return [read(entry, path)];
    const unlisted = candidates.filter((it) => !entries.some(({ file }) => file === it));
    const guess = unlisted.length ? `${suggest(wanted ?? String(entry.name), unlisted)} ` : '';
    const message = `${kind}[${at}] names no file that exists. ${guess}Set its "file", or remove the entry.`;
    findings.push(fileError(listing, 'missing-file', message));
    return [];
  });

  const names = new Set(media.map(({ asset }) => asset.name));
  for (const path of [...files.keys()].sort(byName)) {
    const isInside = path.toLowerCase().startsWith(`${kind}/`);
    if (used.has(path) || !(isInside || (ending.test(path) && !path.includes('/')))) continue;
    if (!ending.test(path)) {
      const message = `This file is left out. A ${noun} must be ${formats}. Convert it, or move it out of this folder.${converts}`;
      // Notes, and the files of a paint program, may lie beside what was made from them.
      const rule = otherFormats.test(path) ? 'lost-media' : `bad-${noun}`;
      findings.push({ severity: 'warning', rule, message, file: `${folder}/${path}` });
      continue;
    }
    const medium = read({}, path);
    if (names.has(medium.asset.name)) {
      findings.push(
        fileError(
          `${folder}/${path}`,
          'duplicate-name',
          `Another ${noun} here is named ${JSON.stringify(medium.asset.name)}. Rename one of the two.`,
        ),
      );
    }
    names.add(medium.asset.name);
    media.push({ ...medium, isUnlisted: true });
  }
  return media;
}

export const blankMedium = (isStage: boolean): Medium => ({
  kind: 'costumes',
  asset: blankCostume(isStage),
  file: BLANK,
});
