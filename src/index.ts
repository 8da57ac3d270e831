// The library: the tools as typed functions, for Vitest and node:test.
import type { z } from 'zod';
import { GandiError } from './base/errors.ts';
import { FastHost } from './runner/index.ts';
import { callTool } from './tools/core/call.ts';
import { Session } from './tools/core/session.ts';
import { loadSettings } from './tools/core/settings.ts';
import type { Tool } from './tools/core/tool.ts';
import { PROJECT_TOOLS } from './tools/index.ts';
import { STUDIO_TOOLS } from './tools/studio/index.ts';

/** A key, the mouse or an answer, at a set time or whenever a condition holds. */
export interface InputEvent {
  frame?: number;
  atSeconds?: number;
  while?: string;
  when?: string;
  once?: boolean;
  key?: string;
  x?: number | string;
  y?: number | string;
  isDown?: boolean;
  click?: boolean;
  answer?: string | number;
  answerWith?: string;
}

type Options<Input> = { [Name in keyof Input]: Name extends 'input' ? InputEvent[] : Input[Name] };

type Fields<Data> = Data extends readonly unknown[] ? { items: Data } : Data;

type Method<Of> =
  Of extends Tool<infer Input, infer Output>
    ? (options?: Options<z.input<Input>>) => Promise<Fields<Output['data']> & { text: string; picture?: Uint8Array }>
    : never;

type Methods<Of extends Tool> = { [One in Of as One['name']]: Method<One> };

/** Its thread starts with the first run, and never keeps the process alive. */
const host = new FastHost();

/**
 * An .sb3 or a project folder, with the tools as methods. Each rejects where its command would exit with 1 or 2:
 * the error has a `code`, and after a failed check its `details` are the result.
 */
export function openProject(path: string) {
  // As a model's session does, it keeps its paused run in memory, so test files can run side by side.
  const settings = { ...loadSettings({ screenshotOnRun: false }), allowOutsideWorkspace: true };
  const session = new Session({ folder: process.cwd(), settings, host, caller: 'model', open: path });
  const method = (tool: Tool) => async (options?: object) => {
    // For a tool that makes a copy, `path` is where the copy goes.
    const own = tool.command.positionals?.[0] === 'from' ? 'from' : 'path';
    const input = { ...(own in tool.input.shape && { [own]: path }), ...options };
    const { data, text, picture, failure } = await callTool(tool, input, { session });
    if (failure !== undefined) throw new GandiError('E_VERIFICATION_FAILED', `${failure}\n${text}`, { ...data });
    return { ...(Array.isArray(data) ? { items: data } : data), text, picture: picture?.bytes };
  };
  const methodsOf = <Of extends Tool>(tools: Of[]) =>
    Object.fromEntries(tools.map((tool) => [tool.name, method(tool)])) as Methods<Of>;
  const { assert, ...methods } = methodsOf(PROJECT_TOOLS);
  return {
    ...methods,
    assert: (condition: string, options?: Omit<NonNullable<Parameters<typeof assert>[0]>, 'condition'>) =>
      assert({ ...options, condition }),
    check: methods.verify,
    /** These work on the game in the current folder. */
    studio: methodsOf(STUDIO_TOOLS),
    /** Needed only after the browser runner, which would keep the process alive. */
    close: () => session.close(),
  };
}

export type Project = ReturnType<typeof openProject>;
