const ROUNDS = 5000;
/** How firmly a price keeps to its old value. It decides only where the games tell little about that price. */
const FIRMNESS = 0.02;

/**
 * The prices whose estimates are nearest to the measured times, with being twice too high as bad as twice too low.
 * Each game has the `counts` of its mean frame, and that frame's time as `nanoseconds`.
 */
export function fitPrices(games, old) {
  const prices = { ...old };
  // A freeze lasts by the clock, which here is not the real one.
  const kinds = Object.keys(prices).filter((kind) => kind !== 'freezes');
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = kinds.map((kind) => FIRMNESS * Math.log(prices[kind] / old[kind]));
    for (const { counts, nanoseconds } of games) {
      const costs = kinds.map((kind) => prices[kind] * (counts[kind] ?? 0));
      const estimate = costs.reduce((sum, cost) => sum + cost);
      // No single game may pull hard.
      const error = Math.tanh(2 * Math.log(estimate / nanoseconds)) / 2;
      costs.forEach((cost, at) => (slopes[at] += (error * cost) / estimate));
    }
    kinds.forEach((kind, at) => (prices[kind] *= Math.exp(-slopes[at] / games.length)));
  }
  return Object.fromEntries(Object.entries(prices).map(([kind, price]) => [kind, Math.ceil(price.toPrecision(2))]));
}
