import { describe, expect, it } from 'vitest';
import { block, Scene, svg } from './scene.ts';

const DOT_IN_SPACE = svg(100, 100, '<rect x="40" y="40" width="20" height="20"/>');

describe('fencing', () => {
  it('keeps 15 steps of a costume on the stage, clear parts included', () => {
    const scene = new Scene();
    const sprite = scene.add(DOT_IN_SPACE);
    expect(scene.getFencedPositionOfDrawable(sprite, [999, -999])).toEqual([275, -215]);
    expect(scene.getFencedPositionOfDrawable(sprite, [10.25, 200])).toEqual([10.25, 200]);
  });

  it('keeps half of a small costume, on a stage of any size', () => {
    const scene = new Scene();
    scene.setStageSize(-320, 320, -100, 100);
    expect(scene.getFencedPositionOfDrawable(scene.add(block(10, 10)), [-999, 999])).toEqual([-320, 100]);
  });
});

describe('bounds', () => {
  it('fit what shows', () => {
    const scene = new Scene();
    // Measured on TurboWarp's renderer.
    expect(scene.getBounds(scene.add(DOT_IN_SPACE))).toMatchObject({
      left: -9.5,
      right: 10.5,
      bottom: -10.5,
      top: 9.5,
    });
  });

  it('fit the whole costume while the sprite is hidden', () => {
    const scene = new Scene();
    const sprite = scene.add(DOT_IN_SPACE);
    scene.updateDrawableVisible(sprite, false);
    expect(scene.getBounds(sprite).width).toBeCloseTo(100);
  });

  it('turn with the outline', () => {
    const scene = new Scene();
    const sprite = scene.add(block(101, 101));
    scene.updateDrawableDirectionScale(sprite, 45, [100, 100]);
    expect(scene.getBounds(sprite).width).toBeCloseTo(100 * Math.SQRT2, 3);
  });

  it('round the position, unless the pen is of high quality', () => {
    const scene = new Scene();
    expect(scene.getBounds(scene.add(block(21, 21), 0.4, 0)).right).toBeCloseTo(10);
    scene.setUseHighQualityRender(true);
    expect(scene.getBounds(scene.add(block(21, 21), 0.4, 0)).right).toBeCloseTo(10.4);
  });

  it('for a bubble take only the top of the sprite', () => {
    const scene = new Scene();
    const tower = scene.add(svg(100, 100, '<path d="M45 0h10v90h45v10H0V90h45z"/>'));
    const { left, right } = scene.getBoundsForBubble(tower);
    expect(right - left).toBeCloseTo(10, 0);
  });
});

describe('layers', () => {
  it('keep sprites in front of the pen and the backdrop', () => {
    const scene = new Scene();
    const [first, second, third] = [0, 1, 2].map(() => scene.createDrawable('sprite')) as [number, number, number];
    const [pen, backdrop] = [scene.createDrawable('pen'), scene.createDrawable('background')];
    const order = () => [backdrop, pen, first, second, third].map((id) => scene.getDrawableOrder(id));
    expect(order()).toEqual([0, 1, 2, 3, 4]);
    scene.setDrawableOrder(third, -Infinity, 'sprite');
    expect(order()).toEqual([0, 1, 3, 4, 2]);
    scene.setDrawableOrder(first, 7, 'sprite', true);
    expect(order()).toEqual([0, 1, 4, 3, 2]);
    scene.destroyDrawable(third, 'sprite');
    expect(order()).toEqual([0, 1, 3, 2, -1]);
  });
});

describe('a bubble', () => {
  const size = (text: string) => {
    const scene = new Scene();
    return scene.getSkinSize(scene.createTextSkin('say', text, false));
  };

  it('has the size that TurboWarp gives it', () => {
    expect(size('Hello!')).toEqual([74, 52]);
    expect(size('You Win! Try again, AVAVA')[0]).toBeCloseTo(191.556, 1);
  });

  it('wraps between words, between Chinese characters and inside a word that is too long', () => {
    const lines = (text: string) => (size(text)[1] - 36) / 16;
    // 170 steps hold 12 characters that are 14 wide, and 21 digits.
    expect(['好'.repeat(12), '好'.repeat(13), '7'.repeat(43), 'a\nb'].map(lines)).toEqual([1, 2, 3, 2]);
    expect(lines(Array(3).fill('7'.repeat(12)).join(' '))).toBe(3);
  });
});
