import type { Recipe } from '../../driver/recipe.ts';
import type { Project } from '../../project/model.ts';
import type { Played, PlayOptions } from '../host.ts';
import { PlayerHost } from '../player-host.ts';
import type { BrowserSettings } from './chromium.ts';
import { Tab } from './tab.ts';

/** Long enough for a model to think between two runs. */
const IDLE_MS = 120_000;

/** The `browser` runner: TurboWarp's own player in headless Chromium. It keeps the process alive until closed or idle. */
export class BrowserHost extends PlayerHost<Tab> {
  private calls = 0;
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly settings: BrowserSettings = {},
    private readonly idleMs = IDLE_MS,
  ) {
    super();
  }

  override play(project: Project, recipe: Recipe, options?: PlayOptions): Promise<Played> {
    return this.awake(() => super.play(project, recipe, options));
  }

  /** One piece of a search, on a project that is already in TurboWarp's dialect. */
  explore(project: Project, job: unknown, options: PlayOptions): Promise<unknown> {
    return this.awake(() => this.inTurn((tab) => tab.explore(project, job, options), options.signal));
  }

  /** Only a browser that has started can tell that it is. */
  async isSealed(): Promise<boolean> {
    if (this.settings.allowNetwork) return false;
    return this.awake(() => this.inTurn(async (tab) => !(await tab.launched).unsealed));
  }

  private async awake<T>(work: () => Promise<T>): Promise<T> {
    clearTimeout(this.idleTimer);
    this.calls++;
    try {
      return await work();
    } finally {
      if (--this.calls === 0) this.idleTimer = setTimeout(() => void this.close(), this.idleMs).unref();
    }
  }

  protected startPlayer(): Tab {
    return new Tab(this.settings);
  }
}
