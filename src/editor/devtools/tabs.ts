// Opening, showing and closing a tab of our own, which each kind of app does differently.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { GandiError } from '../../base/errors.ts';
import { findApp, startApp } from './apps.ts';
import { ask, Connection, type Tab } from './client.ts';
import { agentScript, mayBeEditor, viewIdOf, type DebugPort } from './transport.ts';

/** Looks again and again until there is something, and fails with `failure` at the deadline. */
export type Wait = <Found>(look: () => Promise<Found | undefined | false>, failure: () => string) => Promise<Found>;

export function waitingUpTo(timeoutMs: number, signal?: AbortSignal): Wait {
  const end = Date.now() + timeoutMs;
  return async (look, failure) => {
    for (; ; await sleep(100)) {
      if (signal?.aborted)
        throw new GandiError('E_CANCELLED', 'The launch was cancelled. What it had opened stays open.');
      const found = await look();
      if (found) return found;
      if (Date.now() > end) throw new GandiError('E_EDITOR_TIMEOUT', `After ${timeoutMs / 1000} s, ${failure()}`);
    }
  };
}

export interface App {
  /** `like` is an editor tab that is open already. The new one must not stay without its agent for long. */
  open(wait: Wait, like: Tab | undefined): Promise<Tab>;
  show(tab: Tab): Promise<unknown>;
  close(tab: Tab): Promise<unknown>;
}

/** A page that shows a dialog answers nothing until it is closed. */
const STEP_MS = 60_000;

async function using<Result>(opening: Promise<Connection>, work: (it: Connection) => Promise<Result>): Promise<Result> {
  const connection = await opening;
  let timer;
  const late = new Promise<never>((_resolve, reject) => {
    const message = 'A window of the editor gave no answer. Close any dialog in it, and try again.';
    timer = setTimeout(() => reject(new GandiError('E_EDITOR_TIMEOUT', message)), STEP_MS);
  });
  try {
    return await Promise.race([work(connection), late]);
  } finally {
    clearTimeout(timer);
    connection.close();
  }
}

const NO_TAB = () => 'no editor tab had opened. Check that the app is online and signed in.';

/** Closing a view through DevTools, or using its id twice, crashes Gandi desktop. Only its shell may do these. */
function gandiDesktop(debugPort: DebugPort, shell: Tab): App {
  const tell = (method: string, options: object) =>
    using(Connection.to(debugPort.port, shell), (it) =>
      it.evaluate(`void ViewPreload.${method}(${JSON.stringify(options)})`),
    );
  return {
    async open(wait) {
      // A page that is still loading drops what it is asked.
      const isUp = () =>
        using(Connection.to(debugPort.port, shell), (it) => it.evaluate<boolean>(`'ViewPreload' in window`)).catch(
          () => false,
        );
      await wait(isUp, () => "Gandi desktop's window had not loaded.");
      const tabId = `gandi-studio-${randomUUID()}`;
      await tell('addView', { url: 'https://www.ccw.site/gandi', tabId, offline: false, lang: 'zh-cn' });
      return wait(async () => (await debugPort.tabs())?.find((tab) => viewIdOf(tab) === tabId), NO_TAB);
    },
    async show(tab) {
      for (const method of ['beforeSwitchView', 'switchView']) await tell(method, { tabId: viewIdOf(tab) });
    },
    close: (tab) => tell('removeView', { tabId: viewIdOf(tab) }),
  };
}

const bringToFront = (port: number, tab: Tab) => using(Connection.to(port, tab), (it) => it.send('Page.bringToFront'));

/** It has one process, in which starting the program again opens another window. */
function turboWarpDesktop(debugPort: DebugPort, isNew: boolean, appPath: string | undefined): App {
  const { port } = debugPort;
  return {
    async open(wait) {
      const earlier = isNew ? [] : ((await debugPort.tabs()) ?? []).map(({ id }) => id);
      if (!isNew) await startApp(findApp(appPath), port);
      return wait(
        async () => (await debugPort.tabs())?.find((tab) => mayBeEditor(tab) && !earlier.includes(tab.id)),
        NO_TAB,
      );
    },
    show: (tab) => bringToFront(port, tab),
    close: (tab) =>
      using(Connection.to(port, tab), (it) => it.evaluate('onbeforeunload = null; void setTimeout(close)')),
  };
}

const BLANK_EDITORS = new Map([
  ['https://scratch.mit.edu', '/projects/editor/'],
  ['https://turbowarp.org', '/editor'],
  ['https://www.ccw.site', '/gandi'],
]);

function browser(debugPort: DebugPort): App {
  const { port } = debugPort;
  const command = async <Result>(method: string, params: object) => {
    const version = await ask<{ webSocketDebuggerUrl: string }>(port, '/json/version');
    const path = new URL(version?.webSocketDebuggerUrl ?? 'ws://gone').pathname;
    return using(Connection.open(port, path), (it) => it.send<Result>(method, params));
  };
  return {
    async open(_wait, like) {
      if (!like) {
        throw new GandiError(
          'E_NO_EDITOR',
          `The browser on port ${port} shows no editor. Have the user open Scratch, TurboWarp or Gandi in it, and call "launch" again.`,
        );
      }
      const { origin, pathname, search } = new URL(like.url);
      const url = origin + (BLANK_EDITORS.get(origin) ?? pathname + search);
      const { targetId: id } = await command<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
      // A signed-in editor uploads its blank project at once, so the agent is there before the page's own scripts.
      await using(Connection.to(port, { id }), async (page) => {
        await page.send('Page.enable');
        await page.send('Page.addScriptToEvaluateOnNewDocument', { source: `if (self === top) ${agentScript(true)}` });
        await page.send('Page.navigate', { url });
        await page.evaluate('0');
      });
      return { id, type: 'page', url };
    },
    show: (tab) => bringToFront(port, tab),
    close: ({ id }) => command('Target.closeTarget', { targetId: id }),
  };
}

/** Undefined while a desktop app has no window yet. `isNew` says that it was started just now. */
export async function appOn(
  debugPort: DebugPort,
  isNew: boolean,
  appPath: string | undefined,
): Promise<App | undefined> {
  const tabs = await debugPort.tabs();
  if (!tabs?.length) return undefined;
  const version = await ask<Record<string, string>>(debugPort.port, '/json/version');
  if (/gandi-desktop/i.test(version?.['User-Agent'] ?? '')) {
    const shell = tabs.find(({ url }) => /^file:.*\/renderer\/index\.html/.test(url));
    return shell && gandiDesktop(debugPort, shell);
  }
  if (tabs.some(({ url }) => url.startsWith('tw-'))) return turboWarpDesktop(debugPort, isNew, appPath);
  return isNew && !tabs.some(mayBeEditor) ? undefined : browser(debugPort);
}

/** Makes a tab that was just opened our own. */
export const claim = (port: number, tab: Tab): Promise<unknown> =>
  using(Connection.to(port, tab), (it) => it.evaluate(agentScript(true)));
