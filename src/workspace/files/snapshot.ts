import type { Diagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import type { Project } from '../../project/model.ts';

/** By '/' path: gandi.json, stage/** and sprites/**. Other paths pass through untouched. */
export type Files = ReadonlyMap<string, Lazy<Uint8Array>>;

/** Which script and declaration is on which page. Plain JSON, for a store that has no pages of its own. */
export interface PageIndex {
  version: number;
  targets: unknown[];
}

const unwritten = () => new GandiError('E_INTERNAL', 'Projects cannot be shown as files yet.');

/** One state of a project, as a model and as files. It never changes, and each form is made when first asked for. */
export class Snapshot {
  static ofProject(_project: Project, _pages?: PageIndex): Snapshot {
    throw unwritten();
  }
  static ofFiles(_files: Files, _previous?: Snapshot): Snapshot {
    throw unwritten();
  }
  get files(): Files {
    throw unwritten();
  }
  get project(): Project {
    throw unwritten();
  }
  get diagnostics(): Diagnostic[] {
    throw unwritten();
  }
  get pageIndex(): PageIndex {
    throw unwritten();
  }
  withFiles(_changes: ReadonlyMap<string, Uint8Array | null>): Snapshot {
    throw unwritten();
  }
  withProject(_project: Project): Snapshot {
    throw unwritten();
  }
  folderOf(_targetName: string): string {
    throw unwritten();
  }
  locate(_targetName: string, _blockId: string): { file: string; line: number } | undefined {
    throw unwritten();
  }
}
