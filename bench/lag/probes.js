// Small games that each do much of one kind of work. Real games seldom do enough of it to tell its price.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { command, folder } from '../doors.js';

const ring = (size, color) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}">` +
  `<circle cx="${size / 2}" cy="${size / 2}" r="${size * 0.4}" fill="none" stroke="${color}" stroke-width="${size / 6}"/></svg>`;

const crowd = (count) =>
  `repeat(${count}, () => { goToXY(random(-200, 200), random(-150, 150)); createClone("Dot"); });`;

/** Each is what a sprite does how often in a frame, and what it does first. */
const PROBES = {
  statements: [5000, 'a = 1; b = 2; a += 1; b += 1;'],
  reporters: [3000, 'a = (a * 3 + b) % 7 + (b - 2) * (a + 1) / 3;'],
  branches: [3000, 'if (a > 3) { a = 0; } else { a += 1; }'],
  calls: [3000, 'other(a, b);'],
  search: [50, 'if (items.includes(-1)) a += 1;', 'repeat(1000, () => { items.push(random(1, 999)); });'],
  moves: [1000, 'goToXY(random(-99, 99), 0); turnRight(1);'],
  costumes: [1000, 'nextCostume(); setSize(random(50, 99));'],
  lines: [500, 'goToXY(random(-9, 9), 0);', 'penDown();'],
  stamps: [100, 'stamp();', 'setSize(10);'],
  crowd: [1, '', crowd(250)],
  'busy crowd': [1, '', `${crowd(250)} broadcast("turn");`],
  clones: [20, 'createClone("myself");'],
  broadcasts: [50, 'broadcast("go");', crowd(100)],
  far: [1000, 'if (touching("Dot")) a += 1;', 'goToXY(150, 0);'],
  'far crowd': [50, 'if (touching("Dot")) a += 1;', `${crowd(100)} goToXY(240, 180); setSize(5);`],
  near: [100, 'if (touching("Dot")) a += 1;', 'goToXY(0, 0);'],
  overlap: [100, 'if (touching("Big")) a += 1;', 'goToXY(-80, 0);'],
  'near large': [10, 'if (touching("Big")) a += 1;'],
  color: [10, 'if (touchingColor("#00ff00")) a += 1;'],
  'color large': [2, 'if (touchingColor("#00ff00")) a += 1;', 'setSize(300);'],
  'color on pen': [2, 'turnRight(9); move(1); if (touchingColor("#00ff00")) a += 1;', 'setSize(10); penDown();'],
  edge: [10, 'nextCostume(); if (touching("edge")) a += 1;'],
  bubbles: [5, 'a += 1; say(a);'],
};

export function packedProbes() {
  return Object.entries(PROBES).map(([name, [times, work, first = '']]) => {
    const files = {
      'sprites/Big/costumes/big.svg': ring(240, 'blue'),
      'sprites/Dot/costumes/dot.svg': ring(30, 'blue'),
      'sprites/Dot/main.js':
        'onClone(() => { goToXY(random(-200, 200), random(-150, 150)); });\n' +
        'onMessage("turn", () => { while (true) turnRight(1); });',
      'sprites/Probe/costumes/one.svg': ring(80, 'red'),
      'sprites/Probe/costumes/two.svg': ring(80, 'orange'),
      'sprites/Probe/main.js': `let a = 0;
let b = 0;
let items = [];
onFlag(() => { start(); while (true) { work(); } });
onClone(() => { deleteClone(); });
function start() { "without screen refresh"; ${first} }
function work() { "without screen refresh"; repeat(${times}, () => { ${work} }); }
function other(x, y) { a = x; }`,
    };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name, path)), { recursive: true });
      writeFileSync(join(folder, name, path), text);
    }
    command('pack', name, `probe ${name}.sb3`);
    return join(folder, `probe ${name}.sb3`);
  });
}
