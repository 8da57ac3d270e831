import { existsSync, readdirSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import { withinLimit } from '../../project/limits.ts';
import { offerCompletion, refreshCompletion } from '../completion/index.ts';
import { folded, sameContent, sameFiles } from '../files/paths.ts';
import { EXTENSIONS, extensionsFile } from '../files/extensions.ts';
import { Snapshot, type Files } from '../files/snapshot.ts';
import { withLock } from '../lock.ts';
import { isModule } from '../source/paths.ts';
import { STATE_FOLDER } from '../state.ts';
import { changedMeanwhile, FileCache, revisionOf, stampOf, statOf } from './disk.ts';
import { finishPending, hasPending, writeTogether } from './pending.ts';
import type { PathGuard, Store, Stored } from './store.ts';

const GAME_ENTRIES = ['gandi.json', 'stage', 'sprites'];
const OWN_ENTRIES = [...GAME_ENTRIES, 'extensions.json', 'lib', 'tests'];
const CLUTTER = /^\.|~$|^(thumbs\.db|desktop\.ini)$/i;

const namesIn = (folder: string) => (statOf(folder)?.isDirectory() ? readdirSync(folder) : []);

/** Anyone's pictures may lie in a folder named `sprites` or `stage`, so it takes a page or a JSON file of ours. */
const MARK_OF_PROJECT = /^gandi\.json$|^(stage|sprites)\/(.+\.js|(.+\/)?(stage|sprite|variables)\.json)$/is;

/** Too little to find a project by, but enough where its path is given. */
const PLACED_MEDIUM = /^(stage|sprites\/[^/]+)\/(costumes|sounds)\//i;

/** A project whose last page was deleted still has the history that brings it back. */
const hasHistory = (folder: string) => existsSync(join(folder, STATE_FOLDER, 'turns'));

export function isProjectFolder(folder: string): boolean {
  const holdsMark = (name: string, isFolder: boolean): boolean =>
    isFolder
      ? readdirSync(join(folder, name), { withFileTypes: true }).some(
          (entry) => !CLUTTER.test(entry.name) && holdsMark(`${name}/${entry.name}`, entry.isDirectory()),
        )
      : MARK_OF_PROJECT.test(name);
  return namesIn(folder)
    .filter((name) => GAME_ENTRIES.includes(name.toLowerCase()))
    .some((name) => hasHistory(folder) || holdsMark(name, !!statOf(join(folder, name))?.isDirectory()));
}

/** The project that would take whatever is put at `path` for a part of its stage or of a sprite. */
export function projectAround(path: string): string | undefined {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const root = dirname(folder);
    const isMarked = () => ['gandi.json', 'stage/main.js'].some((name) => existsSync(join(root, name)));
    if (GAME_ENTRIES.includes(basename(folder).toLowerCase()) && isMarked()) return root;
  }
  return undefined;
}

/** The paths whose content differs between two sets of files. */
export const changedPaths = (before: Files, after: Files): string[] =>
  [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => !sameContent(before.get(path), after.get(path)))
    .sort();

type Listing = Map<string, Stats>;

const stampsOf = (listing: Listing) => [...listing].map(([name, stats]) => `${name} ${stampOf(stats)}`).join('\n');

/** A project as a folder of pages, pictures and sounds. */
export class FolderStore implements Store {
  readonly stateFolder: string;
  readonly #disk = new FileCache();
  /** How this folder spells the top-level entries, such as `Sprites`. */
  #spelling = new Map<string, string>();
  #latest?: Stored;

  constructor(
    readonly path: string,
    private readonly guard: PathGuard,
  ) {
    this.stateFolder = join(path, STATE_FOLDER);
  }

