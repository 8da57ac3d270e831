// The parts of a VM that conditions read and a setup writes. The names are the VM's own.
import type { Value } from '../../project/model.ts';
import type { VmRuntime, VmTarget } from '../machine.ts';
import type { Befores } from './befores.ts';
import type { Copy } from './copies.ts';
import type { Happenings } from './happenings.ts';
import type { Renderer } from './untouched.ts';

export interface Actor extends VmTarget {
  sprite: VmTarget['sprite'] & { clones: Actor[] };
  drawableID: number;
  volume: number;
  rotationStyle: string;
  effects: Record<string, number>;
  getLayerOrder(): number;
  isTouchingObject(what: '_edge_' | '_mouse_'): boolean;
  isTouchingColor(rgb: number[]): boolean;
  setXY(x: number, y: number): void;
  setDirection(direction: number): void;
  setSize(size: number): void;
  setVisible(visible: boolean): void;
  setCostume(index: number): void;
}

export interface SceneRuntime extends VmRuntime {
  targets: Actor[];
  compilerOptions?: { enabled: boolean };
  /** Ours, where compiled scripts follow an interpreter. They keep digits as text only in lists that are read as text. */
  rules?: { keepsDigits(items: unknown[]): boolean };
  renderer: VmRuntime['renderer'] & Renderer;
  ioDevices: VmRuntime['ioDevices'] & {
    clock: { projectTimer(): number };
    keyboard: { getKeyIsDown(key: string): boolean };
    mouse: { getScratchX(): number; getScratchY(): number; getIsDown(): boolean };
  };
  ext_scratch3_sensing: VmRuntime['ext_scratch3_sensing'] & { _answer: string };
  getMonitorState(): { values(): Iterable<{ id: string; visible: boolean }> };
  startHats(opcode: string, fields?: Record<string, string>, target?: unknown): unknown;
}

export interface Data {
  id: string;
  value: Value | Value[];
}

/** A run between two frames, as conditions see it. */
export interface Scene {
  runtime: SceneRuntime;
  happenings: Happenings;
  /** Takes the place of those two, for a game in another process. */
  remote?: {
    reading(): Copy;
    /** The settings of a setup have been sent ahead. This moves on to the reading after the next of them. */
    takeSetting(): void;
  };
  mouse(): { x: number; y: number; isDown: boolean };
  befores: Befores;
  /** What steps have kept for later ones. */
  remembered: Map<string, unknown>;
  frameRate: number;
  /** Frames played since the run began. */
  frame(): number;
}
