// The local service has a new session for each command, and they share one browser until it is idle.
import { BrowserHost } from '../runner/browser/browser-host.ts';
import type { BrowserSettings } from '../runner/browser/chromium.ts';

let kept: { key: string; host: BrowserHost } | undefined;

export function keptBrowser({ browserPath, allowNetwork }: BrowserSettings): BrowserHost {
  const key = JSON.stringify([browserPath, allowNetwork]);
  if (kept?.key === key) return kept.host;
  void kept?.host.close();
  return (kept = { key, host: new BrowserHost({ browserPath, allowNetwork }) }).host;
}
