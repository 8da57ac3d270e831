import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { lineOf } from '../../engines/job.ts';
import type { PlayedCopy } from '../../engines/godot/play/copy.ts';
import { Link, type Limits } from '../../engines/godot/play/link.ts';
import type { GodotProject } from '../../engines/godot/project.ts';
import { GodotGame } from './game.ts';
import type { Wants } from './wants.ts';

export interface Start extends Limits {
  seed: number;
  scene?: string;
  wants: Wants;
  surveys?: boolean;
}

/** State that outlives a game, and that restart.gd can neither see nor put back. */
const LASTING =
  /\b(static\s+var|Thread|WorkerThreadPool|load_threaded_request|ResourceSaver|ProjectSettings\.set\w*|Engine\.(?:set_meta|register_singleton)|\w+MultiplayerPeer)\b/g;

function needsOwnProcess(project: GodotProject): boolean {
  const runsInGame = (path: string) => !/^extends Editor/m.test(project.scripts().get(path)!);
  return (
    [...project.files().keys()].some((it) => /\.(cs|gdextension)$/.test(it)) ||
    project.inScripts(LASTING, runsInGame).length > 0 ||
    // At a restart, a scene enters the tree before the autoloads do.
    (project.autoloads.size > 0 && project.inScripts(/\b(_enter_tree)\b/g, runsInGame).length > 0)
  );
}

/** Starts one game after another, in the same Godot process for as long as that makes no difference. */
export class GodotPlayer {
  private link?: Link;
  private last?: GodotGame;
  private readonly playsOnce: boolean;
  private canRestart: boolean;

  /** `launcher` is how Godot's command starts. */
  constructor(
    readonly copy: PlayedCopy,
    private readonly launcher = copy.godot.headless,
  ) {
    this.playsOnce = needsOwnProcess(copy.project);
    this.canRestart = !this.playsOnce;
  }

  async open(start: Start): Promise<GodotGame> {
    const { project } = this.copy;
    const scene = project.sceneNamed(start.scene);
    if (!(await this.isCleared(start))) {
      await this.close();
      this.link = await Link.open(this.copy, this.launcher, { seed: start.seed, playsOnce: this.playsOnce }, start);
      this.link.entries = this.link.entries.filter(({ kind }) => kind !== 'noise');
    }
    const link = this.link!;
    const signals = Object.keys(start.wants).flatMap((key) =>
      key.startsWith('["emitted"') ? [(JSON.parse(key) as string[]).slice(1)] : [],
    );
    const declared = signals.length ? project.inScripts(/\bsignal\s+([\p{ID_Continue}]+)/gu) : [];
    const undeclared = project.isAllText
      ? signals.map(([name]) => name!).filter((name) => !declared.includes(name))
      : [];
    const command = { kind: 'start', seed: start.seed, scene: `res://${scene}`, signals, undeclared };
    const started = await link.ask<{ isClean: boolean; hasScene: boolean; unknownSignals: string[] }>(command, start);
    if (!started.isClean) {
      this.canRestart = false;
      return this.open(start);
    }
    if (!started.hasScene) {
      const causes = link.entries.map(({ problem }) => lineOf(problem));
      await this.close();
      throw new GandiError(
        'E_BAD_PROJECT',
        [`Godot cannot load ${scene}. "check" shows every fault.`, ...new Set(causes)].join('\n'),
      );
    }
    const game = (this.last = new GodotGame(link, this.copy, start.wants, start));
    const [unknown] = started.unknownSignals;
    if (unknown)
      throw new GandiError(
        'E_CONDITION',
        `There is no signal ${JSON.stringify(unknown)}. ${suggest(unknown, declared)}`,
      );
    await game.advance(0);
    return game;
  }

  async close(): Promise<void> {
    await this.link?.close();
    this.link = undefined;
  }

  /** Godot tells of a script that does not parse only once, so a process that has had an error is not used again. */
  private async isCleared(limits: Limits): Promise<boolean> {
    const { link, last, copy } = this;
    if (!link?.isAlive || !last || last.errors.length > 0) return false;
    if (!this.canRestart) return false;
    const kept = [...copy.project.files().keys()]
      .filter((it) => /\.(gd|t?scn|t?res)$/.test(it))
      .map((it) => `res://${it}`);
    const { isClean } = await link
      .ask<{ isClean: boolean }>({ kind: 'clear', files: kept }, limits)
      .catch((error: GandiError) => {
        if (error.code === 'E_CANCELLED') throw error;
        return { isClean: false };
      });
    link.forgetSaves();
    Object.assign(link, { entries: [], printed: [], frame: 0 });
    return isClean;
  }
}
