// Packs the best loot into a bag, and lists every way to order or choose things.
const LOOT = [
  { name: 'crown', weight: 4, worth: 10 },
  { name: 'ring', weight: 1, worth: 4 },
  { name: 'sword', weight: 5, worth: 9 },
  { name: 'book', weight: 3, worth: 6, cursed: true },
  { name: 'gem', weight: 2, worth: 7 },
];

const subsets = ([first, ...rest]) => (first === undefined ? [[]] : subsets(rest).flatMap((s) => [s, [first, ...s]]));

const permutations = (xs) =>
  xs.length <= 1 ? [xs] : xs.flatMap((x, i) => permutations([...xs.slice(0, i), ...xs.slice(i + 1)]).map((p) => [x, ...p]));

const total = (items, key) => items.reduce((sum, item) => sum + item[key], 0);

function knapsack(capacity) {
  const best = new Array(capacity + 1).fill(0);
  for (const { weight, worth } of LOOT)
    for (let w = capacity; w >= weight; w--) best[w] = Math.max(best[w], best[w - weight] + worth);
  return best.pop();
}

onFlag(() => {
  const fitting = subsets(LOOT).filter((s) => total(s, 'weight') <= 10);
  const best = fitting.reduce((a, b) => (total(b, 'worth') > total(a, 'worth') ? b : a));
  out.push(best.map((item) => (item.cursed ? `(${item.name})` : item.name)).join(', '));
  out.push(total(best, 'worth') === knapsack(10));
  out.push(permutations(['a', 'b', 'c']).map((p) => p.join('')).join(' '));
});
