export const MOST_SECONDS = 600;
const SEEDS = 10_000;

export const newSeed = (): number => 1 + Math.floor(Math.random() * SEEDS);
