// The page side of the bridge. The plugin, the extension and the userscript differ only in how they get here.
import { createAgent } from '../../page/agent.ts';
import type { PluginHost } from '../../page/page.ts';
import { Badge } from './badge.ts';
import { Connection } from './connection.ts';
import { identify } from './storage.ts';

export interface Bridge {
  showPanel(): void;
  dispose(): void;
}

/** On the global object, since the script may be loaded again, or in another of its forms. */
const shared = globalThis as { gandiStudioBridge?: Bridge; gandiStudioTab?: ReturnType<typeof identify> };

export function startBridge(host: PluginHost = {}): Bridge {
  shared.gandiStudioBridge?.dispose();
  const badge = new Badge(() => connection);
  const agent = createAgent({ ...host, notify: badge.notify });
  const connection: Connection = new Connection(agent, (shared.gandiStudioTab ??= identify()), badge);
  connection.start();
  return (shared.gandiStudioBridge = {
    showPanel: () => badge.toggle(true),
    dispose: () => (connection.end(), badge.remove()),
  });
}
