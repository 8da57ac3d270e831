import { join } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { lazy, remembered } from '../base/lazy.ts';
import type { Project, ProjectJson } from '../project/model.ts';
import { emptyIndex } from '../workspace/files/page-index.ts';
import { Snapshot, type Files, type PageIndex } from '../workspace/files/snapshot.ts';
import type { LeaseBook } from '../workspace/lease.ts';
import { readState, writeState } from '../workspace/state.ts';
import { shortHash } from '../workspace/stores/disk.ts';
import type { Store, Stored } from '../workspace/stores/store.ts';
import { AssetCache } from './assets.ts';
import { editedMeanwhile } from './change.ts';
import { pathOf, thisCall, type Editors } from './editors.ts';
import type { EditorLink } from './link.ts';
import type { Outcome } from './page/operations.ts';
import type { Reading } from './page/project.ts';
import type { Basis } from './requests.ts';

/** The page's own answer that it is still loading should come before the call gives up. */
const GRACE_MS = 2000;

const jsonOf = <Value>(files: Files, name: string) => JSON.parse(new TextDecoder().decode(files.get(name)!())) as Value;

/** A turn asks for one state's bytes and their hash several times. */
const jsonFile = remembered((json: ProjectJson) => lazy(() => Buffer.from(JSON.stringify(json))));

/** Caches key on object identity, so whatever is as it was stays the same object. The order of blocks counts. */
function sharing(json: ProjectJson, earlier: ProjectJson | undefined): ProjectJson {
  const olds = new Map(earlier?.targets.map((target) => [`${target.isStage} ${target.name}`, target]));
  for (const target of json.targets) {
    const old = olds.get(`${target.isStage} ${target.name}`);
    for (const key in old) if (JSON.stringify(old[key]) === JSON.stringify(target[key])) target[key] = old[key];
  }
  return json;
}

/** The project that a live editor has open. */
export class EditorStore implements Store {
  /** Projects whose third-party code the person has agreed to run in this editor. */
  readonly approved: Project[] = [];
  /** How the latest commit stood when it returned, if it replaced the whole project. */
  replacement?: Outcome;
  readonly #assets: AssetCache;
  #latest?: Omit<Reading, 'project'> & { link: EditorLink; stored: Stored; pages: string };

  /** All editors share a state folder, so that a closed tab's restore points can be loaded into another. */
  constructor(
    private readonly given: string,
    readonly stateFolder: string,
    private readonly editors: Editors,
  ) {
    this.#assets = new AssetCache(join(stateFolder, 'assets'));
  }

  /** Names the very tab, once that has been found. */
  get path(): string {
    return this.#latest ? pathOf(this.#latest.link) : this.given;
  }

  get identity(): string | undefined {
    return this.#latest?.generation;
  }

  readonly leaseBook: LeaseBook = {
    takenByEditing: true,
    read: () => this.#latest?.lease,
    write: async (holder) => {
      const latest = this.#latest!;
      await latest.link.call('lease', { holder }, { signal: this.editors.signal });
      latest.lease = holder;
    },
  };

  /** For the rest of this call, a load fails unless it finds this generation. */
  expect(generation: string | undefined): void {
    thisCall().bound.set(this.given, generation);
  }

  link = (): Promise<EditorLink> => this.editors.find(this.given);

  async load(): Promise<Stored> {
    const boundTo = thisCall().bound.get(this.given);
    const stored = await this.#read(await this.link());
    if (boundTo === undefined || boundTo === this.identity) return stored;
    throw new GandiError(
      'E_BINDING',
      `${this.path} does not hold the project that you are bound to: another has been opened. Look at it, and call "bind" again.`,
    );
  }

