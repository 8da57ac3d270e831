// Where a project's editor would get the code of an extension.
import { extensionAddresses, SUPPLIED_BY_TURBOWARP } from '../../project/extensions.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

/** Gandi looks in its market for an extension that has no address. */
export function isOfGandi({ state }: Snapshot): boolean {
  const { gandi, meta, targets } = state.project.json;
  if (state.manifest().editor === 'gandi' || gandi !== undefined) return true;
  return Object(meta?.platform).name === 'Gandi' || targets.some(({ frames }) => frames);
}

export const addressOf = (snapshot: Snapshot, id: string): string | undefined =>
  extensionAddresses(snapshot.state.project).get(id) ??
  (isOfGandi(snapshot) ? undefined : SUPPLIED_BY_TURBOWARP.get(id));
