// An outline numbers scripts without showing them. So it does not count as reading a page, and has a guard of its own.
import { GandiError } from '../../base/errors.ts';
import { stageOf, type Target } from '../../project/model.ts';
import { dataFinder, scriptsOf } from '../../project/scripts/index.ts';
import { shortHash } from '../../project/scripts/match.ts';
import { likenessOf } from '../../project/scripts/replace.ts';
import { hasSource } from '../../project/source-comments.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Seen } from '../core/seen.ts';
import { unlessUnwritable } from '../core/memory.ts';
import type { Session } from '../core/session.ts';
import { pageFiles, scriptTexts } from './choose.ts';

interface Outline {
  files: string[];
  hashes: string[];
}

/** What each of a target's scripts says, in order. */
export function scriptHashes(snapshot: Snapshot, target: Target): string[] {
  // An edit of one script may change the blocks that another compiles to.
  if (hasSource(target)) return scriptTexts(snapshot, target).map((text) => shortHash(text, 12));
  const find = dataFinder(target, stageOf(snapshot.project));
  return scriptsOf(target).map((script) => likenessOf(script, find).hash);
}

/** Which script a client means by each number. */
export class Numbering {
  /** By the target's folder. */
  readonly #outlines: Map<string, Outline>;

  constructor(
    private readonly session: Session,
    private readonly workspace: Workspace,
  ) {
    this.#outlines = new Map(session.memory.recall<[string, Outline][]>(workspace.store.stateFolder, 'numbering'));
  }

  async learn(snapshot: Snapshot, targets: readonly Target[]): Promise<void> {
    for (const target of targets) {
      const outline = { files: pageFiles(snapshot, target), hashes: scriptHashes(snapshot, target) };
      this.#outlines.set(snapshot.folderOf(target), outline);
    }
    await this.session.memory
      .keep(this.workspace.store.stateFolder, 'numbering', [...this.#outlines])
      .catch(unlessUnwritable);
  }

  /** Whether the client has an outline of the target that is still true. */
  isCurrent(snapshot: Snapshot, target: Target): boolean {
    return this.#outlines.get(snapshot.folderOf(target))?.hashes.join() === scriptHashes(snapshot, target).join();
  }

  /** A client that has read every page needs no outline: `Seen` holds it to those. */
  expectSameScript(snapshot: Snapshot, target: Target, index: number): void {
    const outline = this.#outlines.get(snapshot.folderOf(target));
    if (!outline || outline.hashes[index] === scriptHashes(snapshot, target)[index]) return;
    const files = pageFiles(snapshot, target);
    if (outline.files.every((it) => files.includes(it)) && files.every(new Seen(this.session, this.workspace).knows))
      return;
    throw new GandiError(
      'E_CONFLICT',
      `Script ${index + 1} of ${target.name} is not the one that "inspect" last showed under that number. Nothing was written. Inspect it again.`,
    );
  }
}
