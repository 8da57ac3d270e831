// A game that shows what each kind of input did to it.

export const square = (size: number, fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"><rect width="${size}" height="${size}" fill="${fill}"/></svg>`;

const slider = (name: string, y: number, more: object) => ({
  opcode: 'data_variable',
  params: { VARIABLE: name },
  mode: 'slider',
  visible: true,
  x: 5,
  y,
  ...more,
});

export const CONTROLS = {
  'gandi.json': JSON.stringify({
    format: 2,
    monitors: [
      slider('speed', 5, { sliderMin: 0, sliderMax: 10, isDiscrete: true }),
      slider('weight', 60, { spriteName: 'Box', sliderMin: 0, sliderMax: 1, isDiscrete: false }),
    ],
  }),
  'stage/main.js': `let speed = 0;
let steps = 0;
let zoom = 0;
let clicks = 0;
onKey("a", () => { steps += 1; });
onKey("up arrow", () => { zoom += 1; });
onKey("down arrow", () => { zoom -= 10; });
onKey("h", () => { hideVariable(speed); });`,
  'sprites/Box/sprite.json': '{ "draggable": true }',
  'sprites/Box/costumes/box.svg': square(40, '#ff0000'),
  'sprites/Box/main.js': `let weight = 0;
onClick(() => { clicks += 1; });
onKey("m", () => { changeX(5); });`,
};

export const EVERY_CONTROL = {
  frames: 20,
  hold: 'a',
  input: [
    { frame: 1, wheel: 'up' },
    { frame: 2, slider: 'speed', value: 7 },
    { frame: 2, slider: 'Box: weight', value: 0.25 },
    { frame: 3, x: 10, y: 5, isDown: true },
    { frame: 6, x: 110, y: -45, isDown: false },
  ],
  screenshot: false,
};

export const AFTER_EVERY_CONTROL = {
  targets: [
    { variables: { speed: '7', steps: '6', zoom: '1', clicks: '0' } },
    { x: 100, y: -50, variables: { weight: '0.25' } },
  ],
};
