// Finds the cheapest road between towns with a binary heap.
const ROADS = {
  farm: [{ to: 'mill', cost: 7 }, { to: 'inn', cost: 9 }, { to: 'fort', cost: 14 }],
  mill: [{ to: 'inn', cost: 10 }, { to: 'port', cost: 15 }],
  inn: [{ to: 'port', cost: 11 }, { to: 'fort', cost: 2 }],
  fort: [{ to: 'cave', cost: 9 }],
  port: [{ to: 'cave', cost: 6 }],
  cave: [],
};

class MinHeap {
  items = [];
  get size() { return this.items.length; }
  swap(i, j) { [this.items[i], this.items[j]] = [this.items[j], this.items[i]]; }
  push(item) {
    let i = this.items.push(item) - 1;
    while (i > 0 && this.items[(i - 1) >> 1].cost > item.cost) {
      this.swap(i, (i - 1) >> 1);
      i = (i - 1) >> 1;
    }
  }
  pop() {
    this.swap(0, this.size - 1);
    const top = this.items.pop();
    for (let i = 0; ; ) {
      let least = i;
      for (const child of [2 * i + 1, 2 * i + 2]) {
        if (child < this.size && this.items[child].cost < this.items[least].cost) least = child;
      }
      if (least === i) return top;
      this.swap(i, least);
      i = least;
    }
  }
}

function cheapest(from, goal) {
  const best = new Map(Object.keys(ROADS).map((town) => [town, Infinity]));
  const heap = new MinHeap();
  heap.push({ town: from, cost: 0, path: [from] });
  while (heap.size > 0) {
    const { town, cost, path } = heap.pop();
    if (town === goal) return { cost, path };
    if (cost >= best.get(town)) continue;
    best.set(town, cost);
    for (const road of ROADS[town]) heap.push({ town: road.to, cost: cost + road.cost, path: [...path, road.to] });
  }
  return null;
}

onFlag(() => {
  for (const goal of ['cave', 'port', 'farm']) out.push(cheapest('mill', goal)?.path.join(' > ') ?? 'no way');
  out.push(cheapest('farm', 'cave').cost);
});
