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
  x: number;
  y: number;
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
  acrossX = 0.5;
  acrossY = 0.5;
  downX = 0.5;
  downY = 0.5;
  middleX = 0.5;
  middleY = 0.5;

  set({ width, height, centerX, centerY }: Shape, { x, y, direction, scaleX, scaleY }: Pose): this {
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
    this.middleX = fround(cos * offsetX - sin * offsetY + x);
    this.middleY = fround(sin * offsetX + cos * offsetY + y);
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
