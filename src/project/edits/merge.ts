// Sprites from one project into another. Clashing names are first changed in the source, by the ordinary renames.
import { withGlobalBlocksCopied } from '../dialects/global-blocks.ts';
import { fromGandi, toGandi } from '../dialects/index.ts';
import { spritesOf, stageOf, type Monitor, type Project, type Target } from '../model.ts';
import { editorOf } from '../scripts/editor.ts';
import { dataFinder } from '../scripts/index.ts';
import { dataRefs, describeData, renameAllData, storedOf, type Stored } from './data.ts';
import { mediaOf, withoutAssets } from './media.ts';
import { mapMentions, mentionsIn } from './mentions.ts';
import { bringExtensions, bringFonts, bringMedia } from './merge-assets.ts';
import { ownerOf, watchersIn } from './monitors.ts';
import { freeName, idMaker, namesOf } from './names.ts';
import type { DataRef } from './references.ts';
import { backToFront, idTable, nextLayer, renameSprite, withNewIds } from './sprites.ts';
import { withJson, withTarget } from './update.ts';

/** What happens to a sprite whose name is taken: it comes under a new name, replaces that one, or replaces its code. */
export type MergeMode = 'add' | 'replace' | 'scripts';

export interface Merged {
  project: Project;
  /** The names that the sprites have now. */
  sprites: string[];
  /** Each clash and how it was settled, and whatever else the reader would not expect. */
  notes: string[];
}

const quoted = JSON.stringify;

function inDialectOf(project: Project, source: Project): Project {
  const own = editorOf(project.json);
  const editor = own === 'scratch' ? editorOf(source.json) : own;
  // With its own copy of each global custom block, a sprite needs no other and clashes with none.
  return editor === 'gandi' ? toGandi(withGlobalBlocksCopied(source)) : fromGandi(source);
}

/** Finds the first of these with the same kind and name. */
function byName(all: DataRef[]): (data: DataRef) => DataRef | undefined {
  const table = new Map(all.toReversed().map((data) => [`${data.kind} ${data.name}`, data]));
  return ({ kind, name }) => table.get(`${kind} ${name}`);
}

class Merge {
  readonly notes: string[] = [];
  readonly #newId: ReturnType<typeof idMaker>;
  /** Places in the source's list of targets, which last through renames. */
  readonly #chosen: number[];
  /** The id in the project of each global that the sprites use, by its kind and id in the source. */
  readonly #globals = new Map<string, string>();
  readonly #monitors: Monitor[] = [];

  constructor(
    private project: Project,
    private source: Project,
    chosen: Target[],
    private readonly mode: MergeMode,
  ) {
    this.#newId = idMaker(project);
    this.#chosen = [...new Set(chosen)].map((sprite) => source.json.targets.indexOf(sprite));
    this.source = inDialectOf(project, source);
  }

