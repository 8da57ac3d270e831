import { GandiError } from '../../base/errors.ts';
import { addressTables } from '../../project/extensions.ts';
import type { Project } from '../../project/model.ts';
import { idInVm } from '../../vm/support.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Call } from '../core/tool.ts';
import { sourceOf, textToRun } from './code.ts';
import { neededIn } from './needs.ts';

/** For a page with no network: the project with its extensions' code inside it, and why any is left out. */
export async function withCodeInside(call: Call, snapshot: Snapshot): Promise<{ project: Project; causes: string[] }> {
  const { project } = snapshot;
  const [inside, causes]: [Record<string, string>, string[]] = [{}, []];
  const ids = neededIn(snapshot);
  const ends = await Promise.allSettled(ids.map((id) => sourceOf(call, snapshot, id)));
  for (const [at, end] of ends.entries()) {
    const id = ids[at]!;
    if (end.status === 'fulfilled') {
      const base64 = Buffer.from(textToRun(end.value, snapshot)).toString('base64');
      inside[id] = inside[idInVm(id)] = `data:text/javascript;charset=utf-8;base64,${base64}`;
    } else if (end.reason instanceof GandiError && end.reason.code !== 'E_CANCELLED')
      causes.push(`${JSON.stringify(id)}: ${end.reason.message}`);
    else throw end.reason;
  }
  if (ids.length === 0) return { project, causes };
  const extensionURLs = { ...addressTables(project.json).turbowarp, ...inside };
  return { project: { ...project, json: { ...project.json, extensionURLs } }, causes };
}
