// gandi.json: what belongs to the project as a whole.
import { applyEdits, modify } from 'jsonc-parser/lib/esm/main.js';
import type { Diagnostic } from '../../base/diagnostic.ts';
import { lazy, type Lazy } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Monitor, ProjectJson } from '../../project/model.ts';
import {
  anyRecord,
  anything,
  boolean,
  is,
  isRecord,
  jsonFile,
  listOf,
  number,
  oneOf,
  readJson,
  record,
  text,
  withExtra,
  withoutExtra,
  type Check,
  type Json,
} from './json.ts';
import { unwatched } from './monitors.ts';
import { bytesOf, MANIFEST, SPRITES, type Files } from './paths.ts';

export const FORMAT = 2;

export interface Manifest {
  editor: Editor;
  /** Folders, in the order of the sprite list. */
  sprites: string[];
  /** The ids of variables and lists that a block shows, and that came without a monitor. */
  unwatched: string[];
  /** The errors that the project had when it was unpacked. They do not stop it being packed again. */
  cameWith: string[];
  /** project.json without its targets. */
  rest: Json & Pick<ProjectJson, 'monitors' | 'extensions'>;
  diagnostics: Diagnostic[];
}

const MONITOR = record({ id: text, opcode: text, params: anyRecord, visible: boolean }, ['opcode'], anything);
const PROJECT_KEYS = { extensions: listOf(text), monitors: listOf(MONITOR), meta: anyRecord };
const KEYS = record({
  format: is(String(FORMAT), (value) => value === FORMAT),
  editor: oneOf('scratch', 'turbowarp', 'gandi'),
  sprites: listOf(text),
  unwatched: listOf(text),
  cameWith: listOf(text),
  ...PROJECT_KEYS,
  extra: anyRecord,
});

/** A gandi.json that says nothing else was written by hand to mark a folder, and tells nothing about its pages. */
const isBare = (json: Json) => Object.keys(json).length === 1;

const CHECK: Check = (value, place) => {
  if (!isRecord(value) || number(value.format, '').length) return KEYS(value, place);
  if (value.format === 1 && isBare(value)) return [];
  const newer = `This project has format ${String(value.format)}, and this gandi-studio reads format ${FORMAT}. Upgrade gandi-studio.`;
  return Number(value.format) > FORMAT ? [newer] : KEYS(value, place);
};

export function isOfFormat1(files: Files): boolean {
  const json = readJson(files.get(MANIFEST), MANIFEST, anyRecord, []);
  return json.format === 1 && !isBare(json);
}

export function withCurrentFormat(file: Lazy<Uint8Array>): Lazy<Uint8Array> {
  const source = Buffer.from(file()).toString();
  return lazy(() => bytesOf(applyEdits(source, modify(source.replace(/^\ufeff/, ' '), ['format'], FORMAT, {}))));
}

/** Official Scratch refuses a project without these. */
const META = { semver: '3.0.0', vm: '0.2.0', agent: 'gandi-studio' };

export function readManifest(file: Lazy<Uint8Array> | undefined): Manifest {
  const diagnostics: Diagnostic[] = [];
  const {
    format,
    editor = 'scratch',
    sprites = [],
    unwatched = [],
    cameWith = [],
    ...own
  } = readJson(file, MANIFEST, CHECK, diagnostics);
  const { targets, monitors, extensions, ...rest } = withoutExtra(own);
  return {
    editor: editor as Editor,
    sprites: (sprites as string[]).map((name) => SPRITES + name),
    unwatched: unwatched as string[],
    cameWith: cameWith as string[],
    rest: {
      monitors: Array.isArray(monitors) ? (monitors.filter(isRecord) as Monitor[]) : [],
      extensions: Array.isArray(extensions) ? (extensions as string[]) : [],
      meta: META,
      ...rest,
    },
    diagnostics,
  };
}

export function manifestOf(json: ProjectJson, folders: string[], editor: Editor, cameWith: string[]): Manifest {
  const { targets, ...rest } = json;
  const sprites = folders.filter((folder) => folder.startsWith(SPRITES));
  return { editor, sprites, unwatched: unwatched(json).map(({ data }) => data.id), cameWith, rest, diagnostics: [] };
}

export function manifestFile(manifest: Lazy<Manifest>): Lazy<Uint8Array> {
  return jsonFile(() => {
    const { editor, sprites, unwatched, cameWith, rest } = manifest();
    const names = sprites.map((folder) => folder.slice(SPRITES.length));
    return {
      format: FORMAT,
      editor,
      sprites: names,
      ...(unwatched.length && { unwatched }),
      ...(cameWith.length && { cameWith }),
      ...withExtra(rest, PROJECT_KEYS),
    };
  });
}
