// Keeps the most recently used entries, in the order of a Map.
class LRUCache {
  constructor(capacity) {
    this.capacity = capacity;
    this.cache = new Map();
  }

  get(key) {
    if (!this.cache.has(key)) return -1;
    const value = this.cache.get(key);
    this.cache.delete(key);
    this.cache.set(key, value);
    return value;
  }

  put(key, value) {
    this.cache.delete(key);
    this.cache.set(key, value);
    if (this.cache.size > this.capacity) {
      const [oldest] = this.cache.keys();
      this.cache.delete(oldest);
    }
  }
}

onFlag(() => {
  const lru = new LRUCache(3);
  for (const key of [1, 2, 3, 1, 4, 2, 5, 1, 1, 3]) {
    const hit = lru.get(key);
    if (hit === -1) lru.put(key, key * key);
    out.push(`${key} -> ${hit} (${[...lru.cache.keys()].join(" ")})`);
  }
});
