// The local service: the bridge to editors in a browser, its consent page, and warm commands.
import { rmSync } from 'node:fs';
import { findService, serviceFile, type ServiceRecord } from '../editor/bridge/address.ts';
import type { RelayedCall } from '../editor/bridge/relay.ts';
import type { Settings } from '../tools/core/settings.ts';
import { commandRoute, type Commands } from './commands.ts';
import { consentRoutes } from './consent.ts';
import { Grants } from './grants.ts';
import { json, listen, type Incoming, type Listener, type Route } from './http.ts';
import { Hub } from './hub.ts';
import { editorOrigins } from './origins.ts';
import { scriptRoute } from './page-scripts.ts';
import { Previews } from './preview/routes.ts';
import { isSecret, lastingSecret, newSecret, writePrivate } from './secrets.ts';
import { thisBuild } from './terminal.ts';

/** scripts/bridge.js builds it into the page side. */
const SERVICE_PORT = 17395;
const ORPHAN_CHECK_MS = 2000;

export const scriptKey = (config: string): Promise<string> => lastingSecret(config, 'script-key');

export const serviceSettings = ({ cliHttpPort, cliWsPort, cliAllowedOrigins }: Settings) => ({
  cliHttpPort,
  cliWsPort,
  cliAllowedOrigins,
});

export interface Service {
  record: ServiceRecord;
  stop(): void;
  stopped: Promise<void>;
}

/** Call it in turn, and only when no service runs. */
export async function openService(
  settings: Settings,
  commands: Commands,
  log: (line: string) => void,
): Promise<Service> {
  const { configFolder: config, cliHttpPort = SERVICE_PORT, cliWsPort } = settings;
  const isEditor = editorOrigins(settings.cliAllowedOrigins);
  const [token, grants] = [newSecret(), new Grants(config)];
  const listeners: Listener[] = [];
  const ending = new AbortController();

  const hub = new Hub({
    rightsOf: (origin, credential) => grants.find(origin, credential)?.rights,
    expectsPages: grants.all().length > 0,
    onForgotten: (origin, credential) => void revoke(origin, credential).catch(console.error),
    log,
  });
  async function revoke(origin: string, credential: string): Promise<void> {
    const grant = grants.find(origin, credential);
    if (grant) await grants.remove(({ id }) => id === grant.id);
    hub.dropRevoked();
  }

  const isRecorded = () => findService(config)?.token === token;
  function stop(): void {
    if (isRecorded()) rmSync(serviceFile(config));
    for (const listener of listeners) listener.close();
    hub.close();
    ending.abort();
  }

  const hasToken = ({ request }: Incoming) => isSecret(request.headers.authorization, `Bearer ${token}`);
  const forPrograms = (path: RegExp, act: (body: string, left: AbortSignal) => unknown): Route => ({
    method: 'POST',
    path,
    pages: 'none',
    admits: hasToken,
    answer: async (_, body, left) => json((await act(body, left)) ?? {}),
  });
  const previews = new Previews(settings);
  const routes: Route[] = [
    ...previews.routes,
    forPrograms(/^\/previews$/, (body) => previews.open((JSON.parse(body) as { path: string }).path)),
    hub.route,
    ...consentRoutes(grants, revoke),
    scriptRoute(await scriptKey(config), () => listeners.at(-1)!.port),
    commandRoute(commands, hasToken),
    forPrograms(/^\/ping$/, () => {}),
    forPrograms(/^\/stop$/, stop),
    forPrograms(/^\/grants\/changed$/, () => hub.dropRevoked()),
    forPrograms(/^\/editors$/, () => hub.editors()),
    forPrograms(/^\/editors\/call$/, (body, left) => hub.call(JSON.parse(body) as RelayedCall, left)),
  ];

  const open = async (port: number, variable: string) => {
    const ifTaken = `End the program that has it, or choose another in ${variable}.`;
    listeners.push(await listen({ port, ifTaken, isEditor, routes }));
  };
  try {
    await open(cliHttpPort, 'GANDI_CLI_HTTP_PORT');
    if (cliWsPort !== undefined && cliWsPort !== cliHttpPort) await open(cliWsPort, 'GANDI_CLI_WS_PORT');
    const { port } = listeners[0]!;
    const record = { pid: process.pid, port, token, build: thisBuild(), settings: serviceSettings(settings) };
    await writePrivate(serviceFile(config), record);
    // Without its file, nobody could reach it or stop it.
    setInterval(() => isRecorded() || stop(), ORPHAN_CHECK_MS).unref();
    return {
      record,
      stop,
      stopped: new Promise((resolve) => ending.signal.addEventListener('abort', () => resolve())),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
