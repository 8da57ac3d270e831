import { lazy } from '../base/lazy.ts';
import { cachedRaster } from './cache.ts';
import type { Shape } from './placement.ts';
import type { Raster } from './raster.ts';
import { drawSvg, svgOf } from './rasterize.ts';
import { Skin } from './skin.ts';
import { lettering, textWidth, wrap } from './text.ts';

const FONT = { size: 14, color: '#575e75' };
const LINE = { minWidth: 50, maxWidth: 170, height: 16, baseline: 12.6 };
const PADDING = 10;
const CORNER = 16;
const BORDER = 2;
const TAIL_HEIGHT = 12;

/** Each starts where the bottom right corner ends. */
const SPEECH_TAIL = 'c0 4 4 8 4 10a2 2 0 0 1-2 2c-3 0-13-4-18-12z';
const THOUGHT_TAIL = 'h-12a4 4 0 0 1-8 0';
const THOUGHT_DOTS = 'm-7 7.25a2.25 2.25 0 0 1-4.5 0a2.25 2.25 0 0 1 4.5 0m7 2.25a1.5 1.5 0 0 1-3 0a1.5 1.5 0 0 1 3 0';

/** A speech or thought bubble. The VM places it by its top left corner. */
export class BubbleSkin extends Skin {
  private readonly layout = lazy(() => {
    const lines = wrap(this.text, LINE.maxWidth, FONT);
    const width = Math.max(LINE.minWidth, ...lines.map((line) => textWidth(line, FONT))) + 2 * PADDING;
    return { lines, width, height: lines.length * LINE.height + 2 * PADDING };
  });

  constructor(
    readonly type: string,
    readonly text: string,
    readonly pointsLeft: boolean,
  ) {
    super();
  }

  shape(): Shape {
    const { width, height } = this.layout();
    return { width: width + 2 * BORDER, height: height + 2 * BORDER + TAIL_HEIGHT, centerX: 0, centerY: 0 };
  }

  texture(): Raster {
    return cachedRaster(`bubble ${this.type} ${this.pointsLeft} ${this.text}`, () => drawSvg(this.svg()));
  }

  private svg(): string {
    const { lines, width, height } = this.layout();
    const corner = (x: number, y: number) => `A${CORNER} ${CORNER} 0 0 1 ${x} ${y}`;
    const right = width - CORNER;
    const tail = this.type === 'say' ? SPEECH_TAIL : `${THOUGHT_TAIL}zM${right} ${height}${THOUGHT_DOTS}`;
    const outline = `M${CORNER} ${height}${corner(0, height - CORNER)}V${CORNER}${corner(CORNER, 0)}H${right}${corner(width, CORNER)}V${height - CORNER}${corner(right, height)}${tail}`;
    const flip = this.pointsLeft ? `matrix(-1 0 0 1 ${width} 0)` : 'scale(1)';
    const words = lines.map((line, row) => lettering(line, PADDING, PADDING + row * LINE.height + LINE.baseline, FONT));
    const size = this.shape();
    return svgOf(
      Math.ceil(size.width),
      size.height,
      `<g transform="translate(${BORDER} ${BORDER})">
        <path d="${outline}" transform="${flip}" fill="#fff" stroke="#000" stroke-opacity=".15" stroke-width="${2 * BORDER}" paint-order="stroke"/>
        ${words.join('')}
      </g>`,
    );
  }
}
