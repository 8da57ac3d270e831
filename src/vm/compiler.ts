// TurboWarp's compiler, which reads blocks into nodes and writes those as JavaScript. The names are the VM's own.

import type { LoadedTarget, VmBlock } from './turbowarp.ts';

export interface IrNode {
  opcode: string;
  inputs: Record<string, unknown>;
  yields: boolean;
  /** Ours: the stack block that it was read from. */
  blockId?: string;
  /** Keeps the optimiser from learning anything from it. */
  ignoreState?: boolean;
}

export interface IrInput extends IrNode {
  type: number;
  isSometimesType(type: number): boolean;
  toType(type: number): IrInput;
}

/** A script, or a custom block. That has one variant for when it runs without screen refresh, and one for when not. */
export interface IrScript {
  isWarp: boolean;
  isProcedure: boolean;
  procedureCode: string;
  arguments: string[];
  /** The variants that it calls. */
  dependedProcedures: string[];
  /** One that never `yields` runs to its end within one pass. */
  yields: boolean;
  stack?: unknown;
}

export interface BlockReader {
  target: LoadedTarget;
  script: IrScript;
  descendStackedBlock(block: VmBlock): IrNode;
  descendInput(block: VmBlock): IrInput;
  descendInputOfBlock(block: VmBlock, slot: string, keepsNames?: boolean): IrInput;
  createConstantInput(value: unknown): IrInput;
  _descendVariable(id: string | null | undefined, name: string, type: string): unknown;
}

export interface JsGenerator {
  source: string;
  target: LoadedTarget;
  /** Whether this runs without screen refresh. */
  isWarp: boolean;
  /** Whether every loop must then watch the time. */
  warpTimer: boolean;
  script: IrScript;
  ir: { procedures: Record<string, IrScript> };
  /** The stacks that hold the block being written. `isMarked` is ours. */
  frames: { isLoop: boolean; isLastBlock?: boolean; isMarked?: boolean }[];
  descendStack(stack: unknown, frame: { isLoop: boolean }): void;
  descendStackedBlock(this: JsGenerator, block: IrNode): void;
  descendInput(this: JsGenerator, input: IrInput): string;
  referenceVariable(variable: unknown): string;
  /** Gives a name for the value that `code` has as a thread starts. */
  evaluateOnce(code: string): string;
  /** Ends one turn of a loop. */
  yieldLoop(this: JsGenerator): void;
  yieldStuckOrNotWarp(this: JsGenerator): void;
  stopScript(): void;
  getScriptName(): string;
  getScriptFactoryName(): string;
  /** The whole script, as the text of a function that binds it to a thread. */
  createScriptFactory(): string;
  /** Writes the script, and evaluates what `createScriptFactory` gives. */
  compile(): object;
}

/** Shared by every VM in a thread. */
export interface Compiler {
  ScriptTreeGenerator: { prototype: BlockReader };
  IntermediateInput: {
    new (opcode: string, type: number, inputs: object, yields?: boolean): IrInput;
    getNumberInputType(value: number): number;
  };
  JSGenerator: { prototype: JsGenerator };
  InputOpcode: Record<string, string>;
  InputType: Record<
    'NUMBER_INTERPRETABLE' | 'NUMBER_OR_NAN' | 'BOOLEAN' | 'STRING' | 'STRING_NUM' | 'STRING_NAN',
    number
  >;
  StackOpcode: Record<string, string>;
  Thread: { prototype: { id?: string; getId(): string } };
}
