// Random numbers that a seed repeats, for levels that are the same each time.

const MODULUS = 2147483647;
let state = 1;

export function setSeed(seed) {
  state = (Math.abs(Math.round(seed)) % (MODULUS - 1)) + 1;
}

export function randomFloat(low = 0, high = 1) {
  state = (state * 48271) % MODULUS;
  return low + ((state - 1) / MODULUS) * (high - low);
}

function whole(low, high) {
  if (low > high) fail(`randomInt(${low}, ${high}) has no numbers to choose from. Give the lower one first.`);
  return low + Math.floor(randomFloat() * (high - low + 1));
}

export const randomInt = (low, high) => whole(low, high);
