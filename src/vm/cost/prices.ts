/**
 * The nanoseconds that official Scratch takes for one of each, on the computer that docs/lag.md names.
 * `node bench/lag/index.js --fit` works them out. They are whole numbers, so a sum is the same in any order.
 */
export const PRICES = {
  frames: 81_000,
  sprites: 410,
  drawn: 910,
  monitors: 5000,
  firstScripts: 27_000,
  turns: 600,
  statements: 99,
  reporters: 86,
  calls: 290,
  items: 30,
  moves: 250,
  looks: 380,
  hats: 26,
  clones: 15_000,
  touches: 280,
  candidates: 160,
  pixels: 31,
  pixelsToHit: 1,
  colorPixels: 28,
  colorDraws: 440_000,
  penReads: 280_000,
  outlines: 5800,
  outlinePixels: 17,
  lines: 1800,
  stamps: 4700,
  bubbles: 53_000,
  /** Scratch holds the page for half a second while a script waits without screen refresh. */
  freezes: 500_000_000,
};

export type Kind = keyof typeof PRICES;
export type Counts = Partial<Record<Kind, number>>;

export const entriesOf = (counts: Counts) => Object.entries(counts) as [Kind, number][];

export const priceOf = (counts: Counts): number =>
  entriesOf(counts).reduce((sum, [kind, count]) => sum + PRICES[kind] * count, 0);

export const NANOSECONDS_PER_MS = 1e6;

/** The kinds of work as a person is told of them. */
const GROUPS: Record<string, Kind[]> = {
  blocks: ['turns', 'statements', 'reporters', 'calls', 'moves', 'looks'],
  'searching lists': ['items'],
  messages: ['hats'],
  touching: ['touches', 'candidates', 'pixels', 'pixelsToHit', 'outlines', 'outlinePixels'],
  'touching colours': ['colorPixels', 'colorDraws', 'penReads'],
  'pen and stamps': ['lines', 'stamps'],
  'waiting without screen refresh': ['freezes'],
  'speech bubbles': ['bubbles'],
  'drawing and other upkeep': ['frames', 'firstScripts', 'sprites', 'drawn', 'clones', 'monitors'],
};

export const groupOf = (kind: Kind): string => Object.keys(GROUPS).find((group) => GROUPS[group]!.includes(kind))!;
