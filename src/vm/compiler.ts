// The last stage of TurboWarp's compiler, which writes a script as JavaScript. The names are the VM's own.

import type { LoadedTarget } from './turbowarp.ts';

export interface IrNode {
  opcode: string;
  inputs: Record<string, unknown>;
  yields: boolean;
  /** Ours: the stack block that it was read from. */
  blockId?: string;
}

export interface IrInput extends IrNode {
  isSometimesType(type: number): boolean;
  toType(type: number): IrInput;
}

export interface JsGenerator {
  source: string;
  target: LoadedTarget & { runtime: object };
  /** Whether this runs without screen refresh. */
  isWarp: boolean;
  /** A script that never `yields` runs to its end within one pass. */
  script: { yields: boolean; stack?: unknown };
  ir: { procedures: Record<string, { yields: boolean }> };
  /** The stacks that hold the block being written. `isMarked` is ours. */
  frames: { isLoop: boolean; isMarked?: boolean }[];
  descendStack(stack: unknown, frame: { isLoop: boolean }): void;
  descendStackedBlock(this: JsGenerator, block: IrNode): void;
  descendInput(this: JsGenerator, input: IrInput): string;
  referenceVariable(variable: unknown): string;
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
  /** The stage before, which reads blocks. */
  ScriptTreeGenerator: { prototype: { descendStackedBlock(block: { id: string }): IrNode } };
  JSGenerator: { prototype: JsGenerator };
  InputOpcode: Record<string, string>;
  InputType: Record<'NUMBER_INTERPRETABLE' | 'STRING', number>;
  StackOpcode: Record<string, string>;
  Thread: { prototype: { id?: string; getId(): string } };
}
