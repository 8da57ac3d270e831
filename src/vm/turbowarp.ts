// What this folder uses of TurboWarp's VM, beyond what the driver does. The names are the VM's own.
import type { Machine, VmRuntime, VmSound, VmSprite, VmTarget, VmThread } from '../driver/machine.ts';
import type { Compiler } from './compiler.ts';
import type { Helpers } from './rules/helpers.ts';

export interface VmBlock {
  id: string;
  opcode: string;
  next?: string | null;
  shadow?: boolean;
  inputs: Record<string, { block: string | null }>;
  fields: Record<string, { value: unknown }>;
  parent: string | null;
  mutation?: { proccode?: string; warp?: unknown; borrowed?: string };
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

export interface CompiledScript {
  startingFunction: object;
  procedures: Record<string, object>;
}

export interface LoadedTarget extends VmTarget {
  drawableID: number;
  renderer: { updateDrawableVisible(id: number, isVisible: boolean): void };
  sprite: VmSprite & { costumes: VmCostume[]; sounds: (VmSound & VmFile)[]; clones: unknown[] };
  blocks: VmTarget['blocks'] & {
    _blocks: Record<string, VmBlock>;
    _scripts: string[];
    getScripts(): string[];
    populateProcedureCache(): void;
    getCachedCompileResult(id: string): { success: boolean; value: unknown } | null;
    cacheCompileResult(id: string, script: CompiledScript): void;
    getProcedureParamNamesIdsAndDefaults(proccode: string): [names: string[], ids: string[]] | null;
  };
  lookupVariableById(id: string): unknown;
  lookupVariableByNameAndType(name: string, type: string): { id: string } | null;
  createVariable(id: string, name: string, type: string): void;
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
  /** Ours: set whenever a script gets something done. */
  busy?: boolean;
  /** Ours: its scripts are compiled with code that only this run wants. */
  hasMarkers?: boolean;
  /** Ours, where the cost of a frame is estimated. */
  meter?: object;
  /** Ours, unless it plays as TurboWarp. */
  rules?: Helpers;
  ioDevices: VmRuntime['ioDevices'] & {
    clock: { projectTimer(): number };
    mouse: { _clientX: number; _clientY: number; postData(data: object): void };
    keyboard: Record<'_keyStringToScratchKey' | '_keyArgToScratchKey', (key: unknown) => string>;
  };
  _hats: Record<string, { edgeActivated?: boolean }>;
  _primitives: Record<string, (inputs: object, utility: object) => unknown>;
  startHats(opcode: string, fields?: object, target?: unknown): unknown;
  _registerExtensionPrimitives(extension: object): void;
  /** Tells extensions that a project is there. */
  handleProjectLoaded(): void;
  addMonitorScript(id: string, target: VmTarget | null): void;
  getOpcodeFunction(opcode: string): unknown;
  getIsHat(opcode: string): boolean;
  getTargetById(id: string): VmTarget | undefined;
  getTargetForStage(): LoadedTarget;
  getAllVarNamesOfType(type: string): string[];
  isWaitingThread(thread: VmThread): boolean;
  /** Takes up the settings in the stage's comment. */
  parseProjectOptions(): void;
  getMonitorState(): { values(): VmMonitor[] };
}

export interface TurboWarp extends Machine {
  runtime: TurboWarpRuntime;
  extensionManager: { isBuiltinExtension(id: string): boolean };
  exports: { RenderedTarget: { prototype: object }; these_broke_before_and_will_break_again(): Compiler };
  attachRenderer(renderer: object): void;
  /** Changes `json`, and keeps parts of it. */
  deserializeProject(json: object): Promise<void>;
  /** The last part of `deserializeProject`, which loads extensions and puts the targets on the stage. */
  installTargets(targets: LoadedTarget[], extensions: { extensionIDs: Set<string> }, whole: boolean): Promise<void>;
  toJSON(): string;
}
