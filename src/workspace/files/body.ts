// A target apart from its code: sprite.json or stage.json, its costumes and its sounds.
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Lazy } from '../../base/lazy.ts';
import { assetFileName, type Project, type Target } from '../../project/model.ts';
import {
  anyRecord,
  boolean,
  is,
  jsonFile,
  number,
  oneOf,
  readJson,
  record,
  text,
  withExtra,
  withoutExtra,
  type Json,
  type Keys,
} from './json.ts';
import { blankMedium, entryOf, mediaEntries, mediaOf, readMedia, type MediaKind, type Medium } from './media.ts';
import { findPath, sameContent, SPRITES, STAGE, type Files } from './paths.ts';

export interface Body {
  /** By path from the target's folder. */
  files: Files;
  media: readonly Medium[];
  assets: Project['assets'];
  diagnostics: Diagnostic[];
  /** No file gives its layer, so it takes a free one. */
  floats: boolean;
}

const count = is('a whole number, 0 or more', (value) => Number.isInteger(value) && Number(value) >= 0);

const SHARED_KEYS = { currentCostume: count, volume: number, layerOrder: count };

const SPRITE = {
  file: 'sprite.json',
  keys: {
    name: text,
    x: number,
    y: number,
    size: number,
    direction: number,
    visible: boolean,
    draggable: boolean,
    rotationStyle: oneOf('all around', 'left-right', "don't rotate"),
    ...SHARED_KEYS,
  } as Keys,
  defaults: { x: 0, y: 0, size: 100, direction: 90, visible: true, draggable: false, rotationStyle: 'all around' },
};

const STAGE_KIND = {
  file: 'stage.json',
  keys: {
    tempo: number,
    videoTransparency: number,
    videoState: oneOf('on', 'off', 'on-flipped'),
    textToSpeechLanguage: is('text or null', (value) => value === null || typeof value === 'string'),
    ...SHARED_KEYS,
  } as Keys,
  defaults: { layerOrder: 0, tempo: 60, videoTransparency: 50, videoState: 'on', textToSpeechLanguage: null },
};

const kindOf = (folder: string) => (folder === STAGE ? STAGE_KIND : SPRITE);

const nameOfFolder = (folder: string) => (folder === STAGE ? 'Stage' : folder.slice(SPRITES.length).normalize('NFC'));

const ofKind = (media: readonly Medium[], kind: MediaKind) => media.filter((medium) => medium.kind === kind);

function assetsOf(media: readonly Medium[]): Project['assets'] {
  return new Map(media.flatMap(({ asset, file }) => (file ? [[assetFileName(asset), file] as const] : [])));
}

function listingOf(target: Target, folder: string, media: readonly Medium[]): Json {
  const { isStage, variables, lists, broadcasts, blocks, comments, costumes, sounds, name, ...own } = target;
  const { extra, ...known } = withExtra(
    { name: name === nameOfFolder(folder) ? undefined : name, ...own },
    kindOf(folder).keys,
  );
  return {
    ...known,
    costumes: ofKind(media, 'costumes').map(entryOf),
    sounds: ofKind(media, 'sounds').map(entryOf),
    extra,
  };
}

export function printBody(target: Target, folder: string, assets: Project['assets'], earlier?: Body): Body {
  const media = mediaOf(target, assets, earlier?.media);
  const files = new Map<string, Lazy<Uint8Array>>([
    [kindOf(folder).file, jsonFile(() => listingOf(target, folder, media))],
  ]);
  for (const { path, file } of media) if (file) files.set(path!, file);
  const own = [...target.costumes, ...target.sounds].map((asset): Medium => ({
    kind: 'costumes',
    asset,
    file: assets.get(assetFileName(asset)),
  }));
  return { files, media, assets: assetsOf(own), diagnostics: [], floats: false };
}

const printedBodies = new WeakMap<Target, { folder: string; body: Body }>();

