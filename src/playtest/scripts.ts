// A project's scripts, with what the compiler made told apart from what was written.
import type { AnyNode } from 'acorn';
import { remembered, type Lazy } from '../base/lazy.ts';
import { Source } from '../pages/compile/source.ts';
import type { Target } from '../project/model.ts';
import { scriptsOf, type Script } from '../project/scripts/index.ts';
import { roleOf, writtenIn } from '../workspace/files/lines.ts';
import { textOf } from '../workspace/files/paths.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';
import { codeOfTarget } from './source.ts';

export type Role = ReturnType<typeof roleOf>;

export function scriptsIn(snapshot: Snapshot, target: Target): { script: Script; role: Role }[] {
  const code = codeOfTarget(snapshot, target);
  return scriptsOf(code.isBeyondCore ? code.target : target).map((script) => ({ script, role: roleOf(code, script) }));
}

/** Where a block of a script beyond the core was written, if it was. */
export function originOf(snapshot: Snapshot, target: Target, id = ''): { file: string; start: number } | undefined {
  const { lines, starts } = writtenIn(codeOfTarget(snapshot, target));
  return starts.has(id) ? { file: lines.get(id)!.file, start: starts.get(id)! } : undefined;
}

const parsed = remembered((file: Lazy<Uint8Array>) => new Source(textOf(file)));

export const sourceOf = ({ files }: Snapshot, file: string): Source => parsed(files.get(file)!);

export const isWithin = ({ start, end }: AnyNode, offset: number): boolean => start <= offset && offset < end;
