import { GandiError } from '../../base/errors.ts';
import type { EditorLink } from '../link.ts';
import type { EditorState } from '../page/state.ts';
import { whyAbsent } from './absence.ts';
import { findApp, startApp } from './apps.ts';
import { appOn, claim, waitingUpTo, type App, type Wait } from './tabs.ts';
import type { DebugPort, TabLink } from './transport.ts';

export interface Launched {
  link: EditorLink;
  state: EditorState;
  started: boolean;
  opened: boolean;
  close(): Promise<unknown>;
}

const LOOK_MS = 3000;

const stateOf = (link: EditorLink) => link.call('state', {}, { timeoutMs: LOOK_MS }).catch(() => undefined);

export const PHASE_ADVICE: Record<EditorState['phase'], string> = {
  empty: 'the tab shows no editor. Check that the app is online and signed in.',
  offline: 'the editor could not be loaded. Check the network.',
  signedOut: 'the tab asks to sign in. Have the user do so.',
  loading: 'the editor is still loading.',
  ready: 'ready.',
};

async function startIfNeeded(debugPort: DebugPort, appPath: string | undefined): Promise<boolean> {
  const { port } = debugPort;
  if (port === 0)
    throw new GandiError('E_NO_EDITOR', 'The setting port (GANDI_PORT) is 0, which turns the debug port off.');
  const { state, advice } = await whyAbsent(debugPort, appPath);
  if (state === 'noDebugPort') throw new GandiError('E_NO_EDITOR', advice);
  if (state === 'notRunning') await startApp(findApp(appPath), port);
  return state === 'notRunning';
}

async function openTab(debugPort: DebugPort, app: App, wait: Wait, like: TabLink | undefined): Promise<TabLink> {
  const tab = await app.open(wait, like?.tab);
  const link = debugPort.linkTo(tab);
  let phase: EditorState['phase'] = 'empty';
  const isReady = async () => {
    const state = await stateOf(link);
    // A page that is still on its way loses the agent with each step.
    if (state && !state.ownTab) await claim(debugPort.port, tab).catch(() => {});
    phase = state?.phase ?? 'loading';
    return state?.ownTab && phase === 'ready';
  };
  try {
    await app.show(tab);
    await wait(isReady, () => PHASE_ADVICE[phase]);
    return link;
  } catch (error) {
    // The person signs in there, and a slow editor may yet come up. Any other tab would only pile up.
    if (['empty', 'offline'].includes(phase)) await app.close(tab).catch(() => {});
    throw error;
  }
}

/** Finds or starts the app, and gives a ready tab of our own in view: a new one if `fresh`, or if there is none. */
export async function launch(
  debugPort: DebugPort,
  options: { fresh?: boolean; timeoutMs?: number; appPath?: string; signal?: AbortSignal },
): Promise<Launched> {
  const { settings } = debugPort;
  const { fresh, signal, timeoutMs = settings.launchTimeoutMs, appPath = settings.appPath } = options;
  const wait = waitingUpTo(timeoutMs, signal);
  const started = await startIfNeeded(debugPort, appPath);
  const app = await wait(
    () => appOn(debugPort, started, appPath),
    () => `the app showed no window on port ${debugPort.port}. Check the settings appPath and port.`,
  );
  const links = await debugPort.links();
  const states = await Promise.all(links.map(stateOf));
  const own = fresh ? undefined : links.find((_, at) => states[at]?.ownTab);
  if (own) await app.show(own.tab);
  const link = own ?? (await openTab(debugPort, app, wait, links[0]));
  let phase: EditorState['phase'] = 'loading';
  const state = await wait(
    async () => {
      const now = await stateOf(link);
      phase = now?.phase ?? phase;
      return phase === 'ready' && now;
    },
    () => PHASE_ADVICE[phase],
  );
  return { link, state, started, opened: !own, close: () => app.close(link.tab) };
}
