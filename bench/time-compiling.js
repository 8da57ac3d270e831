// Prints the time of each patch to the large game, from the changed text to the project's blocks.
import { Buffer } from 'node:buffer';
import { FORMAT } from '../src/workspace/files/manifest.ts';
import { Snapshot } from '../src/workspace/files/snapshot.ts';
import { largeGame, tuning } from './large-game.js';

const [shape, lines, rounds] = process.argv.slice(2);
const { pages, file } = largeGame(shape, Number(lines));
const texts = new Map([['gandi.json', JSON.stringify({ format: FORMAT })], ...pages]);

let snapshot = Snapshot.ofFiles(new Map([...texts].map(([path, text]) => [path, () => Buffer.from(text)])));
const times = Array.from({ length: Number(rounds) }, (_, round) => {
  const changed = Buffer.from(texts.get(file).replace(tuning(0), tuning(round + 1)));
  const began = performance.now();
  snapshot = snapshot.withFiles(new Map([[file, changed]]));
  // A snapshot compiles when it is asked, and throws if the pages have errors.
  void snapshot.project;
  return performance.now() - began;
});
console.log(JSON.stringify(times));
