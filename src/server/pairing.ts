// One MCP server and one editor, joined by a code that the person copies from the one to the other.
import { PAIR_PORT } from '../editor/bridge/protocol.ts';
import { linkTo } from '../editor/bridge/relay.ts';
import type { Transport } from '../editor/link.ts';
import type { Settings } from '../tools/core/settings.ts';
import { listen, type Route } from './http.ts';
import { Hub } from './hub.ts';
import { editorOrigins } from './origins.ts';
import { isSecret, lastingSecret } from './secrets.ts';

/** No consent page was shown, so a code gives the least. */
const RIGHTS = { project: true, extensions: false, network: false };

export async function openPairing(
  settings: Settings,
  newCode: boolean,
): Promise<{ line: string; transport: Transport }> {
  const routes: Route[] = [];
  const { port, close } = await listen({
    port: settings.cliWsPort ?? PAIR_PORT,
    ifTaken: 'Most likely another "gandi mcp --pair" is running. End it, or choose another port in GANDI_CLI_WS_PORT.',
    isEditor: editorOrigins(settings.cliAllowedOrigins),
    routes,
  });
  // Only now, so that a start that fails leaves the code as it was.
  const code = await lastingSecret(settings.configFolder, 'pairing-code', newCode).catch((error: unknown) => {
    close();
    throw error;
  });
  const hub = new Hub({
    rightsOf: (_origin, given) => (isSecret(given, code) ? RIGHTS : undefined),
    expectsPages: true,
    oneAtATime: true,
  });
  routes.push(hub.route);
  return {
    line: `[Gandi MCP] Port: ${port}; in the editor open Settings > AI > Local MCP; pairing code: ${code}`,
    transport: {
      links: async () => (await hub.editors()).map((editor) => linkTo(editor, (call, ended) => hub.call(call, ended))),
      explain: async () =>
        "Have the person press the gandi-studio badge in their editor, and enter the pairing code from this server's log.",
      close: () => (close(), hub.close()),
    },
  };
}