  async load(): Promise<Stored | undefined> {
    const files = this.#readUndisturbed() ?? (await withLock(this.stateFolder, async () => this.#readAlone()));
    const known = this.#latest?.snapshot;
    const names = [...files.keys()];
    if (!names.some((name) => GAME_ENTRIES.includes(name.split('/')[0]!))) return (this.#latest = undefined);
    if (!names.some((name) => MARK_OF_PROJECT.test(name) || PLACED_MEDIUM.test(name)) && !hasHistory(this.path)) {
      throw new GandiError(
        'E_BAD_PROJECT',
        `${this.path} is no project: it has no gandi.json, and no page under stage/ or sprites/. Give the path of a project or an .sb3. To make a game of the files here, add an empty stage/main.js.`,
      );
    }
    if (!known || !sameFiles(files, known.stored)) this.#keep(Snapshot.ofFolder(files, known));
    refreshCompletion(this.path, this.#latest!);
    return this.#latest;
  }

  async commit(before: Snapshot | undefined, after: Snapshot): Promise<void> {
    const changed = changedPaths(before?.stored ?? new Map(), after.stored);
    const earlier = new Set(changed.filter((name) => before?.stored.has(name)).map(folded));
    const expectUnchanged = () => {
      for (const name of changed) {
        const expected = before?.stored.get(name);
        const isCaseTwin = !expected && earlier.has(folded(name));
        if (!isCaseTwin && !sameContent(this.#disk.current(this.#pathOf(name)), expected)) throw changedMeanwhile(name);
      }
    };
    await writeTogether(
      this.path,
      changed.map((name) => [this.#spelt(name), after.stored.get(name)]),
      this.guard,
      expectUnchanged,
    );
    // A file that was printed again to the same bytes counts too, or the next load would compile it afresh.
    for (const name of new Set([...changed, ...after.stored.keys()])) {
      const file = after.stored.get(name);
      if (file !== before?.stored.get(name)) this.#disk.wrote(this.#pathOf(name), file);
    }
    this.#keep(after);
    if (!before) offerCompletion(this.path);
    refreshCompletion(this.path, this.#latest!);
  }

  keepExtensions: Store['keepExtensions'] = (extensions) =>
    writeTogether(this.path, [[this.#spelt(EXTENSIONS), extensionsFile(extensions)]], this.guard, () => {});

  asKept = (snapshot: Snapshot): Snapshot => snapshot;

  freeze = (snapshot: Snapshot): Files => snapshot.stored;

  thaw = async (frozen: Files): Promise<Snapshot> => Snapshot.ofFolder(frozen, this.#latest?.snapshot);

  #keep(snapshot: Snapshot): void {
    this.#latest = {
      snapshot,
      revision: revisionOf([...snapshot.stored].filter(([name]) => !name.startsWith('tests/'))),
    };
  }

  #spelt = (name: string) => name.replace(/^[^/]+/, (top) => this.#spelling.get(top) ?? top);

  #pathOf = (name: string) => join(this.path, this.#spelt(name));

  /** Reading takes no lock and writes nothing, unless a writer turns out to be at work. */
  #readUndisturbed(): Files | undefined {
    try {
      const listing = this.#list();
      const files = this.#read(listing);
      if (hasPending(this.path)) return undefined;
      const isKnown = this.#latest && sameFiles(files, this.#latest.snapshot.stored);
      return isKnown || stampsOf(listing) === stampsOf(this.#list()) ? files : undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }

  #readAlone(): Files {
    finishPending(this.path, this.guard);
    return this.#read(this.#list());
  }

  #read(listing: Listing): Files {
    const files = new Map<string, Lazy<Uint8Array>>();
    for (const [name, stats] of listing) files.set(name, this.#disk.read(this.#pathOf(name), stats));
    return files;
  }

  #list(): Listing {
    const listing: Listing = new Map();
    let bytes = 0;
    const visit = (name: string, path: string, isLink: boolean) => {
      if (isLink) this.guard(path);
      const stats = statOf(path);
      if (stats?.isFile()) {
        if (name.split('/')[0] === 'lib' && !isModule(name)) return;
        listing.set(name, stats);
        withinLimit('archiveEntries', listing.size, `The number of files in ${basename(this.path)}`);
        withinLimit('expandedBytes', (bytes += stats.size), basename(this.path));
      } else if (stats?.isDirectory()) {
        for (const entry of readdirSync(path, { withFileTypes: true })) {
          if (!CLUTTER.test(entry.name)) visit(`${name}/${entry.name}`, join(path, entry.name), entry.isSymbolicLink());
        }
      }
    };
    this.#spelling = new Map();
    for (const spelt of namesIn(this.path)) {
      const name = spelt.toLowerCase();
      if (!OWN_ENTRIES.includes(name)) continue;
      if (this.#spelling.has(name)) {
        throw new GandiError(
          'E_BAD_PROJECT',
          `${this.path} holds both ${this.#spelling.get(name)} and ${spelt}. Keep one of them.`,
        );
      }
      this.#spelling.set(name, spelt);
      visit(name, join(this.path, spelt), true);
    }
    return listing;
  }
}
