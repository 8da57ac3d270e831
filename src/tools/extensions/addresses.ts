// Where a project's editor would get the code of an extension.
import { extensionAddresses, SUPPLIED_BY_TURBOWARP } from '../../project/extensions.ts';
import { platformOf } from '../../project/scripts/editor.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

/** Gandi looks in its market for an extension that has no address. */
export function isOfGandi({ state }: Snapshot): boolean {
  const { json } = state.project;
  if (state.manifest().editor === 'gandi' || json.gandi !== undefined) return true;
  return platformOf(json) === 'Gandi' || json.targets.some(({ frames }) => frames);
}

export const addressOf = (snapshot: Snapshot, id: string): string | undefined =>
  extensionAddresses(snapshot.state.project).get(id) ??
  (isOfGandi(snapshot) ? undefined : SUPPLIED_BY_TURBOWARP.get(id));
