import { readFileSync } from 'node:fs';

export const box = (width: number, height: number, fill = '#e53935') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="${width}" height="${height}" fill="${fill}"/></svg>`;

/** A still life with one of everything. Its three clones stand at (-100, 50), (0, -50) and (100, 150). */
export const GARDEN = {
  'stage/main.js': `let score = 7;
let best = variable("high score", "Ten");
let items = ["a", "Bee", 3];
let Cat = 1;
onFlag(() => { showVariable(score); broadcast("go"); broadcast("go"); });
onMessage("never", () => { score = 0; });
`,
  'sprites/Cat/costumes/sit.svg': box(40, 40),
  'sprites/Cat/costumes/walk.svg': box(40, 40),
  'sprites/Cat/sounds/pop.wav': readFileSync('examples/catch-the-apples/sprites/Basket/sounds/pop.wav'),
  'sprites/Cat/main.js': `let lives = 9;
let size = "own";
onFlag(() => { goToXY(10, -40); switchCostume("walk"); playSound("pop"); say("Hello there"); say("Bye"); });
`,
  'sprites/Red Car/costumes/car.svg': box(40, 40, '#0000ff'),
  'sprites/Red Car/main.js': 'onFlag(() => { goToXY(230, 0); });',
  'sprites/Bug/costumes/bug.svg': box(20, 20, '#00ff00'),
  'sprites/Bug/main.js': `let id = 0;
onFlag(() => { hide(); make(1, -100, 50); make(2, 0, -50); make(3, 100, 150); id = 0; });
onClone(() => { show(); });
function make(number, x, y) { id = number; goToXY(x, y); createClone("myself"); }
`,
};
