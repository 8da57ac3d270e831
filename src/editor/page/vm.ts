// The parts of an editor's VM that the agent uses. Scratch, TurboWarp and Gandi share all that is not optional.
import type { Value } from '../../project/model.ts';
import type { HasExtensions } from '../../vm/describe-extension.ts';

export interface LiveBlock {
  id: string;
  opcode: string;
  next: string | null;
  parent: string | null;
  inputs: Record<string, { block: string | null; shadow: string | null }>;
  fields: Record<string, { name: string; value: unknown; id?: string; variableType?: string }>;
  topLevel: boolean;
  shadow: boolean;
  x?: number;
  y?: number;
  isMonitored?: boolean;
  targetId?: string | null;
}

export interface LiveBlocks {
  _blocks: Record<string, LiveBlock>;
  _scripts: string[];
  createBlock(block: LiveBlock): void;
  deleteBlock(id: string): void;
  changeBlock(change: { id: string; element: 'checkbox'; value: boolean }, runtime: Runtime): void;
  resetCache(): void;
}

export interface LiveAsset {
  assetId: string;
  dataFormat: string;
  data: Uint8Array;
}

/** A costume or a sound. */
export interface LiveMedia {
  name: string;
  md5: string;
  asset?: LiveAsset;
  /** What the project holds, where the editor could not load it and shows a stand-in. */
  broken?: { md5: string; asset?: LiveAsset };
  skinId?: number;
  soundId?: string;
}

export interface LiveVariable {
  id: string;
  name: string;
  type: string;
  value: Value | Value[];
  isCloud: boolean;
}

export interface LiveSprite {
  name: string;
  costumes: LiveMedia[];
  sounds: LiveMedia[];
  clones: LiveTarget[];
  soundBank?: { getSoundPlayer(id: string): unknown; addSoundPlayer(player: unknown): void } | null;
}

export interface LiveTarget {
  id: string;
  isStage: boolean;
  isOriginal: boolean;
  drawableID: number;
  sprite: LiveSprite;
  blocks: LiveBlocks;
  variables: Record<string, LiveVariable>;
  comments: Record<string, { blockId: string | null }>;
  currentCostume: number;
  /** TurboWarp and Gandi. */
  extensionStorage?: unknown;
  setCostume(index: number): void;
  updateAllDrawableProperties(): void;
  goToFront(): void;
}

export interface Thread {
  target: LiveTarget;
  topBlock: string;
  stack: string[];
  updateMonitor: boolean;
}

/** Immutable in Scratch and Gandi, where it has `set`. */
export interface MonitorRecord {
  set?(key: string, value: unknown): MonitorRecord;
}

export interface Runtime extends HasExtensions {
  targets: LiveTarget[];
  threads: Thread[];
  origin?: string | null;
  monitorBlocks: LiveBlocks;
  monitorBlockInfo: Record<string, { isSpriteSpecific?: boolean; getId(targetId: string, fields: object): string }>;
  renderer?: { destroyDrawable(id: number, layer: string): void; destroySkin(id: number): void };
  /** Gandi's own data. */
  gandi?: unknown;
  extensionStorage?: unknown;
  on(event: string, listener: () => void): void;
  addTarget(target: LiveTarget): void;
  disposeTarget(target: LiveTarget): void;
  getTargetForStage(): LiveTarget | undefined;
  _stopThread(thread: Thread): void;
  quietGlow(topBlockId: string): void;
  getMonitorState(): { get(id: string): MonitorRecord | undefined };
  requestUpdateMonitor(monitor: object): void;
  requestRemoveMonitor(id: string): void;
  addCloudVariable(): void;
  removeCloudVariable(): void;
  requestRedraw(): void;
  /** TurboWarp and Gandi: reads the settings in the stage's comment. */
  parseProjectOptions?(): void;
}

export interface Vm {
  runtime: Runtime;
  editingTarget: LiveTarget | null;
  /** TurboWarp lists its fonts here too. */
  assets?: (LiveAsset | undefined)[];
  extensionManager: {
    /** TurboWarp's: where the loaded third-party extensions came from, by id. */
    getExtensionURLs?(): Record<string, string>;
    isExtensionLoaded(id: string): boolean;
    loadExtensionURL(idOrUrl: string): Promise<unknown>;
  };
  on(event: string, listener: () => void): void;
  removeListener(event: string, listener: () => void): void;
  toJSON(targetId?: string, options?: { allowOptimization: boolean }): string;
  loadProject(archive: ArrayBuffer): Promise<void>;
  _addSprite3(sprite: object, zip: object): Promise<unknown>;
  deleteSprite(id: string): void;
  setEditingTarget(id: string): void;
  setCloudProvider(provider: null): void;
  emitWorkspaceUpdate(): void;
  emitTargetsUpdate(projectChanged: boolean): void;
}

/** The stage and the sprites, without clones, in the order of the project's JSON. */
export const originalsOf = ({ runtime }: Vm): LiveTarget[] => runtime.targets.filter((target) => target.isOriginal);
