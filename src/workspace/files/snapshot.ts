import { isError, sourceError, type Diagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { remembered, type Lazy } from '../../base/lazy.ts';
import { suggest } from '../../base/nearest.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Use } from '../../pages/compile/emit/storage.ts';
import { stageOf, type Project, type Target } from '../../project/model.ts';
import { playedIn } from '../../project/scripts/editor.ts';
import { dataOf, type Data, type Script } from '../../project/scripts/index.ts';
import { hasSource } from '../../project/source-comments.ts';
import { constant, type Compiled } from './code.ts';
import { extensionsFrom } from './extensions.ts';
import { compileFiles, globalsIn } from './from-files.ts';
import { editorFor, printProject, updateProject } from './from-project.ts';
import { linesOf, writtenScripts, type Line } from './lines.ts';
import { indexOf, recordsIn, type PageIndex } from './page-index.ts';
import { isOfFormat1 } from './manifest.ts';
import { sameContent, type Files } from './paths.ts';
import { diagnosticsOf, unitErrors, type State, type Unit } from './state.ts';
import { fromFormat1 } from './upgrade.ts';

export type { Files, PageIndex };

/** A name alone is not enough, since a sprite may be named Stage. */
export type TargetName = Pick<Target, 'name' | 'isStage'>;

/** What is known without making the other form. */
interface Given {
  project?: Project;
  files?: Files;
  editor?: Lazy<Editor>;
}

const spritesByName = remembered((units: Unit[]) => new Map(units.slice(1).map((unit) => [unit.target.name, unit])));

/** One state of a project, as a model and as files. It never changes, and each form is made when first asked for. */
export class Snapshot {
  /** The function is dropped once it has run, and with it any earlier snapshot. */
  #state: State | (() => State);
  readonly #given: Given;
  #stored?: Files;

  private constructor(make: () => State, given: Given = {}) {
    this.#state = make;
    this.#given = given;
  }

  /** If the project is still what `origin` built, its source is not compiled again. */
  static ofProject(project: Project, pages?: PageIndex, origin?: Snapshot): Snapshot {
    const isCarrier = project.json.targets.some(hasSource);
    const built = origin && isCarrier ? origin.#both : undefined;
    return new Snapshot(
      () => printProject(project, pages?.editor, recordsIn(pages), extensionsFrom(pages?.extensions), built),
      { project, editor: isCarrier ? undefined : () => editorFor(project, pages?.editor) },
    );
  }

  /** Whatever `previous` compiled from the same `Lazy` objects is reused. */
  static ofFiles(files: Files, previous?: Snapshot): Snapshot {
    const earlier =
      previous && (typeof previous.#state !== 'function' || !previous.#given.files) ? previous.#both : undefined;
    return new Snapshot(() => compileFiles(files, earlier, false), { files });
  }

  /** A folder's files as they are stored. Those of an older format are upgraded, in memory only. */
  static ofFolder(stored: Files, previous?: Snapshot): Snapshot {
    if (!isOfFormat1(stored)) return Snapshot.ofFiles(stored, previous);
    const files = new Map(fromFormat1(stored));
    for (const [path, file] of previous ? previous.files : [])
      if (files.get(path) !== stored.get(path) && sameContent(file, files.get(path))) files.set(path, file);
    const snapshot = Snapshot.ofFiles(files, previous);
    snapshot.#stored = stored;
    return snapshot;
  }

  /** What a folder holds that gives this snapshot. They differ from `files` only until an older format is rewritten. */
  get stored(): Files {
    return this.#stored ?? this.files;
  }

  get #both(): State {
    if (typeof this.#state === 'function') this.#state = this.#state();
    return this.#state;
  }

  /** For the checker, which also looks at a project whose files have errors. */
  get state(): State {
    return this.#both;
  }

  /** Works even when pages have errors. */
  get files(): Files {
    return this.#given.files ?? this.#both.files;
  }

  /** Throws all the errors of the files, if they have any. */
  get project(): Project {
    if (this.#given.project) return this.#given.project;
    const { units, diagnostics, project } = this.#both;
    const errors = [...diagnostics.filter(isError), ...units.flatMap(unitErrors)];
    if (errors.length) throw sourceError(errors);
    return project;
  }

  /** The editor by whose rules it plays, unless another is asked for. */
  get playedIn(): Editor {
    return playedIn(this.project.json, this.#given.editor?.() ?? this.#both.manifest().editor);
  }

  /** The stage's variables and lists. Works even when pages have errors. */
  get globals(): Data[] {
    const compiled = typeof this.#state === 'function' || this.#state.units[0]!.code.failed ? undefined : this.#state;
    const project = this.#given.project ?? compiled?.project;
    return project ? dataOf(stageOf(project)) : globalsIn(this.files);
  }

  /** The errors and warnings of the files. */
  get diagnostics(): Diagnostic[] {
    const { units, diagnostics } = this.#both;
    return [...diagnostics, ...units.flatMap(diagnosticsOf)];
  }

  get pageIndex(): PageIndex {
    return indexOf(this.#both);
  }

  /** `null` deletes a file. Text stays as it was written, and scripts that say the same keep their JSON. */
  withFiles(changes: ReadonlyMap<string, Uint8Array | null>): Snapshot {
    const files = new Map<string, Lazy<Uint8Array>>(this.files);
    for (const [path, bytes] of changes) {
      const old = files.get(path);
      if (!bytes) files.delete(path);
      else if (!old || Buffer.compare(old(), bytes)) files.set(path, constant(bytes));
    }
    return new Snapshot(() => compileFiles(files, this.#both, true));
  }

  /** After an edit of the model. Only what now says something else is printed again. */
  withProject(project: Project, { givesBlocks = false } = {}): Snapshot {
    if (project === this.project) return this;
    // Source follows the edit and is built again, so the blocks may then be others.
    const given = project.json.targets.some(hasSource) ? {} : { project };
    return new Snapshot(() => updateProject(this.#both, project, givesBlocks), given);
  }

  /** As a file or an editor gives it back: with the source that travels, and all other pages printed. */
  reread(): Snapshot {
    return Snapshot.ofProject(this.project, this.pageIndex, this);
  }

  /** How its source was brought in line with what an editor did. */
  get notes(): Diagnostic[] {
    return this.#given.project?.json.targets.some(hasSource) === false ? [] : this.#both.notes;
  }

  /** `stage` or `sprites/Basket`. */
  folderOf(target: TargetName): string {
    return this.#unit(target).folder;
  }

  /** A target's pages, with what stands where on them. */
  pagesOf(target: TargetName): Compiled & { folder: string } {
    const { folder, code } = this.#unit(target);
    return { ...code.compiled(), folder };
  }

  /** A target's scripts as its pages number them, without those that the compiler has made. */
  scriptsOf(target: TargetName): readonly Script[] {
    return writtenScripts(this.#unit(target).code);
  }

  /** What a variable or list is to the source. With no `identifier`, the compiler has made it. */
  useOf(target: TargetName, { kind, id, name }: Pick<Data, 'kind' | 'id' | 'name'>): Use {
    const { code } = this.#unit(target);
    return code.isBeyondCore && !code.failed ? (code.compiled().uses.get(kind + id) ?? {}) : { identifier: name };
  }

  /** The line on which a block stands. */
  locate(target: TargetName, blockId: string): Line | undefined {
    return linesOf(this.#unit(target).code).get(blockId);
  }

  #unit({ name, isStage }: TargetName): Unit {
    const { units } = this.#both;
    const unit = isStage ? units[0] : spritesByName(units).get(name);
    if (unit) return unit;
    const names = units.map(({ target }) => target.name);
    throw new GandiError('E_NOT_FOUND', `There is no sprite ${JSON.stringify(name)}. ${suggest(name, names)}`);
  }
}
