// The library: the tools as typed functions, for Vitest and node:test.
import type { z } from 'zod';
import { GandiError } from './base/errors.ts';
import { FastHost } from './runner/index.ts';
import { callTool } from './tools/core/call.ts';
import { Session } from './tools/core/session.ts';
import { loadSettings } from './tools/core/settings.ts';
import type { Reply, Tool } from './tools/core/tool.ts';
import { assert } from './tools/playtest/assert.ts';
import { explore } from './tools/playtest/explore.ts';
import { test } from './tools/playtest/test.ts';
import { trace } from './tools/playtest/trace.ts';
import { verify } from './tools/project/verify.ts';
import { run } from './tools/runs/run.ts';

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

type Options<Input extends z.ZodObject> = {
  [Name in keyof z.input<Input> as Exclude<Name, 'path' | 'condition'>]: Name extends 'input'
    ? InputEvent[]
    : z.input<Input>[Name];
};

/** Its thread starts with the first run, and never keeps the process alive. */
const host = new FastHost();

/**
 * An .sb3 or a project folder, with the tools as methods. Each rejects where its command would exit with 1 or 2:
 * the error has a `code`, and after a failed check its `details` are the result.
 */
export function openProject(path: string) {
  // As a model's session does, it keeps its paused run in memory, so test files can run side by side.
  const settings = { ...loadSettings({ screenshotOnRun: false }), allowOutsideWorkspace: true };
  const session = new Session({ folder: process.cwd(), settings, host, caller: 'model' });
  const method =
    <Input extends z.ZodObject, Output extends Reply>(tool: Tool<Input, Output>) =>
    async (options?: Options<Input>) => {
      const { data, text, picture, failure } = await callTool(tool as Tool, { ...options, path }, { session });
      if (failure !== undefined) throw new GandiError('E_VERIFICATION_FAILED', `${failure}\n${text}`, { ...data });
      return { ...(data as Output['data']), text, picture: picture?.bytes };
    };
  const check = method(assert);
  return {
    run: method(run),
    assert: (condition: string, options?: Parameters<typeof check>[0]) =>
      check({ ...options, condition } as typeof options),
    test: method(test),
    trace: method(trace),
    explore: method(explore),
    check: method(verify),
    /** Needed only after the browser runner, which would keep the process alive. */
    close: () => session.close(),
  };
}

export type Project = ReturnType<typeof openProject>;