  get #sprites(): Target[] {
    return this.#chosen.map((at) => this.source.json.targets[at]!);
  }

  run(): Merged {
    if (this.mode === 'add') this.#renameSprites();
    this.#bringGlobals();
    this.#renamePrivateData();
    const messageIds = this.#bringMessages();
    const layers = backToFront(this.source).filter((sprite) => this.#sprites.includes(sprite));
    const bottom = nextLayer(this.project);
    for (const sprite of this.#sprites) this.#bringSprite(sprite, bottom + layers.indexOf(sprite), messageIds);
    const project = withJson(this.project, { monitors: [...this.project.json.monitors, ...this.#monitors] });
    const extended = bringExtensions(project, this.source, this.#sprites, this.notes);
    return { project: bringFonts(extended, this.source), sprites: namesOf(this.#sprites), notes: this.notes };
  }

  #renameSprites(): void {
    const taken = namesOf(spritesOf(this.project));
    for (const at of this.#chosen) {
      const sprite = this.source.json.targets[at]!;
      if (!taken.includes(sprite.name)) continue;
      const name = freeName(sprite.name, [...taken, ...namesOf(spritesOf(this.source))]);
      this.source = renameSprite(this.source, sprite, name);
      this.notes.push(`The name ${quoted(sprite.name)} is taken, so that sprite came as ${quoted(name)}.`);
    }
  }

  #usedGlobals(): DataRef[] {
    const stage = stageOf(this.source);
    const used = new Set<string>();
    const inStage = dataFinder(stage, stage);
    for (const sprite of this.#sprites) {
      const find = dataFinder(sprite, stage);
      for (const { kind, of, ...field } of mentionsIn(sprite)) {
        const isProperty = kind === 'property' && of === '_stage_';
        const data =
          kind === 'variable' || kind === 'list' ? find(kind, field) : isProperty && inStage('variable', field);
        if (data && data.global) used.add(data.kind + data.id);
      }
    }
    return dataRefs(stage).filter(({ kind, id }) => used.has(kind + id));
  }

  /** Renames in the source each of these, because of its rival in the project. */
  #renameData(clashes: [data: DataRef, rival: DataRef][]): void {
    if (!clashes.length) return;
    const everyData = (project: Project) => project.json.targets.flatMap(dataRefs);
    const taken = { variable: new Set<string>(), list: new Set<string>() };
    for (const { kind, name } of [...everyData(this.project), ...everyData(this.source)]) taken[kind].add(name);
    const renames = clashes.map(([data, rival]) => {
      const name = freeName(data.name, taken[data.kind]);
      taken[data.kind].add(name);
      this.notes.push(`Because of ${describeData(rival)}, ${describeData(data)} came as ${quoted(name)}.`);
      return [data, name] as const;
    });
    this.source = renameAllData(this.source, new Map(renames));
  }

  /** As when Scratch imports a sprite, a global that the project has already is shared. */
  #bringGlobals(): void {
    const stage = stageOf(this.project);
    const replaced = new Set(namesOf(this.#sprites));
    const globals = byName(dataRefs(stage));
    const privates = byName(spritesOf(this.project).flatMap((it) => (replaced.has(it.name) ? [] : dataRefs(it))));
    const clashes: [DataRef, DataRef][] = [];
    const fresh = new Set<string>();
    for (const data of this.#usedGlobals()) {
      const [key, shared, rival] = [data.kind + data.id, globals(data), privates(data)];
      this.#globals.set(key, shared?.id ?? this.#newId(data.kind + data.name, data.id));
      if (shared) this.notes.push(`Both projects have ${describeData(shared)}. It is now shared, and keeps its value.`);
      else fresh.add(key);
      if (rival && !shared) clashes.push([data, rival]);
    }
    this.#renameData(clashes);

    const tables = { variable: Object.entries<Stored>(stage.variables), list: Object.entries<Stored>(stage.lists) };
    const watchers = watchersIn(this.source);
    for (const data of dataRefs(stageOf(this.source)).filter(({ kind, id }) => fresh.has(kind + id))) {
      const id = this.#globals.get(data.kind + data.id)!;
      tables[data.kind].push([id, storedOf(data)]);
      for (const monitor of watchers(data)) this.#monitors.push({ ...monitor, id });
    }
    const [variables, lists] = [tables.variable, tables.list].map((entries) => Object.fromEntries(entries));
    if (fresh.size) this.project = withTarget(this.project, stage, { variables, lists } as Partial<Target>);
  }

  #renamePrivateData(): void {
    const globals = byName(dataRefs(stageOf(this.project)));
    const clashing = this.#sprites.flatMap(dataRefs).filter(globals);
    this.#renameData(clashing.map((data) => [data, globals(data)!]));
  }

  /** The id of each message by its name in lower case, since case does not tell messages apart. */
  #bringMessages(): Map<string, string> {
    const stage = stageOf(this.project);
    const entries = Object.entries(stage.broadcasts);
    const ids = new Map(entries.map(([id, name]) => [String(name).toLowerCase(), id]));
    const seen = new Set<string>();
    for (const { kind, value, id, computed } of this.#sprites.flatMap(mentionsIn)) {
      const key = value.toLowerCase();
      if (kind !== 'message' || computed || seen.has(key)) continue;
      seen.add(key);
      if (ids.has(key)) this.notes.push(`Both projects have the message ${quoted(value)}. It now reaches both.`);
      else entries.push([ids.set(key, this.#newId(`message ${key}`, id)).get(key)!, value]);
    }
    this.project = withTarget(this.project, stage, { broadcasts: Object.fromEntries(entries) });
    return ids;
  }

  #bringSprite(sprite: Target, layerOrder: number, messageIds: Map<string, string>): void {
    const { broadcasts } = stageOf(this.project);
    const idOf = idTable((id) => this.#newId(sprite.name + id, id));
    const owned = withNewIds(sprite, stageOf(this.source), idOf, ({ kind, id }) => this.#globals.get(kind + id));
    const linked = mapMentions(owned, ({ kind, value }) => {
      const id = kind === 'message' ? messageIds.get(value.toLowerCase()) : undefined;
      return id === undefined ? undefined : { value: broadcasts[id]!, id };
    });
    for (const monitor of this.source.json.monitors) {
      if (ownerOf(this.source, monitor) === sprite)
        this.#monitors.push({ ...monitor, id: idOf(monitor.id), spriteName: sprite.name });
    }

    const old = spritesOf(this.project).find(({ name }) => name === sprite.name);
    const { targets, monitors } = this.project.json;
    const others = monitors.filter((monitor) => !old || ownerOf(this.project, monitor) !== old);
    const assets = new Map(this.project.assets);
    const { blocks, comments, variables, lists, frames } = linked;
    const arrived =
      old && this.mode === 'scripts'
        ? { ...old, blocks, comments, variables, lists, ...(!!(frames ?? old.frames) && { frames: frames ?? {} }) }
        : { ...bringMedia(linked, this.source, assets), layerOrder: old?.layerOrder ?? layerOrder };
    const merged = withJson(
      { ...this.project, assets },
      { targets: old ? targets.with(targets.indexOf(old), arrived) : [...targets, arrived], monitors: others },
    );
    this.project = withoutAssets(merged, old ? mediaOf(old) : []);
    const part = this.mode === 'scripts' ? 'the scripts and private variables of ' : '';
    if (old) this.notes.push(`Replaced ${part}${quoted(old.name)}.`);
  }
}

export const mergeSprites = (project: Project, source: Project, sprites: Target[], mode: MergeMode): Merged =>
  new Merge(project, source, sprites, mode).run();
