import type { Recipe } from '../driver/recipe.ts';
import type { Project } from '../project/model.ts';
import { loadProject, type Loaded, type ReadScripts } from '../vm/load.ts';
import { topBlockIds, type Progress } from './progress.ts';
import { Session } from './session.ts';

/** A project as the worker keeps it. Reading scripts is most of loading, so only the first session does it. */
export class HeldProject {
  private read?: { scripts: ReadScripts; topBlockIds: string[][]; rest: string; stubs: string };

  constructor(
    readonly text: string,
    private readonly assets: Project['assets'],
  ) {}

  open(recipe: Recipe, progress: Progress): Promise<Session<Loaded>> {
    const { read, assets } = this;
    // The first session also judges the blocks, and its stubs bear on that.
    if (!read || read.stubs !== String(recipe.stubs)) return this.openFirst(recipe, progress);
    return Session.open(
      read.rest,
      (json, world, editor) => loadProject(json, assets, world, editor, read.scripts, recipe.stubs),
      recipe,
      progress,
      read.topBlockIds,
    );
  }

  private openFirst(recipe: Recipe, progress: Progress): Promise<Session<Loaded>> {
    return Session.open(
      this.text,
      async (json, world, editor) => {
        const rest = JSON.stringify({ ...json, targets: json.targets.map((target) => ({ ...target, blocks: {} })) });
        const tops = topBlockIds(json);
        const loaded = await loadProject(json, this.assets, world, editor, undefined, recipe.stubs);
        this.read = { scripts: loaded.scripts, topBlockIds: tops, rest, stubs: String(recipe.stubs) };
        return loaded;
      },
      recipe,
      progress,
    );
  }
}