  async commit(before: Snapshot | undefined, after: Snapshot, { whole = false } = {}): Promise<Snapshot | undefined> {
    const [{ applyChange, replaceProject }, { diffProjects }] = await Promise.all([
      import('./requests.ts'),
      import('./diff.ts'),
    ]);
    const basis = this.basis();
    const { link } = basis;
    // Another call of this client has read the editor since, and the difference would take back what it found.
    if (before && before.project !== basis.project) throw editedMeanwhile();
    const change = whole ? undefined : diffProjects(basis.project, after.project);
    const reading = change && (await applyChange(basis, after.project, change));
    this.replacement = change ? undefined : await replaceProject(basis, after.project, !whole);
    const { operationId, state, error, lostProject } = this.replacement ?? {};
    if (state === 'failed')
      throw new GandiError('E_EDITOR_FAILED', error!, { operationId, outcome: lostProject ? 'unknown' : 'unchanged' });
    await writeState(this.#pagesFile(link), after.pageIndex, { fsync: false });
    if (state === 'loading') return undefined;
    try {
      return (await (reading ? this.#take(link, reading, after) : this.#read(link))).snapshot;
    } catch (cause) {
      // The change has been made, even if its result cannot be read.
      if (cause instanceof GandiError) return undefined;
      throw cause;
    }
  }

  /** Loads a project for real and puts the latest one back. Gives the editor's objection, if it has one. */
  async trial(project: Project): Promise<string | undefined> {
    return (await import('./requests.ts')).tryProject(this.basis(), project);
  }

  asKept = (snapshot: Snapshot): Snapshot => snapshot.reread();

  freeze = ({ project, pageIndex }: Snapshot): Files =>
    new Map([
      ['project', jsonFile(project.json)],
      ['pages', () => Buffer.from(JSON.stringify(pageIndex))],
      ...[...project.assets].map(([name, file]) => [`assets/${name}`, file] as const),
    ]);

  async thaw(frozen: Files): Promise<Snapshot> {
    const files = [...frozen].filter(([name]) => name.startsWith('assets/'));
    const assets = new Map(files.map(([name, file]) => [name.slice('assets/'.length), file]));
    return Snapshot.ofProject({ json: jsonOf(frozen, 'project'), assets }, jsonOf(frozen, 'pages'));
  }

  holds = (project: Project): boolean => this.#latest?.stored.snapshot.project === project;

  /** The editor, as the latest load found it. */
  basis(): Basis {
    const { link, kind, generation, revision, base, stored } = this.#latest!;
    const { signal, timeoutMs } = this.editors;
    return {
      link,
      kind,
      generation,
      revision,
      base,
      project: stored.snapshot.project,
      approved: this.approved,
      signal,
      timeoutMs,
    };
  }

  #pagesFile = (link: EditorLink) => join(this.stateFolder, 'pages', `${shortHash(link.id)}.json`);

  async #read(link: EditorLink): Promise<Stored> {
    if (!link.rights.project)
      throw new GandiError(
        'E_READ_ONLY',
        `${link.origin} has not been allowed to share its project. Connect it again.`,
      );
    const { signal, timeoutMs } = this.editors;
    const asked = { known: this.#latest?.revision, waitMs: timeoutMs };
    return this.#take(link, await link.call('read', asked, { signal, timeoutMs: timeoutMs + GRACE_MS }));
  }

  async #take(link: EditorLink, { project: sent, ...reading }: Reading, origin?: Snapshot): Promise<Stored> {
    const earlier = this.#latest;
    const index = readState<PageIndex>(this.#pagesFile(link)) ?? emptyIndex(reading.kind);
    const pages = JSON.stringify(index);
    const project = sent
      ? {
          json: sharing(JSON.parse(sent.text) as ProjectJson, earlier?.stored.snapshot.project.json),
          assets: await this.#assets.fetch(link, sent.sizes, { signal: this.editors.signal }),
        }
      : earlier!.stored.snapshot.project;
    const isSame = !sent && earlier!.pages === pages;
    const stored = isSame
      ? earlier!.stored
      : { snapshot: Snapshot.ofProject(project, index, origin), revision: reading.revision };
    this.#latest = { ...reading, link, stored, pages };
    return stored;
  }
}