/** As `printBody` gives it. A target that is as it was gives the same files. */
export function printedBody(target: Target, folder: string, assets: Project['assets']): Body {
  const kept = printedBodies.get(target);
  if (kept?.folder === folder && hasFilesFrom(kept.body, assets)) return kept.body;
  const body = printBody(target, folder, assets);
  printedBodies.set(target, { folder, body });
  return body;
}

const hasFilesFrom = ({ media }: Body, assets: Project['assets']) =>
  media.every(({ asset, file }) => file === assets.get(assetFileName(asset)));

/** The body of a target after an edit of the model. Its listing is printed again only if it would now read differently. */
export function updateBody(
  old: { body: Body; target: Target; folder: string },
  target: Target,
  folder: string,
  assets: Project['assets'],
  mustList: boolean,
): Body {
  if (!mustList && target === old.target && folder === old.folder && hasFilesFrom(old.body, assets)) return old.body;
  const printed = printBody(target, folder, assets, old.body);
  const listing = findPath(old.body.files, kindOf(folder).file);
  const oldMedia = old.body.media.filter(({ path, file }) => path ?? !file);
  const hasSameFiles =
    printed.media.length === oldMedia.length &&
    printed.media.every(({ path, file }, at) => path === oldMedia[at]!.path && sameContent(file, oldMedia[at]!.file));
  const isSame =
    !mustList &&
    hasSameFiles &&
    ((target === old.target && folder === old.folder) ||
      isDeepStrictEqual(listingOf(target, folder, printed.media), listingOf(old.target, old.folder, oldMedia)));
  if (isSame) return { ...old.body, media: printed.media, assets: printed.assets };
  const replaced = new Set([listing, ...old.body.media.map(({ path }) => path)]);
  return {
    ...printed,
    files: new Map([...[...old.body.files].filter(([path]) => !replaced.has(path)), ...printed.files]),
  };
}

const NO_CODE = { variables: {}, lists: {}, broadcasts: {}, blocks: {}, comments: {} };

/** The target that a folder's files describe, with the code of the `old` one. */
export function readBody(
  files: Files,
  folder: string,
  old?: { body: Body; target: Target },
): { body: Body; target: Target } {
  const { file, keys, defaults } = kindOf(folder);
  const isStage = folder === STAGE;
  const diagnostics: Diagnostic[] = [];
  const found = findPath(files, file);
  const listing = `${folder}/${found ?? file}`;
  const check = record({
    ...keys,
    costumes: mediaEntries('costumes'),
    sounds: mediaEntries('sounds'),
    extra: anyRecord,
  });
  const { costumes = [], sounds = [], ...given } = readJson(files.get(found ?? file), listing, check, diagnostics);
  const place = { folder, listing, files, earlier: old?.body.media ?? [], findings: diagnostics };
  const media = [...readMedia('costumes', costumes as Json[], place), ...readMedia('sounds', sounds as Json[], place)];
  if (!media.some(({ kind }) => kind === 'costumes')) media.push(blankMedium(isStage));

  const own = withoutExtra(given);
  const { variables, lists, broadcasts, blocks, comments } = old?.target ?? NO_CODE;
  const assetsOfKind = (kind: MediaKind) => ofKind(media, kind).map(({ asset }) => asset);
  const target: Target = {
    name: nameOfFolder(folder),
    currentCostume: 0,
    volume: 100,
    ...defaults,
    ...own,
    isStage,
    variables,
    lists,
    broadcasts,
    blocks,
    comments,
    costumes: assetsOfKind('costumes'),
    sounds: assetsOfKind('sounds'),
  };
  target.name = String(target.name);
  // The VM does the same with a costume that is gone.
  if (target.currentCostume! >= target.costumes.length) target.currentCostume = target.costumes.length - 1;
  return {
    target,
    body: { files, media, assets: assetsOf(media), diagnostics, floats: !isStage && own.layerOrder === undefined },
  };
}
