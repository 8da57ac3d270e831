import fc from 'fast-check';
import { expect, it } from 'vitest';
import { block, BLUE, disc, Scene, svg } from './scene.ts';

const COSTUMES = [
  disc(30.3, 'blue'),
  block(300, 7.5),
  svg(61, 47, '<path d="M1 1 60 9 9 46" fill="none" stroke="blue"/>'),
];
const PEN = { color4f: [0, 0, 1, 1], diameter: 5 } as const;
const EFFECTS = ['ghost', 'whirl', 'pixelate', 'color'] as const;

const steps = fc.array(
  fc.tuple(fc.nat(7), fc.nat(2), fc.integer({ min: -40, max: 40 }), fc.integer({ min: -40, max: 40 })),
  {
    minLength: 15,
    maxLength: 30,
  },
);
type Step = [kind: number, sprite: number, a: number, b: number];

function setUp() {
  const scene = new Scene(160, 120);
  const pen = scene.addPen();
  const sprites = COSTUMES.map((costume) => scene.add(costume));
  const take = ([kind, index, a, b]: Step) => {
    const id = sprites[index]!;
    if (kind < 2) scene.updateDrawablePosition(id, [a, b]);
    else if (kind === 2) scene.updateDrawableDirectionScale(id, 4 * a, [170 + 4 * b, 170 + 4 * b]);
    else if (kind === 3) scene.updateDrawableEffect(id, EFFECTS[a & 3]!, b);
    else if (kind === 4) scene.setDrawableOrder(id, a, 'sprite', true);
    else if (kind === 5) scene.penLine(pen, PEN, a, b, b, a);
    else if (kind === 6) scene.penStamp(pen, id);
    else scene.penClear(pen);
  };
  const ask = () =>
    sprites.map((id) => [scene.getBounds(id), scene.isTouchingDrawables(id, sprites), scene.isTouchingColor(id, BLUE)]);
  return { scene, sprites, take, ask };
}

it('taking pictures changes no answer and no later picture', () => {
  fc.assert(
    fc.property(steps, (script) => {
      const [watched, unwatched] = [setUp(), setUp()];
      script.forEach((step, count) => {
        watched.take(step);
        unwatched.take(step);
        watched.scene.picture();
        if (count % 7 === 6) expect(watched.ask()).toEqual(unwatched.ask());
      });
      expect(watched.scene.revision).toBe(unwatched.scene.revision);
      expect(Buffer.compare(watched.scene.picture().data, unwatched.scene.picture().data)).toBe(0);
    }),
    { seed: 1, numRuns: 25 },
  );
});

it('a remembered answer is the one that working it out again gives', () => {
  fc.assert(
    fc.property(steps, (script) => {
      const { scene, sprites, take, ask } = setUp();
      for (const step of script) {
        take(step);
        const remembered = ask();
        for (const id of sprites) for (const value of [1, 0]) scene.updateDrawableEffect(id, 'brightness', value);
        expect(ask()).toEqual(remembered);
      }
    }),
    { seed: 2, numRuns: 15 },
  );
});

it('the revision moves with every change, and not when a step changes nothing', () => {
  const { scene, take, ask } = setUp();
  const moves = (act: () => unknown) => scene.revision !== (act(), scene.revision);
  const script: Step[] = [
    [0, 0, 5, 5],
    [2, 0, 5, 5],
    [3, 0, 0, 5],
    [4, 0, 9, 0],
  ];
  expect(script.map((step) => moves(() => take(step)))).toEqual([true, true, true, true]);
  expect(script.map((step) => moves(() => take(step)))).toEqual([false, false, false, false]);
  expect(([5, 6, 7, 7] as const).map((kind) => moves(() => take([kind, 0, 0, 0])))).toEqual([true, true, true, false]);
  ask();
  expect(moves(ask)).toBe(false);
});
