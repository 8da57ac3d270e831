// Random numbers that a seed repeats, in every editor. A change to these numbers would change people's levels.

const PRIME = 2147483647;
let state = 1;

function restart() {
  state = random(1, PRIME - 1);
}

export function setSeed(seed) {
  if (Math.round(seed) != seed) fail(`A seed is a whole number. It was given "${seed}".`);
  state = (seed % (PRIME - 1)) + 1;
  // Without this, seeds that are near each other would begin alike.
  for (let round = 0; round < 4; round++) state = (state * ((state % 65521) + 48271)) % PRIME;
}

export function randomFloat(low = 0, high = 1) {
  state = (state * 48271) % PRIME;
  return Number(low) + ((state - 1) / PRIME) * (high - low);
}

/** Both ends are included. */
export function randomInt(low, high) {
  if (Math.ceil(low) > Math.floor(high)) fail(`There is no whole number from ${low} up to ${high}.`);
  return Math.floor(randomFloat(Math.ceil(low), Math.floor(high) + 1));
}

export function chance(share) {
  if (share < 0 || share > 1) fail(`A chance is from 0 to 1, such as 0.25. It was given ${share}.`);
  return randomFloat() < share;
}

export const pick = (items) => {
  if (items.length == 0) fail('pick was given an empty array.');
  return items[randomInt(0, items.length - 1)];
};

export const shuffle = (items) => {
  for (let last = items.length - 1; last > 0; last--) {
    const other = randomInt(0, last);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
};
