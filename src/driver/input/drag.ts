// The VM does not drag sprites. The page around it does, and this follows Scratch's full-screen player.
import type { VmRuntime, VmTarget } from '../machine.ts';

interface Point {
  x: number;
  y: number;
}

export interface Draggable extends VmTarget {
  draggable: boolean;
  drawableID: number;
  goToFront(): void;
  /** Meanwhile scripts cannot move it, and other sprites do not touch it. */
  startDrag(): void;
  stopDrag(): void;
  setXY(x: number, y: number, force: true): void;
}

/** A drag begins when the pressed mouse has moved more pixels than this, or has been held for this long. */
const THRESHOLD = 3;
const HOLD_SECONDS = 0.4;

export class Drag {
  private press?: Point & { frames: number };
  private dragged?: { target: Draggable; offset: Point };

  /** `spriteAt` chooses among the sprites that can be dragged. */
  constructor(
    private readonly runtime: VmRuntime,
    private readonly frameRate: number,
    private readonly spriteAt: (point: Point, draggables: Draggable[]) => Draggable | undefined,
  ) {}

  /** Gives whether this event has dropped a sprite, which is then no click. */
  follow({ x, y, isDown }: Point & { isDown?: boolean }, canGrab: boolean): boolean {
    const { press } = this;
    if (press && Math.hypot(x - press.x, y - press.y) > THRESHOLD) {
      press.frames = Infinity;
      this.begin(press);
    }
    const { dragged } = this;
    // A clone can be deleted while it is held.
    if (dragged && this.runtime.targets.includes(dragged.target))
      dragged.target.setXY(x + dragged.offset.x, y + dragged.offset.y, true);
    if (isDown && canGrab) this.press ??= { x, y, frames: 0 };
    if (isDown !== false) return false;
    dragged?.target.stopDrag();
    this.press = this.dragged = undefined;
    return dragged !== undefined;
  }

  beforeFrame(): void {
    const { press } = this;
    if (press && press.frames++ === Math.ceil(HOLD_SECONDS * this.frameRate)) this.begin(press);
  }

  private begin(at: Point): void {
    if (this.dragged) return;
    const draggables = (this.runtime.targets as Draggable[]).filter(({ draggable, isStage }) => draggable && !isStage);
    const target = draggables.length > 0 ? this.spriteAt(at, draggables) : undefined;
    if (!target) return;
    target.goToFront();
    target.startDrag();
    this.dragged = { target, offset: { x: target.x - at.x, y: target.y - at.y } };
  }
}
