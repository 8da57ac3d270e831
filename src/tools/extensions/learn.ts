// Names the blocks of a project's extensions and pins their code, before a tool first needs that.
import { GandiError } from '../../base/errors.ts';
import type { DescribedExtension } from '../../blocks/described.ts';
import type { Extension } from '../../runner/host.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Call } from '../core/tool.ts';
import { pinOf, sourceOf, toExtension, type Source } from './code.ts';
import { describeInBrowser, withDescribed } from './describe.ts';

export interface Learnt {
  pinned: { id: string; sha256: string }[];
  /** By id, why the rest have no names. */
  failures: Record<string, string>;
}

function causeOf(error: unknown): string {
  if (!(error instanceof GandiError) || error.code === 'E_CANCELLED') throw error;
  return error.message.replace(/ To play with those blocks.*/, '');
}

/** Code that does not load is left out, and the rest is tried again. */
async function describeAll(call: Call, snapshot: Snapshot, sources: Map<string, Source>, { failures }: Learnt) {
  const addresses = new Map([...sources].map(([id, source]) => [source.address, { id, source }]));
  let left: Extension[] = [...addresses.values()].map(({ id, source }) => toExtension(call, snapshot, source, [id]));
  while (left.length) {
    try {
      return await describeInBrowser(call, snapshot.state.project, left);
    } catch (error) {
      const cause = causeOf(error);
      const named = ((error as GandiError).details?.extensions ?? []) as string[];
      const failed = left.filter(({ ids: [id] }) => named.length === 0 || named.includes(id!));
      for (const { ids } of failed) failures[ids[0]!] = cause;
      left = failed.length ? left.filter((it) => !failed.includes(it)) : [];
    }
  }
  return [];
}

export async function learn(call: Call, workspace: Workspace, snapshot: Snapshot, ids: string[]): Promise<Learnt> {
  const learnt: Learnt = { pinned: [], failures: {} };
  const fail = (id: string) => (error: unknown) => void (learnt.failures[id] = causeOf(error));
  const found = await Promise.all(ids.map((id) => sourceOf(call, snapshot, id).catch(fail(id))));
  const sources = new Map(found.flatMap((source, at) => (source ? [[ids[at]!, source] as const] : [])));
  const described = (await describeAll(call, snapshot, sources, learnt)).filter(({ id }) => sources.has(id));
  if (described.length === 0) return learnt;
  await workspace.exclusively(async ({ state }) => {
    if (state.extensions.diagnostics.length) return;
    let all: readonly DescribedExtension[] = state.extensions.described;
    for (const extension of described) {
      const [{ id }, pin] = [extension, pinOf(sources.get(extension.id)!)];
      try {
        all = withDescribed(all, { ...extension, pin });
        learnt.pinned.push({ id, sha256: pin.sha256 });
      } catch (error) {
        fail(id)(error);
      }
    }
    if (learnt.pinned.length) await workspace.store.keepExtensions!(all);
  });
  return learnt;
}
