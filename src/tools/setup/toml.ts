// Puts our server into Codex's TOML, or takes it out. Codex adds to that file too, so only our own lines are touched.
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { GandiError } from '../../base/errors.ts';
import { VARIABLES } from '../core/settings.ts';
import { entryFor, SERVER_NAME, unreadable, type Server } from './server.ts';

const HEADER = String.raw`^[ \t]*\[\s*mcp_servers\.["']?${SERVER_NAME}["']?\s*`;
/** Up to a table's last key. Comments after that are about the next table. */
const BODY = String.raw`.*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*[^\s#[].*)*`;
const OUR_TABLE = new RegExp(String.raw`${HEADER}\]${BODY}`, 'm');
/** With the tables inside it, such as its `env`, and the empty line above each. */
const OUR_TABLES = new RegExp(String.raw`(?:(?<=\n)\r?\n)?${HEADER}[\].]${BODY}(?:\r?\n)?`, 'gm');
/** Release 0.1.0 wrote these around the table. */
const MARKS = /^# gandi-studio: (begin|end)(\r?\n|$)/gm;

const STRING = String.raw`"(?:\\.|[^"\\])*"|'[^']*'`;
const COMMAND = new RegExp(String.raw`(?<=^[ \t]*command\s*=\s*)(?:${STRING})`, 'm');
const ARGS = new RegExp(String.raw`(?<=^[ \t]*args\s*=\s*)\[(?:${STRING}|#.*|[^\]"'#])*\]`, 'm');

/** A file's values, as ours and all the rest. */
function valuesIn(text: string): { ours?: Server; rest: object } | undefined {
  try {
    const { mcp_servers: servers, ...settings } = parse(text);
    const { [SERVER_NAME]: ours, ...others } = (servers ?? {}) as unknown as Record<string, Server>;
    return { ours, rest: { settings, others } };
  } catch {
    return undefined;
  }
}

function edited(text: string, present: Server | undefined, server: Server | undefined): string {
  if (!server) return text.replace(OUR_TABLES, '');
  // A JSON string, or list of strings, is TOML too.
  const [command, args] = [JSON.stringify(server.command), JSON.stringify(server.args)];
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  // Codex gives a server only the variables that are named here. A list that the user has made stays.
  const passed = `env_vars = ${JSON.stringify(VARIABLES)}`;
  if (present)
    return text.replace(
      OUR_TABLE,
      (table) =>
        table.replace(COMMAND, () => command).replace(ARGS, () => args) +
        ('env_vars' in present ? '' : lineEnd + passed),
    );
  const table = [`[mcp_servers.${SERVER_NAME}]`, `command = ${command}`, `args = ${args}`, passed, ''];
  return text + [...(text ? [''] : []), ...table].join(lineEnd);
}

export function withTomlServer(file: string, text: string, wanted: Server | undefined): string {
  const before = valuesIn(text);
  if (!before) throw unreadable(file);
  const server = entryFor(file, before.ours, wanted);
  const result = edited(text.replace(MARKS, ''), before.ours, server);
  const after = valuesIn(result);
  const ours = after?.ours && { command: after.ours.command, args: after.ours.args };
  if (isDeepStrictEqual([after?.rest, ours], [before.rest, server])) return result;
  throw new GandiError(
    'E_FILE',
    `${file} lists its servers in a form that cannot be edited safely, so nothing was changed. Give each a table of its own, such as [mcp_servers.${SERVER_NAME}], and try again.`,
  );
}
