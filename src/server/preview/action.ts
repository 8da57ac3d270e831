import { z } from 'zod';
import type { Call } from '../../tools/core/tool.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Previewed extends Call {
  path: string;
  workspace: Workspace;
}

export interface Action<Input extends z.ZodType, Output> {
  input: Input;
  run(input: z.output<Input>, on: Previewed): Promise<Output>;
}

export const action = <Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, on: Previewed) => Promise<Output>,
): Action<z.ZodObject<Shape>, Output> => ({ input: z.strictObject(shape), run });

/** The person comes before an agent that holds the lease, and gives it up again at once. */
export async function asPerson<Result>(
  { workspace, session }: Previewed,
  edit: () => Promise<Result>,
): Promise<Result> {
  try {
    return await edit();
  } finally {
    if (workspace.lease.holder()?.client === session.client)
      await workspace.exclusively(async () => workspace.lease.release(session.author(workspace, 'release')));
  }
}

export const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

export const pngUrl = (bytes: Uint8Array): string => `data:image/png;base64,${base64(bytes)}`;
