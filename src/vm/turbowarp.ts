// What this folder uses of TurboWarp's VM, beyond what the driver does. The names are the VM's own.
import type { Machine, VmRuntime, VmSound, VmSprite, VmTarget } from '../driver/machine.ts';

export interface VmBlock {
  opcode: string;
  next?: string | null;
  shadow?: boolean;
  inputs: Record<string, { block: string | null }>;
  fields: object;
}

export interface VmFile {
  name: string;
  assetId: string;
  /** The file's name. */
  md5?: string;
  dataFormat: string;
}

export interface VmCostume extends VmFile {
  bitmapResolution?: number;
  rotationCenterX?: number;
  rotationCenterY?: number;
  skinId: number | null;
}

export interface LoadedTarget extends VmTarget {
  sprite: VmSprite & { costumes: VmCostume[]; sounds: (VmSound & VmFile)[] };
  blocks: {
    _blocks: Record<string, VmBlock>;
    getScripts(): string[];
  };
}

export interface VmMonitor {
  id: string;
  opcode: string;
  spriteName: string | null;
  targetId: string | null;
  params: Record<string, string> | null;
  value: unknown;
  mode: string;
  sliderMin: number;
  sliderMax: number;
  x: number | null;
  y: number | null;
  width: number;
  height: number;
  visible: boolean;
}

export interface TurboWarpRuntime extends VmRuntime {
  targets: LoadedTarget[];
  getOpcodeFunction(opcode: string): unknown;
  getIsHat(opcode: string): boolean;
  getTargetById(id: string): VmTarget | undefined;
  getTargetForStage(): VmTarget;
  getMonitorState(): { values(): VmMonitor[] };
}

/** The last stage of the compiler, which writes a script as JavaScript. */
interface JsGenerator {
  source: string;
  descendStackedBlock(this: JsGenerator, block: { opcode: string; inputs: Record<string, unknown> }): void;
  referenceVariable(variable: unknown): string;
}

export interface TurboWarp extends Machine {
  runtime: TurboWarpRuntime;
  extensionManager: { isBuiltinExtension(id: string): boolean };
  exports: {
    these_broke_before_and_will_break_again(): {
      JSGenerator: { prototype: JsGenerator };
      StackOpcode: Record<'LIST_ADD' | 'LIST_INSERT', string>;
    };
  };
  attachRenderer(renderer: object): void;
  /** Changes `json`, and keeps parts of it. */
  deserializeProject(json: object): Promise<void>;
  /** The last part of `deserializeProject`, which loads extensions and puts the targets on the stage. */
  installTargets(targets: LoadedTarget[], extensions: { extensionIDs: Set<string> }, whole: boolean): Promise<void>;
  toJSON(): string;
}
