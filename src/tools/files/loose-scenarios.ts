// An .sb3 or an editor cannot hold scenarios, so its tests/ is the one that "test" looks in.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { lazy } from '../../base/lazy.ts';
import { kindOf, spelling } from '../../workspace/file-kinds.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { keepCopy } from '../../workspace/outputs.ts';
import { writeAtomically } from '../../workspace/state.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { makeRoomFor } from '../../workspace/write-limit.ts';
import { isFolder } from '../core/change.ts';
import type { Session } from '../core/session.ts';
import { scenarioFiles, testsPlace } from '../playtest/test-files.ts';

const TESTS = 'tests/';

export const isLoose = (workspace: Workspace, typed: string): boolean =>
  !isFolder(workspace) && kindOf(spelling(new Map(), typed)) === 'test';

export class LooseScenarios {
  readonly folder: string;
  /** Under the paths that they would have in a project folder. */
  readonly snapshot: Snapshot;

  constructor(
    private readonly session: Session,
    { store }: Workspace,
  ) {
    this.folder = testsPlace({ path: store.path }, session);
    const files = scenarioFiles(this.folder).map((path) => {
      const name = TESTS + relative(this.folder, path).replaceAll('\\', '/');
      return [name, lazy(() => readFileSync(session.resolve(path)))] as const;
    });
    this.snapshot = Snapshot.ofFiles(new Map(files));
  }

  /** `null` deletes a file. */
  async write(changes: ReadonlyMap<string, Uint8Array | null>): Promise<void> {
    const placed = [...changes].map(
      ([file, bytes]) => [this.session.resolve(join(this.folder, file.slice(TESTS.length))), bytes] as const,
    );
    for (const [path] of placed) makeRoomFor(path);
    for (const [path] of placed) if (existsSync(path)) keepCopy(path, this.session.folder);
    for (const [path, bytes] of placed) {
      if (bytes) await writeAtomically(path, bytes);
      else rmSync(path);
    }
  }
}
