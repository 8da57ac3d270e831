import { describe, expect, it } from 'vitest';
import { BLACK, block, BLUE, disc, RED, Scene, svg, WHITE } from './scene.ts';

describe('touching a sprite', () => {
  it('goes by pixels, not by boxes', () => {
    const scene = new Scene();
    const [one, other] = [scene.add(disc(20)), scene.add(disc(20), 32, 32)];
    expect(scene.isTouchingDrawables(one, [other])).toBe(false);
    scene.updateDrawablePosition(other, [26, 26]);
    expect(scene.isTouchingDrawables(one, [other])).toBe(true);
  });

  it('finds one thin line in a large costume', () => {
    const scene = new Scene();
    const level = scene.add(svg(480, 360, '<rect x="300" width="1" height="360"/>'));
    const touches = (x: number) => scene.isTouchingDrawables(scene.add(block(10, 10), x, 0), [level]);
    expect([50, 60, 70].map(touches)).toEqual([false, true, false]);
  });

  it('follows turning, flipping and size', () => {
    const scene = new Scene();
    const arm = scene.add(scene.createSVGSkin(block(100, 4), [0, 2]));
    const targets = [scene.add(disc(5), 80, 0), scene.add(disc(5), 0, 80), scene.add(disc(5), -80, 0)];
    const reached = (direction: number, scale: [number, number]) => {
      scene.updateDrawableDirectionScale(arm, direction, scale);
      return targets.findIndex((target) => scene.isTouchingDrawables(arm, [target]));
    };
    expect([reached(90, [100, 100]), reached(0, [100, 100]), reached(90, [-100, 100]), reached(90, [50, 50])]).toEqual([
      0, 1, 2, -1,
    ]);
  });

  it('counts ghosts, but not hidden sprites or the sprite itself', () => {
    const scene = new Scene();
    const [one, other] = [scene.add(disc(20)), scene.add(disc(20))];
    scene.updateDrawableEffect(other, 'ghost', 100);
    expect(scene.isTouchingDrawables(one, [other])).toBe(true);
    scene.updateDrawableVisible(other, false);
    expect(scene.isTouchingDrawables(one, [one, other])).toBe(false);
    expect(scene.isTouchingDrawables(other, [one])).toBe(false);
  });

  it('happens off the stage only when fencing is off', () => {
    const scene = new Scene();
    const [one, other] = [scene.add(disc(20), 400, 0), scene.add(disc(20), 400, 0)];
    expect(scene.isTouchingDrawables(one, [other])).toBe(false);
    scene.offscreenTouching = true;
    expect(scene.isTouchingDrawables(one, [other])).toBe(true);
  });

  it('follows effects that move pixels', () => {
    const scene = new Scene();
    const [big, dot] = [scene.add(disc(50)), scene.add(block(4, 4))];
    expect(scene.isTouchingDrawables(dot, [big])).toBe(true);
    scene.updateDrawableEffect(big, 'mosaic', 10); // four discs, with a gap between them
    expect(scene.isTouchingDrawables(dot, [big])).toBe(false);
  });
});

