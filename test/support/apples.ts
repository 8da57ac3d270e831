const box = (width: number, height: number, fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="${width}" height="${height}" fill="${fill}"/></svg>`;

/** The smallest whole game. Its files stand in an order in which each names only what is already there. */
export const APPLES = {
  'stage/main.js': `let score = 0;
onFlag(() => { score = 0; });
`,
  'sprites/Basket/costumes/basket.svg': box(80, 30, '#8b5a2b'),
  'sprites/Basket/main.js': `onFlag(() => {
  goToXY(0, -150);
  while (true) {
    if (keyPressed("right arrow")) changeX(8);
    if (keyPressed("left arrow")) changeX(-8);
  }
});
`,
  'sprites/Apple/costumes/apple.svg': box(20, 20, '#e53935'),
  'sprites/Apple/main.js': `let speed = 6; // private to the sprite and to each clone
onFlag(() => {
  hide();
  repeat(5, () => { createClone("myself"); wait(1); });
});
onClone(() => {
  goToXY(random(-200, 200), 170);
  show();
  while (!(touching("Basket") || yPosition() < -170)) fall(speed);
  if (touching("Basket")) score += 1;
  deleteClone();
});
function fall(steps) { changeY(0 - steps); }
`,
};

/** A basket as wide as the stage, which no apple can miss. */
export const WIDE_BASKET = { 'sprites/Basket/costumes/basket.svg': box(480, 30, '#8b5a2b') };

export const HOLD_RIGHT = [{ frame: 0, key: 'right arrow', isDown: true }];

export const NEVER_YIELDS = `onFlag(() => { spin(); });
function spin() {
  "without screen refresh";
  while (true) turnRight(1);
}
`;

export const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
