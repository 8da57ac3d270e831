import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import type { Workspace } from '../../workspace/workspace.ts';
import { makeRoomFor } from '../../workspace/write-limit.ts';
import { changeProject, isFile, isFolder } from '../core/change.ts';
import type { Session } from '../core/session.ts';

const nameFor = (stem: string, number: number) => `tests/${stem}${number > 1 ? `-${number}` : ''}.yaml`;

/** Outside a project, where several may share one tests/. */
export function addLoose(session: Session, folder: string, stem: string, bytes: Buffer): string {
  for (let number = 1; ; number++) {
    const file = session.resolve(join(folder, nameFor(stem, number)));
    makeRoomFor(file);
    try {
      writeFileSync(file, bytes, { flag: 'wx' });
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if (bytes.equals(readFileSync(file))) return file;
    }
  }
}

/** Saves a scenario under the first free name, unless a file there says just the same. Gives its path. */
export async function addScenario(
  session: Session,
  workspace: Workspace,
  kind: string,
  text: string,
  way: 'explore' | 'record' = 'explore',
): Promise<string> {
  const { path } = workspace.store;
  const bytes = Buffer.from(text);
  if (isFile(workspace)) return session.show(addLoose(session, dirname(path), `${parse(path).name}-${kind}`, bytes));
  // "test" looks for a live editor's scenarios in the working folder.
  if (!isFolder(workspace)) return session.show(addLoose(session, '.', `editor-${kind}`, bytes));
  let file = '';
  await changeProject(session, { path, force: way === 'record' }, way, (before) => {
    // Some disks ignore letter case.
    const taken = new Map([...before.files].map(([name, content]) => [name.toLowerCase(), content]));
    for (let number = 1; ; number++) {
      const existing = taken.get((file = nameFor(`${way === 'record' ? 'recorded' : 'explored'}-${kind}`, number)));
      if (!existing) return before.withFiles(new Map([[file, bytes]]));
      if (bytes.equals(existing())) return before;
    }
  });
  return session.show(join(path, file));
}
