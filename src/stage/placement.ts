import type { Box } from './box.ts';

const { fround, abs } = Math;

/** A costume's size, and the point that it turns about, measured from its top left corner. */
export interface Shape {
  width: number;
  height: number;
  centerX: number;
  centerY: number;
}

export interface Pose {
  direction: number;
  /** In percent; negative when flipped. */
  scaleX: number;
  scaleY: number;
}

/**
 * Where a costume lies on the stage: its middle, and the vectors that span it from right to left and from top to bottom.
 * The real renderer keeps these in 32-bit floats, and its roundings show in sprites' positions, so each `fround` counts.
 */
export class Placement {
  private acrossX = NaN;
  private acrossY = NaN;
  private downX = NaN;
  private downY = NaN;
  private middleX = NaN;
  private middleY = NaN;
  private shiftX = NaN;
  private shiftY = NaN;

  /** Follow it with `moveTo`. */
  pose({ width, height, centerX, centerY }: Shape, { direction, scaleX, scaleY }: Pose): void {
    const angle = ((270 - direction) * Math.PI) / 180;
    const cos = fround(Math.cos(angle));
    const sin = fround(Math.sin(angle));
    const offsetX = fround(((fround(centerX) - width / 2) * scaleX) / 100);
    const offsetY = -fround(((fround(centerY) - height / 2) * scaleY) / 100);
    const scaledWidth = fround((width * scaleX) / 100);
    const scaledHeight = fround((height * scaleY) / 100);
    this.acrossX = fround(scaledWidth * cos);
    this.acrossY = fround(scaledWidth * sin);
    this.downX = fround(scaledHeight * -sin);
    this.downY = fround(scaledHeight * cos);
    this.shiftX = cos * offsetX - sin * offsetY;
    this.shiftY = sin * offsetX + cos * offsetY;
  }

  moveTo(x: number, y: number): this {
    this.middleX = fround(this.shiftX + x);
    this.middleY = fround(this.shiftY + y);
    return this;
  }

  /** Around the whole costume, clear parts included. */
  box(): Box {
    const reachX = abs(this.acrossX / 2) + abs(this.downX / 2);
    const reachY = abs(this.acrossY / 2) + abs(this.downY / 2);
    const { middleX, middleY } = this;
    return { left: middleX - reachX, right: middleX + reachX, bottom: middleY - reachY, top: middleY + reachY };
  }

  /** Around those points of a hull that lie above `floor`. */
  boxAround(hull: Float32Array, floor = -Infinity): Box {
    const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
    for (let at = 0; at < hull.length; at += 2) {
      const x = fround(hull[at]! * this.acrossX + hull[at + 1]! * this.downX + this.middleX);
      const y = fround(hull[at]! * this.acrossY + hull[at + 1]! * this.downY + this.middleY);
      if (y <= floor) continue;
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x);
      box.bottom = Math.min(box.bottom, y);
      box.top = Math.max(box.top, y);
    }
    return box;
  }

  inverse(): Inverse {
    const { acrossX, acrossY, downX, downY, middleX, middleY } = this;
    const scale = 1 / (acrossX * downY - downX * acrossY);
    return {
      ux: -fround(scale * downY),
      uy: fround(scale * downX),
      u0: -fround(scale * (downX * middleY - middleX * downY)),
      vx: -fround(scale * acrossY),
      vy: fround(scale * acrossX),
      v0: fround(scale * (middleX * acrossY - acrossX * middleY)),
    };
  }
}

/** From a stage point to shares of the costume's width and height: u = x·ux + y·uy + u0 + ½, and v likewise. */
export interface Inverse {
  ux: number;
  uy: number;
  u0: number;
  vx: number;
  vy: number;
  v0: number;
}
