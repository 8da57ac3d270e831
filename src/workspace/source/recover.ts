// From a project to its source. Whatever the source no longer says of the project is brought into it: blocks always win.
import { sourceError, type Diagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { storedData } from '../../pages/print/declarations.ts';
import type { World } from '../../pages/scope.ts';
import { quote } from '../../pages/syntax.ts';
import { dataRefs, renameAllData } from '../../project/edits/data.ts';
import type { Project, Target } from '../../project/model.ts';
import { dataOf, scriptsOf, type Data } from '../../project/scripts/index.ts';
import { folderOfPath } from '../files/paths.ts';
import { build, matchData, matchGlobals, type Build, type Built, type Member, type Setting } from './build.ts';
import { canRename, keyOf, withDataOf, withDeclared, withoutUnused, withValue } from './data.ts';
import { isSameBuild, wantedScripts } from './differences.ts';
import { membersAmong, setAside, type Placed } from './members.ts';
import { buildWithNames, renamesIn } from './names.ts';
import { note } from './notes.ts';
import { OLD_SOURCE } from './paths.ts';
import { dataNamedBy } from './print.ts';
import { commentEdits, orderEdits } from './remarks.ts';
import { differencesOf, notesOn, withLiterals, withScripts } from './scripts.ts';
import { edited, type TextEdit, type Texts } from './text.ts';
import { savedValuesIn, type KeptValue } from './values.ts';

/** What a tool did to the model. A tool is refused where an editor's change would cost source. */
export interface ToolEdit {
  /** Each target as it was, in the order of `placed`. */
  olds: readonly (Target | undefined)[];
  /** The stage's pages, for when they do not travel yet. */
  stagePages: Texts;
  /** It gave scripts as blocks, so those have no source to lose. */
  givesBlocks?: boolean;
}

export interface Recovered {
  /** Pages, modules and replaced source. */
  texts: Texts;
  /** Absent if all targets print from their blocks. */
  build?: Build;
  /** For each of the build's targets. */
  values: KeptValue[][];
  notes: Diagnostic[];
}

type Surroundings = Pick<World, 'editor' | 'table'>;

/** The source of these folders cannot be used. With none, nobody's can. */
class Misfit extends Error {
  constructor(readonly folders: string[] = []) {
    super();
  }
}

/** What the source has no name for keeps the compiler's name. */
function withMadeNames(project: Project, members: Member[], texts: Texts, notes: Diagnostic[]): Member[] {
  const renames = members.flatMap(({ folder, target, record }) =>
    [...matchData(dataOf(target), record?.data)].flatMap(([now, was]) => {
      if (now.name === was.name || canRename(texts, was, now.name)) return [];
      notes.push(
        note(
          folder,
          undefined,
          `${quote(now.name)} gets its name from the source, so the next build calls it ${quote(was.name)} again.`,
        ),
      );
      return [[dataRefs(target).find(({ kind, id }) => kind === now.kind && id === now.id)!, was.name] as const];
    }),
  );
  if (!renames.length) return members;
  const { targets } = renameAllData(project, new Map(renames)).json;
  return members.map((it) => ({ ...it, target: targets[project.json.targets.indexOf(it.target)]! }));
}

/** The variables and lists to which a tool has given a value. */
function setBy(edit: ToolEdit | undefined, placed: readonly Placed[], { folder, target }: Member) {
  const old = edit?.olds[placed.findIndex((it) => it.folder === folder)];
  return dataOf(target).filter((data) => {
    const stored = old && storedData(old, data);
    return stored && stored[1] !== storedData(target, data)[1];
  });
}

class Recovery {
  readonly notes: Diagnostic[] = [];
  private readonly setting: Setting;

  constructor(
    project: Project,
    private readonly placed: readonly Placed[],
    members: Member[],
    private readonly texts: Texts,
    { editor, table }: Surroundings,
    private readonly edit?: ToolEdit,
  ) {
    const sprites = placed.slice(1).map(({ target }) => target);
    this.setting = { editor, table, sprites, members: withMadeNames(project, members, texts, this.notes) };
  }

  /** The source as it was carried, with the project's variables and names. */
  private firstBuild(renames: ReturnType<typeof renamesIn>): Build {
    const { setting, edit } = this;
    const { members } = setting;
    let { texts } = this;
    for (const member of members) {
      const matches = matchData(setBy(edit, this.placed, member), member.record?.data);
      for (const [now, was] of matches) {
        if (!was.saved) continue;
        texts = withValue(texts, member, was, now);
        was.saved.hasValue = true;
      }
    }
    const first = buildWithNames(setting, withDataOf(texts, members), renames);
    if (first.errors.length && edit) throw sourceError(first.errors);
    if (first.errors.length) throw new Misfit(first.errors.flatMap(({ file }) => folderOfPath(file ?? '') ?? []));
    ({ texts } = first);
    for (const built of first.targets) texts = withDeclared(texts, members, built.member, this.unaccountedIn(built));
    return this.rebuilt(first, texts);
  }

  /** Variables and lists that must be declared, since source that made them is lost. */
  private unaccountedIn({ member, compiled }: Built): Data[] {
    const made = new Set(dataOf({ ...member.target, ...compiled.data }).map(keyOf));
    const lacking = dataOf(member.target).filter((it) => !made.has(keyOf(it)));
    const { members } = this.setting;
    if (member !== members[0]) return member.isIntact ? [] : lacking;
    // Rows must not be split between printed blocks and a new build.
    const roles = new Map([
      ...members.flatMap((it) => [...matchGlobals(lacking, it)]),
      ...matchData(lacking, member.record?.data),
    ]);
    const users = this.placed.filter(({ folder }) => !members.some((it) => it.folder === folder && it.isIntact));
    const used = new Set(
      users.flatMap(({ target }) => dataNamedBy(scriptsOf(target), target, member.target)).map(keyOf),
    );
    return lacking.filter((it) =>
      roles.has(it) ? roles.get(it)!.role !== 'memory' && used.has(keyOf(it)) : !member.isIntact,
    );
  }

  private rebuilt(before: Build, texts: Texts): Build {
    const after = texts === before.texts ? before : build(this.setting, texts);
    return after.errors.length ? before : after;
  }

  private withEdits = (before: Build, edits: TextEdit[]) => this.rebuilt(before, edited(before.texts, edits));

  /** The sprites with no source whose blocks use something of the stage that no page declares. */
  private dependents({ targets: [stage] }: Build): Placed[] {
    const declared = new Set([...stage!.declared.data.values()].map(({ kind, id }) => kind + id));
    return this.placed.filter(({ folder, target }) => {
      if (this.setting.members.some((it) => it.folder === folder)) return false;
      const named = dataNamedBy(scriptsOf(target), target, this.placed[0]!.target);
      return named.some(({ global, kind, id }) => global && !declared.has(kind + id));
    });
  }

  private misfit(): never {
    const message =
      'These blocks cannot stand beside the source of the other scripts. Nothing was changed. Give them as page text.';
    throw this.edit ? new GandiError('E_USAGE', message) : new Misfit();
  }

  run(): Recovered | Placed[] {
    const { setting, edit, notes } = this;
    const renames = renamesIn(setting);
    const first = this.firstBuild(renames);
    const dependents = this.dependents(first);
    if (dependents.length) return dependents;

    const undo = new Map(renames.map(({ old, name }) => [name, old]));
    const isRecordedBuild = first.targets.every((it) => isSameBuild(it, undo));
    const wanted = first.targets.map((it) => wantedScripts(it, undo) ?? this.misfit());
    const retyped = withLiterals(setting, first, wanted);
    const printed = differencesOf(retyped, wanted);
    const lost = edit && !edit.givesBlocks && printed.find(({ olds, built }) => olds.length && built.member.record);
    if (lost) {
      const place = lost.statement
        ? `${lost.statement.page.file}:${lost.statement.item.firstLine}`
        : lost.built.member.folder;
      throw new GandiError(
        'E_USAGE',
        `The source at ${place} cannot follow this change by itself. Nothing was changed. Change that code first.`,
      );
    }
    let last = withScripts(setting, retyped, wanted, isRecordedBuild) ?? this.misfit();
    last = this.rebuilt(last, withoutUnused(last.texts, setting.members));
    last = this.withEdits(last, last.targets.flatMap(orderEdits));
    const { texts } = last;
    last = this.withEdits(
      last,
      last.targets.flatMap((it) => commentEdits(texts, it)),
    );

    const pairs = last.targets.map(({ member, compiled }) => ({
      ...member,
      compiled,
      forced: setBy(edit, this.placed, member),
    }));
    // What a merge brought for the compiler's own variables on the stage is of another build.
    const known = new Set(
      [...dataOf(edit?.olds[0] ?? setting.members[0]!.target), ...last.targets[0]!.declared.data.values()].map(keyOf),
    );
    const [onStage, ...others] = savedValuesIn(
      pairs,
      this.placed.map(({ target }) => target),
      isRecordedBuild,
      notes,
    );
    if (!edit) notes.unshift(...notesOn(differencesOf(first, wanted), printed, last));
    return {
      texts: last.texts,
      build: last,
      values: [onStage!.filter((it) => known.has(keyOf(it))), ...others],
      notes,
    };
  }
}

/** `placed` are the project's targets, the stage first. Nothing is compiled for a project that carries no pages. */
export function recover(
  project: Project,
  placed: readonly Placed[],
  surroundings: Surroundings,
  edit?: ToolEdit,
): Recovered {
  let { members, texts } = membersAmong(placed, !edit);
  if (edit && members.length && !members[0]!.record) texts = new Map([...edit.stagePages, ...texts]);
  const notes: Diagnostic[] = [];
  const giveUp = ({ folder }: Member, withModules: boolean) => {
    const before = texts.get(`${folder}/${OLD_SOURCE}`);
    texts = setAside(texts, folder, withModules);
    const message = `Its source no longer fits its blocks, so it is printed from them. What is left of the source is in ${OLD_SOURCE}.`;
    if (before !== texts.get(`${folder}/${OLD_SOURCE}`)) notes.push(note(folder, undefined, message));
  };
  while (members.length) {
    try {
      const result = new Recovery(project, placed, members, texts, surroundings, edit).run();
      if (!Array.isArray(result)) return { ...result, notes: [...notes, ...result.notes] };
      members = [...members, ...result.map((it) => ({ ...it, isIntact: false }))];
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      const hasSource = ({ folder }: Member) =>
        [...texts.keys()].some((it) => it.startsWith(`${folder}/`) && !it.endsWith(OLD_SOURCE));
      // Errors on the stage may be the cause of all others.
      const [misfit] = members.filter((it) => error.folders.includes(it.folder) && hasSource(it));
      for (const member of misfit ? [misfit] : members) giveUp(member, !misfit && member === members[0]);
      const rest = members.flatMap((it) =>
        it !== misfit ? it : it.target.isStage ? { ...it, record: undefined, isIntact: false } : [],
      );
      members = misfit ? rest : [];
    }
  }
  return { texts, values: [], notes };
}
