import { GandiError } from '../../base/errors.ts';
import { partOf } from '../../driver/conditions/reader.ts';
import type { Recipe } from '../../driver/recipe.ts';
import type { GameError, Note, RunResult } from '../../driver/result.ts';
import { hasOwnDisplay } from '../../engines/godot/locate.ts';
import { withPlayedCopy, type PlayedCopy, type Tools } from '../../engines/godot/play/copy.ts';
import type { GodotProject } from '../../engines/godot/project.ts';
import type { Host, Played, PlayOptions } from '../../runner/index.ts';
import type { Picture } from '../../stage/encode.ts';
import { lineCoverage } from './coverage.ts';
import type { CoverageReport } from '../coverage/index.ts';
import type { GodotGame, Tree } from './game.ts';
import { GodotPlayer } from './player.ts';
import { playRecipe, type Watcher } from './recipe.ts';
import { wantsOf } from './wants.ts';

export interface GodotPlayed extends Played {
  result: RunResult & { errors: GameError[] };
  tree: Tree;
  /** The last lines that the game printed. */
  printed: string[];
  warnings: GameError[];
  frameMs: number[];
  hasQuit: boolean;
}

type Options = Pick<PlayOptions, 'watch' | 'deadlineMs' | 'signal'> & { watcher?: (game: GodotGame) => Watcher };

/** Plays recipes on the copy of one Godot project. Calls must not overlap. */
export class GodotHost implements Host {
  readonly player: GodotPlayer;
  /** Those that have been in the tree, as the current scene or as a part of it. */
  readonly playedScenes = new Set<string>();
  private readonly seen: Uint8Array;

  constructor(readonly copy: PlayedCopy) {
    this.player = new GodotPlayer(copy);
    this.seen = new Uint8Array(copy.statements.length);
  }

  play(_: unknown, recipe: Recipe, options?: PlayOptions): Promise<Played> {
    return this.run(recipe, options);
  }

  async run(recipe: Recipe, options: Options = {}, player = this.player): Promise<GodotPlayed> {
    const { watch = [], deadlineMs, signal } = options;
    if (recipe.steps.some((step, at) => step.kind === 'stop' || (at > 0 && step.greenFlag)))
      throw new GandiError('E_INPUT', 'Godot has no stop sign, and no green flag to press again. Use a new scenario.');
    const wants = wantsOf([recipe, watch]);
    const deadline = deadlineMs && performance.now() + deadlineMs;
    const game = await player.open({ seed: recipe.seed, scene: recipe.scene, wants, signal, deadline });
    const { stepNotes, ...directed } = await playRecipe(game, recipe, options.watcher?.(game));
    const watched = watch.map((it) => partOf(it.source!, game.read().closure(it)(), it));
    const { printed, scenes, ...tree } = await game.tree();
    this.addReached(game.seen, scenes);
    const { errors, warnings, frameMs, hasQuit, frames } = game;
    const notes: Note[] = [...(stepNotes.at(-1) ?? []), ...game.missingNodes(tree)];
    if (hasQuit) notes.push({ kind: 'engine', message: `The game quit after ${frames} frames.` });
    // Checks that are cut short would pass with no frames to fail in.
    if (hasQuit && directed.checks && !('["quit"]' in wants))
      errors.push({ message: 'The game quit. If it should, expect quit().', frame: frames, times: 1 });
    const { frameRate, size } = this.copy.project;
    const ofScratch = { said: [], targets: [], clones: {}, bubbles: [], sounds: [], running: [] };
    return {
      result: {
        ...directed,
        totalFrames: frames,
        frameRate,
        stageSize: size,
        ...ofScratch,
        ...(watch[0] && { watched }),
        errors,
        notes,
      },
      ...{ stepNotes, tree, printed, warnings, frameMs, hasQuit },
    };
  }

  /** Plays the recipe again in a Godot that draws, and hands over a picture after each of these frames. */
  async film(
    recipe: Recipe,
    frames: number[],
    take: (picture: Picture) => void,
    options: Options = {},
  ): Promise<GodotPlayed> {
    const { godot, project } = this.copy;
    if (!godot.drawing)
      throw new GandiError(
        'E_UNSUPPORTED',
        'Godot needs a display to draw a picture. Install xvfb, or leave the picture out.',
      );
    // With no graphics card, Godot's other renderers take many times as long.
    const renderer = hasOwnDisplay(godot.drawing) ? ['--rendering-method', 'gl_compatibility'] : [];
    const player = new GodotPlayer(this.copy, [
      ...godot.drawing,
      ...renderer,
      '--windowed',
      '--resolution',
      project.size.join('x'),
    ]);
    const watcher = (game: GodotGame) => ({ frames, look: async () => take(await game.picture()) });
    return this.run(recipe, { ...options, watcher }, player).finally(() => player.close());
  }

  addReached(seen: Uint8Array, scenes: string[]): void {
    for (const scene of scenes) this.playedScenes.add(scene);
    seen.forEach((isSeen, at) => (this.seen[at]! |= isSeen));
  }

  /** Undefined for a script with no statement. */
  hasRun(script: string): boolean | undefined {
    const own = this.copy.statements.flatMap(({ file }, at) => (file === script ? this.seen[at]! : []));
    return own.length > 0 ? own.includes(1) : undefined;
  }

  /** Of all that has been played. */
  coverage(): CoverageReport {
    return lineCoverage(this.copy.statements, this.seen);
  }

  close(): Promise<void> {
    return this.player.close();
  }
}

export function withGodot<Result>(
  project: GodotProject,
  tools: Tools & { coverage?: boolean },
  work: (host: GodotHost) => Promise<Result>,
): Promise<Result> {
  return withPlayedCopy(project, tools, (copy) => {
    const host = new GodotHost(copy);
    return work(host).finally(() => host.close());
  });
}