describe('touching a colour', () => {
  it('sees the front colour, and the white of the empty stage', () => {
    const scene = new Scene();
    const dot = scene.add(disc(5, 'black'));
    expect([WHITE, BLACK].map((color) => scene.isTouchingColor(dot, color))).toEqual([true, false]);
    const red = scene.add(block(40, 40, 'red'));
    scene.add(block(40, 40, 'blue'));
    expect([RED, BLUE, WHITE].map((color) => scene.isTouchingColor(dot, color))).toEqual([false, true, false]);
    scene.setDrawableOrder(red, Infinity, 'sprite');
    expect(scene.isTouchingColor(dot, RED)).toBe(true);
  });

  it('compares five bits of red and green and four of blue', () => {
    const scene = new Scene();
    const dot = scene.add(disc(5));
    scene.add(block(40, 40, 'black'));
    const near = [
      [7, 7, 15],
      [8, 0, 0],
      [0, 8, 0],
      [0, 0, 16],
    ];
    expect(near.map((color) => scene.isTouchingColor(dot, color))).toEqual([true, false, false, false]);
  });

  it('sees a ghost mixed with what is behind it', () => {
    const scene = new Scene();
    const dot = scene.add(disc(5));
    scene.updateDrawableEffect(scene.add(block(40, 40, 'blue')), 'ghost', 60);
    expect([BLUE, [153, 153, 255]].map((color) => scene.isTouchingColor(dot, color))).toEqual([false, true]);
  });

  it.each([
    ['small', 40],
    ['large', 340],
  ])('asks only about one colour of a %s sprite', (_, side) => {
    const scene = new Scene();
    scene.add(block(480, 360, 'lime'), 0, 0, 'background');
    const flag = scene.add(
      svg(side, side, '<rect width="100%" height="100%" fill="red"/><rect width="100%" height="50%" fill="blue"/>'),
    );
    scene.add(block(6, 6, 'black'), 0, side / 2 - 6);
    expect([BLUE, RED].map((own) => scene.isTouchingColor(flag, BLACK, own))).toEqual([true, false]);
  });

  it('sees the pen until it is erased, and never a bubble', () => {
    const scene = new Scene();
    const pen = scene.addPen();
    const dot = scene.add(disc(5));
    scene.add(scene.createTextSkin('say', 'Hello', false), -30, 20);
    scene.penPoint(pen, { color4f: [0, 0, 1, 1], diameter: 30 }, 0, 0);
    expect(scene.isTouchingColor(dot, BLUE)).toBe(true);
    scene.penClear(pen);
    expect(scene.isTouchingColor(dot, BLUE)).toBe(false);
  });
});

describe('the mouse', () => {
  it('picks the front sprite that shows under it', () => {
    const scene = new Scene();
    const [back, front] = [scene.add(block(100, 100)), scene.add(disc(50))];
    expect([scene.pick(240, 180), scene.pick(285, 135), scene.pick(10, 10)]).toEqual([front, back, -1]);
    scene.updateDrawableEffect(front, 'ghost', 100);
    expect(scene.pick(240, 180)).toBe(back);
  });

  it('touches a sprite that another covers', () => {
    const scene = new Scene();
    const ball = scene.add(disc(20), 100, 100);
    scene.add(block(480, 360));
    expect([scene.drawableTouching(ball, 340, 80), scene.drawableTouching(ball, 358, 62)]).toEqual([true, false]);
  });
});

describe('a pixel that a path barely grazes', () => {
  /** Whether a point touches the column of pixels into which a shape reaches by this share. */
  function touchesRim(share: number, style = '') {
    const scene = new Scene();
    scene.add(svg(20, 20, `<path d="M0 0H${10 + share}V20H0z" ${style}/>`));
    return scene.pick(241, 180) !== -1;
  }

  // Chromium's four samples lie an eighth of a pixel or more from its sides.
  it('is clear where no sample of a graphics card would fall on the path', () => {
    expect([touchesRim(0.1), touchesRim(0.3)]).toEqual([false, true]);
  });

  it('is told from the edge of a hitbox that is faint all over', () => {
    expect(touchesRim(1, 'opacity=".02"')).toBe(true);
  });
});

it('stamping a small sprite leaves its silhouette as coarse as it was', () => {
  const clickable = (stamps: boolean) => {
    const scene = new Scene();
    const [pen, sprite] = [scene.addPen(), scene.add(disc(40))];
    scene.updateDrawableDirectionScale(sprite, 90, [25, 25]);
    if (stamps) scene.penStamp(pen, sprite);
    return Array.from({ length: 24 * 24 }, (_, at) => scene.pick(228 + (at % 24), 168 + Math.floor(at / 24)));
  };
  expect(clickable(true)).toEqual(clickable(false));
});
