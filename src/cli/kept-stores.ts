// The local service has a new session for each command. A person's stores have no guard, so one serves them all.
import { LRUCache } from 'lru-cache';
import type { Store } from '../workspace/stores/store.ts';

const kept = new LRUCache<string, Store>({ max: 4, ttl: 10 * 60_000, updateAgeOnGet: true, ttlAutopurge: true });

export function reuseStore(fresh: Store): Store {
  // A file may have become a folder.
  if (kept.get(fresh.path)?.constructor !== fresh.constructor) kept.set(fresh.path, fresh);
  return kept.get(fresh.path)!;
}
