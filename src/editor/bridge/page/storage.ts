// What a page remembers, in its own site's storage.
import { randomId } from '../../page/page.ts';

export const KEY_ITEM = 'gandi-studio.key';
const TAB_ITEM = 'gandi-studio.tab';
const VERSION = 1;

/** A site's credential, or with a port, a pairing code. */
export interface Key {
  secret: string;
  pairPort?: number;
}

export function savedKey(): Key | undefined {
  try {
    const { version, key } = JSON.parse(localStorage.getItem(KEY_ITEM)!) as { version: number; key: Key };
    return version === VERSION ? key : undefined;
  } catch {
    return undefined;
  }
}

export function saveKey(key: Key | undefined): void {
  if (key) localStorage.setItem(KEY_ITEM, JSON.stringify({ version: VERSION, key }));
  else localStorage.removeItem(KEY_ITEM);
}

/** The tab's name is stored only between two loads, since a duplicated tab gets a copy of the storage. */
export function identify(): { tab: string; visit: string } {
  const tab = sessionStorage.getItem(TAB_ITEM) ?? randomId();
  const take = () => sessionStorage.removeItem(TAB_ITEM);
  take();
  addEventListener('pageshow', take);
  addEventListener('pagehide', () => sessionStorage.setItem(TAB_ITEM, tab));
  return { tab, visit: randomId() };
}
