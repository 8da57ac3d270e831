import type { Recipe } from '../driver/recipe.ts';
import { toPlayed } from '../project/dialects/index.ts';
import type { Project } from '../project/model.ts';
import { playedIn } from '../project/scripts/editor.ts';
import type { Host, Played, PlayOptions } from './host.ts';
import { cancelled, type Player } from './player.ts';

/** A host that keeps one player, and starts another when that has ended. Calls take turns. */
export abstract class PlayerHost<P extends Player> implements Host {
  private player?: P;
  private lastTurn: Promise<unknown> = Promise.resolve();
  private lastEnding: Promise<unknown> = Promise.resolve();
  private closings = 0;

  play(project: Project, recipe: Recipe, options: PlayOptions = {}): Promise<Played> {
    const { as = playedIn(project.json) } = recipe;
    return this.inTurn((player) => player.play(toPlayed(project, as), { ...recipe, as }, options), options.signal);
  }

  /** Cancels every call so far, and waits until nothing is left running. A later call starts afresh. */
  async close(): Promise<void> {
    this.closings++;
    await this.endPlayers();
  }

  protected abstract startPlayer(): P;

  protected livePlayer(): P {
    if (this.player && !this.player.ended) return this.player;
    this.lastEnding = this.endPlayers();
    return (this.player = this.startPlayer());
  }

  protected inTurn<T>(job: (player: P) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const { closings } = this;
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(cancelled());
      signal?.addEventListener('abort', giveUp);
      this.lastTurn = this.lastTurn
        .then(() => {
          signal?.removeEventListener('abort', giveUp);
          if (signal?.aborted || closings !== this.closings) throw cancelled();
          return job(this.livePlayer());
        })
        .then(resolve, reject);
    });
  }

  private async endPlayers(): Promise<void> {
    await Promise.all([this.lastEnding, this.player?.end(cancelled())]);
  }
}
