// The parts of a Scratch-family VM that the driver uses. The names are the VM's own.
import type { Value } from '../project/model.ts';

export type VmVariable = { name: string } & (
  { type: ''; value: Value } | { type: 'list'; value: Value[] } | { type: 'broadcast_msg' }
);

export interface VmSound {
  name: string;
  soundId?: unknown;
  rate: number;
  sampleCount: number;
}

export interface VmSprite {
  sounds: VmSound[];
  soundBank: unknown;
  createClone(...args: unknown[]): unknown;
}

export interface VmTarget {
  id: string;
  sprite: VmSprite;
  runtime: { targets: VmTarget[]; getSpriteTargetByName(name: string): unknown };
  blocks: { getBlock(id: string): { opcode: string; fields: Record<string, { value: unknown }> } | undefined };
  isStage: boolean;
  isOriginal: boolean;
  x: number;
  y: number;
  direction: number;
  size: number;
  visible: boolean;
  currentCostume: number;
  variables: Record<string, VmVariable>;
  soundEffects?: { pitch: number };
  /** Gives null for the stage, and at the limit of clones. */
  makeClone(this: VmTarget): VmTarget | null;
  getName(): string;
  getCostumes(): { name: string }[];
  getCustomState(key: 'Scratch.looks'): { type: 'say' | 'think'; text: string } | undefined;
}

export const THREAD_STATUS = { running: 0, waitingOnPromise: 1, yielded: 2, waitingForFrame: 3, done: 4 } as const;

/** One running copy of a script. */
export interface VmThread {
  target: VmTarget;
  topBlock: string;
  status: number;
  isKilled: boolean;
  updateMonitor: boolean;
  /** Ours, where the VM has it: the block with which a compiled script stops all. */
  stoppingAt?: string;
  /** The block at which it waits. */
  peekStack(): string | null;
}

export interface VmSequencer {
  timer: { start(): void; timeElapsed(): number };
  activeThread?: VmThread | null;
  stepThread(thread: VmThread): void;
}

type Listener = (...args: never[]) => unknown;

export interface VmRuntime {
  targets: VmTarget[];
  threads: VmThread[];
  sequencer: VmSequencer;
  renderer: {
    getNativeSize(): ArrayLike<number>;
    pick(x: number, y: number, width: number, height: number, among?: number[]): number;
  };
  ioDevices: { clock: { resetProjectTimer(): void } };
  frameLoop?: { framerate: number };
  currentStepTime: number;
  redrawRequested: boolean;
  turboMode: boolean;
  ext_scratch3_sensing: { _questionList: [text: string, resolve: unknown, asker: VmTarget][] };
  /** Ours, where the VM has it: asked after each pass, whether the `left` passes of this frame would do nothing. */
  isIdle?(passes: number, left: number): boolean;
  _step(): void;
  stopAll(): void;
  updateCurrentMSecs(): void;
  on(event: string, listener: Listener): void;
  emit(event: string, ...args: unknown[]): void;
  listeners(event: string): Listener[];
  removeAllListeners(event: string): void;
}

export interface Machine {
  runtime: VmRuntime;
  greenFlag(): void;
  stopAll(): void;
  postIOData(device: 'userData' | 'keyboard' | 'mouse' | 'mouseWheel', data: object): void;
}
