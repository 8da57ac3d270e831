import { expect, test } from 'vitest';
import { inkIn } from '../support/ink.ts';
import { kitGame } from './project.ts';

const near = (value: number) => expect.closeTo(value, -0.5);

/** Green, with a red dot of 4 steps in the middle. */
const ground = (width: number, height: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="${width}" height="${height}" fill="#00ff00"/>` +
  `<rect x="${width / 2 - 2}" y="${height / 2 - 2}" width="4" height="4" fill="#ff0000"/></svg>`;

test.each([
  { width: 480, height: 360, x: 5, y: -3, dots: { left: -7, right: -3, bottom: 1, top: 5 } },
  { width: 480, height: 360, x: -1000, y: 400, dots: { left: 38, right: 42, bottom: -42, top: -38 } },
  { width: 100, height: 50, x: 1015, y: 0, dots: { left: -217, right: 187, bottom: -152, top: 152 } },
])('drawGround covers the stage with $width by $height at $x, $y', async ({ width, height, x, y, dots }) => {
  const page = `import { drawGround, follow } from "gandi/camera";
    onFlag(() => { hide(); follow(${x}, ${y}, 1); drawGround("ground", ${width}, ${height}); });`;
  const { agent } = await kitGame(page, { 'sprites/Main/costumes/ground.svg': ground(width, height) });
  const { picture } = await agent('run', { frames: 1 });
  expect(await inkIn(picture.bytes, '#ffffff')).toBeUndefined();
  expect(await inkIn(picture.bytes, '#ff0000')).toEqual(
    Object.fromEntries(Object.entries(dots).map(([side, at]) => [side, near(at)])),
  );
});

test('a popup is centred on its place in the world, and rises', async () => {
  const { agent } = await kitGame(`import { follow } from "gandi/camera";
    import { drawPopups, popUp } from "gandi/popups";
    onFlag(() => {
      follow(1000, 0, 1);
      popUp("H", 1100, 0);
      while (true) { eraseAll(); drawPopups({ size: 64, color: "#ff0000" }); }
    });`);
  await agent('costume', { target: 'Main', glyphs: true });
  const ink = async (frames: number) => inkIn((await agent('run', { frames })).picture.bytes, '#ff0000');
  expect(await ink(1)).toMatchObject({ left: near(82), right: near(118), top: near(22) });
  expect(await ink(11)).toMatchObject({ top: near(37) });
});
