import { configFolder } from '../base/config.ts';
import { GandiError } from '../base/errors.ts';
import { findService } from '../editor/bridge/address.ts';
import { askService } from '../editor/bridge/client.ts';
import type { FastHost } from '../runner/index.ts';
import type { Commands } from '../server/commands.ts';
import { becomeService, startInBackground, stopService, type Started } from '../server/control.ts';
import { Grants, type Grant } from '../server/grants.ts';
import { scriptUrls } from '../server/page-scripts.ts';
import { scriptKey } from '../server/service.ts';
import type { Terminal } from '../server/terminal.ts';
import { isFile, isFolder } from '../tools/core/change.ts';
import { Session } from '../tools/core/session.ts';
import { loadSettings } from '../tools/core/settings.ts';
import { lines, plural } from '../tools/core/text.ts';
import type { Reply } from '../tools/core/tool.ts';
import { rightsText } from '../tools/editor/editors.ts';

/** How long a command that is under way has, once the service is stopped. */
const LAST_WORDS_MS = 3000;

async function describe({ record: { pid, port }, isNew }: Started): Promise<Reply> {
  const url = `http://127.0.0.1:${port}`;
  const load = scriptUrls(port, await scriptKey(configFolder()));
  return {
    data: { url, pid, started: isNew, ...load },
    text: `The service ${isNew ? 'has started' : 'is running already'} at ${url}, as process ${pid}.
To connect an editor in a browser, the person loads one of these and presses Connect on the badge that appears:
  Gandi: give this address as the custom plugin in the plugin settings.
    ${load.plugin}
  TurboWarp: save this file, add it as a custom extension, and tick the box to run it without the sandbox.
    ${load.extension}
  Scratch or any of them: install this in a userscript manager. It comes back after each reload.
    ${load.userscript}
Then "gandi editors" lists it.`,
  };
}

export const start = async (): Promise<Reply> => describe(await startInBackground(loadSettings()));

export async function connect(host: FastHost, terminal: Terminal, commands: Commands): Promise<Reply> {
  const started = await becomeService(loadSettings(), commands, (line) => terminal.err(`${line}\n`));
  const { record, stop, stopped } = started;
  if (!stop || !stopped)
    throw new GandiError(
      'E_SERVICE',
      `The service is running already, as process ${record.pid}. Run "gandi stop" first.`,
    );
  host.warmUp();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, stop);
  void stopped.then(() => setTimeout(() => process.exit(), LAST_WORDS_MS).unref());
  return describe(started);
}

export async function preview(host: FastHost, given: string | undefined): Promise<Reply> {
  const settings = loadSettings();
  const workspace = new Session({ folder: process.cwd(), settings, host, caller: 'person' }).workspace(given);
  if (!isFile(workspace) && !isFolder(workspace))
    throw new GandiError('E_USAGE', 'A live editor shows its project itself. Give an .sb3 or a project folder.');
  await workspace.load();
  const { record } = await startInBackground(settings);
  const key = await askService<string>(record, '/previews', { path: workspace.store.path });
  if (!key) throw new GandiError('E_SERVICE', 'The local service ended as it was asked. Try again.');
  const url = `http://127.0.0.1:${record.port}/preview/#${key}`;
  return { data: { url }, text: `${url}\nOpen that in a browser on this computer. It works until "gandi stop".` };
}

export async function stop(): Promise<Reply> {
  const stopped = await stopService(configFolder());
  return { data: { stopped }, text: stopped ? 'The service has stopped. Grants are kept.' : 'No service is running.' };
}

const listed = (all: Grant[]) => all.map(({ hash, ...grant }) => grant);
const lineOf = ({ id, origin, rights, grantedAt }: Grant) =>
  `${id}  ${origin}  since ${grantedAt.slice(0, 10)}  ${rightsText(rights)}`;

export async function grants(): Promise<Reply> {
  const all = new Grants(configFolder()).all();
  return { data: { grants: listed(all) }, text: lines(all.map(lineOf)) || 'No site has a grant.' };
}

export async function revoke(which: string): Promise<Reply> {
  const config = configFolder();
  const name = URL.canParse(which) ? new URL(which).origin : which;
  const revoked = await new Grants(config).remove(({ id, origin }) => ['all', id, origin].includes(name));
  await askService(findService(config), '/grants/changed');
  if (!revoked.length && name !== 'all')
    throw new GandiError('E_NOT_FOUND', `No grant has the id or origin ${which}. "gandi grants" lists them.`);
  return {
    data: { revoked: listed(revoked) },
    text: lines(`Revoked ${plural(revoked.length, 'grant')}.`, revoked.map(lineOf)),
  };
}
