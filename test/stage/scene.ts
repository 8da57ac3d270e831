import { Stage } from '../../src/stage/index.ts';

export const RED = [255, 0, 0];
export const BLUE = [0, 0, 255];
export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];

export const svg = (width: number, height: number, body: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${body}</svg>`;

export const block = (width: number, height: number, fill = 'red') =>
  svg(width, height, `<rect width="${width}" height="${height}" fill="${fill}"/>`);

export const disc = (radius: number, fill = 'red') =>
  svg(2 * radius, 2 * radius, `<circle cx="${radius}" cy="${radius}" r="${radius}" fill="${fill}"/>`);

/** A stage set up as the VM sets it up, with short ways to fill it and to read its picture. */
export class Scene extends Stage {
  constructor(width?: number, height?: number) {
    super(width, height);
    this.setLayerGroupOrdering(['background', 'video', 'pen', 'sprite']);
  }

  add(costume: string | number, x = 0, y = 0, group = 'sprite'): number {
    const id = this.createDrawable(group);
    this.updateDrawableSkinId(id, typeof costume === 'string' ? this.createSVGSkin(costume) : costume);
    this.updateDrawablePosition(id, [x, y]);
    return id;
  }

  addPen(): number {
    const pen = this.createPenSkin();
    this.markDrawableAsNoninteractive(this.add(pen, 0, 0, 'pen'));
    return pen;
  }

  /** The colour of the pixel whose top left corner is this stage point. */
  colorAt(x: number, y: number): number[] {
    const { width, height, data } = this.picture();
    const at = 4 * ((height / 2 - y) * width + width / 2 + x);
    return [...data.subarray(at, at + 3)];
  }

  /** How many pixels of the picture are not white. */
  inked(): number {
    return new Int32Array(this.picture().data.buffer).filter((pixel) => pixel !== -1).length;
  }
}
