// What both runners do to take pictures of a run. A browser's page runs this too.
import type { Box } from '../stage/box.ts';
import type { MonitorView, Outline, PictureOptions } from '../stage/index.ts';
import { monitorViews } from './monitors.ts';
import type { TurboWarpRuntime } from './turbowarp.ts';

/** What is drawn over the stage. */
export interface Trimmings {
  monitors: MonitorView[];
  outlines: Outline[];
}

export interface Lens {
  /** Around a sprite's whole costume. Asking must not change the run, as asking for a tight box would. */
  boxOf(drawableId: number): Box;
  shoot(trimmings: Trimmings): void;
}

function outlinesOf({ targets }: TurboWarpRuntime, lens: Lens): Outline[] {
  const sprites = targets.filter(({ isOriginal }) => isOriginal).map(({ sprite }) => sprite);
  return targets
    .slice(1)
    .filter(({ visible }) => visible)
    .map((target) => {
      const { left, right, top, bottom } = lens.boxOf(target.drawableID);
      const { x, y, isOriginal, sprite } = target;
      const who = { name: target.getName(), clone: !isOriginal, sprite: sprites.indexOf(sprite) - 1 };
      return { ...who, x, y, left, right, top, bottom };
    });
}

export class Camera {
  private played = 0;
  private taken = 0;

  constructor(
    private readonly runtime: TurboWarpRuntime,
    private readonly options: PictureOptions,
    private readonly lens: Lens,
  ) {}

  beforeFrame(): void {
    if (this.options.moments?.[this.taken]?.after === this.played++) this.shoot();
  }

  /** Call when the run has been played. */
  atEnd(): void {
    if (this.taken < (this.options.moments?.length ?? 1)) this.shoot();
  }

  private shoot(): void {
    const { runtime, options, lens } = this;
    this.taken++;
    lens.shoot({
      monitors: options.monitors ? monitorViews(runtime) : [],
      outlines: options.overlay ? outlinesOf(runtime, lens) : [],
    });
  }
}
