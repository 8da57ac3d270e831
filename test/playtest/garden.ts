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

/** The Dot counts where it touches the Disc. The count depends on how sharp the Disc's silhouette has ever been. */
export const FRAGILE = {
  'stage/main.js': 'let hits = 0;',
  'sprites/Disc/costumes/disc.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4.5" cy="4.5" r="3.3"/></svg>',
  'sprites/Disc/main.js': 'onFlag(() => { setSize(3000); wait(0.1); setSize(100); });',
  'sprites/Dot/costumes/dot.svg': box(2, 2),
  'sprites/Dot/main.js': `let x = 0;
let y = 0;
onFlag(() => { wait(0.5); sweep(); });
function sweep() {
  "without screen refresh";
  for (x = -8; x < 8; x++) for (y = -8; y < 8; y++) { goToXY(x, y); if (touching("Disc")) hits += 1; }
}
`,
};

/** Always true, and asks about the Disc while it is large. */
export const PRYING = 'Disc.touching(Dot) + Disc.touching("edge") + Dot.touchingColor("#000") >= 0';
