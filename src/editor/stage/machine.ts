// The parts of an editor's VM and renderer that a run on its stage sets aside. The names are their own.
import type { Box } from '../../stage/box.ts';
import type { HasExtensions } from '../../vm/describe-extension.ts';
import type { LiveBlocks, LiveSprite, LiveTarget } from '../page/vm.ts';

export type Layer = 'background' | 'sprite' | 'pen';

export interface StageRenderer {
  canvas: HTMLCanvasElement;
  dirty?: boolean;
  /** All layers, from back to front. */
  _drawList: number[];
  _groupOrdering: string[];
  _layerGroups: Record<string, { drawListOffset: number }>;
  _allDrawables: {
    skin: { id: number; drawLine?: unknown; updateSilhouette(scale: number[]): void } | null;
    scale: number[];
    getAABB(): Box;
  }[];
  _allSkins: unknown[];
  _penSkinId?: number;
  _doExitDrawRegion(): void;
  createPenSkin(): number;
  destroySkin(id: number): void;
  destroyDrawable(id: number, layer: string): void;
  getNativeSize(): [number, number];
  pick(x: number, y: number, ...rest: unknown[]): unknown;
  draw(): void;
}

export interface StageTarget extends LiveTarget {
  visible: boolean;
  sprite: LiveSprite & { blocks: LiveBlocks; createClone(layer: Layer): StageTarget };
}

type Listener = (...args: unknown[]) => unknown;

export interface StageRuntime extends HasExtensions {
  targets: StageTarget[];
  _editingTarget?: StageTarget;
  renderer: StageRenderer;
  sequencer: {
    timer: { timeElapsed(): number };
    stepThread(thread: unknown): void;
  };
  monitorBlocks: LiveBlocks;
  /** Immutable in Scratch and Gandi, where it has no `shallowClone`. */
  _monitorState: { shallowClone?: unknown; values(): Iterable<{ id: string }>; set(id: string, record: object): void };
  _primitives: Record<string, ((inputs: Record<string, unknown>) => unknown) | undefined>;
  ioDevices: Record<string, object>;
  peripheralExtensions: Record<string, { isConnected(): boolean }>;
  turboMode: boolean;
  currentStepTime: number | null;
  /** These five are TurboWarp's and Gandi's. */
  frameLoop?: { framerate: number };
  compilerOptions?: object;
  runtimeOptions?: object;
  extensionStorage?: unknown;
  ext_scratch3_sensing?: object;
  _step(): void;
  _registerBlockPackages(): void;
  addTarget(target: StageTarget): void;
  updateCurrentMSecs(): void;
  stopAll(): void;
  eventNames(): string[];
  rawListeners(event: string): Listener[];
  listenerCount(event: string): number;
  on(event: string, listener: Listener): void;
}

/** A new object of the same class. The editor's classes can be reached in no other way. */
export const another = <Made extends object>(like: Made, ...args: unknown[]): Made =>
  Reflect.construct(like.constructor, args) as Made;
