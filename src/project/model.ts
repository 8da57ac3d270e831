// The model is project.json as editors save it, so that keys we do not know survive every edit.
// It is never changed in place: an edit copies the path to what it changes, and caches key on object identity.
import type { Lazy } from '../base/lazy.ts';

export type Value = string | number | boolean;

/** Keys that other editors add. */
type Foreign = { [key: string]: unknown };

/** `[type, value]` for a literal; `[type, name, id]` for a message (11), variable (12) or list (13), plus x and y when loose. */
export type Primitive = [type: number, value: Value | null, id?: string | null, x?: number, y?: number];

/** `[1, shadow]`, `[2, block]` or `[3, block, hidden shadow]`, each part a block id or a primitive. */
export type InputJson = [kind: number, held: string | Primitive | null, hidden?: string | Primitive | null];

export type FieldJson = [value: Value | null, id?: string | null, type?: unknown];

export interface BlockJson extends Foreign {
  opcode: string;
  next?: string | null;
  parent?: string | null;
  inputs?: Record<string, InputJson>;
  fields?: Record<string, FieldJson>;
  shadow?: boolean;
  topLevel?: boolean;
  x?: number;
  y?: number;
  mutation?: Foreign;
  comment?: string;
}

export interface CommentJson extends Foreign {
  blockId?: string | null;
  x?: number | null;
  y?: number | null;
  width?: number;
  height?: number;
  minimized?: boolean;
  text: string;
}

export interface Asset extends Foreign {
  name: string;
  assetId: string;
  dataFormat: string;
  md5ext?: string;
}

export interface Costume extends Asset {
  bitmapResolution?: number;
  rotationCenterX?: number;
  rotationCenterY?: number;
}

export interface Sound extends Asset {
  rate?: number;
  sampleCount?: number;
}

/** A sprite or the stage. */
export interface Target extends Foreign {
  isStage: boolean;
  name: string;
  variables: Record<string, [name: string, value: Value, cloud?: boolean]>;
  lists: Record<string, [name: string, items: Value[], cloud?: boolean]>;
  broadcasts: Record<string, string>;
  /** Top-level blocks stand in the order in which their scripts start. */
  blocks: Record<string, BlockJson | Primitive>;
  comments: Record<string, CommentJson>;
  costumes: Costume[];
  sounds: Sound[];
  currentCostume?: number;
  layerOrder?: number;
  volume?: number;
  visible?: boolean;
  x?: number;
  y?: number;
  size?: number;
  direction?: number;
  draggable?: boolean;
  rotationStyle?: string;
}

export interface Monitor extends Foreign {
  id: string;
  opcode: string;
  mode?: string;
  params?: Record<string, string>;
  spriteName?: string | null;
  visible?: boolean;
  x?: number;
  y?: number;
}

export interface ProjectJson extends Foreign {
  targets: Target[];
  monitors: Monitor[];
  extensions: string[];
  meta?: Foreign;
}

export interface Project {
  readonly json: ProjectJson;
  /** Costumes, sounds and any other archive entry, by file name. A name need not be the hash of its bytes. */
  readonly assets: ReadonlyMap<string, Lazy<Uint8Array>>;
}

export const assetFileName = (asset: Asset): string => asset.md5ext ?? `${asset.assetId}.${asset.dataFormat}`;

/** Reading a project makes sure that it has a stage. */
export const stageOf = (project: Project): Target => project.json.targets.find((target) => target.isStage)!;

export const spritesOf = (project: Project): Target[] => project.json.targets.filter((target) => !target.isStage);

/** What Scratch's own menus call the stage. No sprite can have this name. */
export const STAGE_ALIAS = '_stage_';

/** A name that means this target alone. A sprite may be named Stage, and then the stage goes by its alias. */
export const uniqueName = ({ name, isStage }: Target, targets: readonly Target[]): string =>
  isStage && targets.some((it) => !it.isStage && it.name === name) ? STAGE_ALIAS : name;
