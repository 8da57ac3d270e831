// Puts our server into a host's configuration, or takes it out, and leaves every other byte alone.
import { applyEdits, modify, parse as parseJsonc, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { parse as parseToml } from 'smol-toml';
import { GandiError } from '../../base/errors.ts';

export const SERVER_NAME = 'gandi';

export interface Server {
  command: string;
  args: string[];
}

const unreadable = (file: string) =>
  new GandiError('E_FILE', `${file} cannot be read, so nothing was changed. Mend it, and try again.`);

const taken = (file: string) =>
  new GandiError(
    'E_EXISTS',
    `${file} has another server named "${SERVER_NAME}", so nothing was changed. Rename or remove it, and try again.`,
  );

const isOurs = ({ command = '', args = [] }: Partial<Server>) =>
  args.includes('mcp') && [command, ...args].some((word) => /(^|[\\/])gandi(\.js|\.cmd)?$/.test(word));

/** JSON with comments, where `table` holds the servers by name. Keys that the user added to ours stay. */
export function withJsonServer(file: string, text: string, table: string, server: Server | undefined): string {
  const errors: ParseError[] = [];
  const config = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) as
    Record<string, Record<string, Server>> | undefined;
  if (errors.length || Array.isArray(config) || Array.isArray(config?.[table])) throw unreadable(file);
  const present = config?.[table]?.[SERVER_NAME];
  if (present && !isOurs(present)) throw taken(file);
  if (!present && !server) return text;
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +/m.exec(text)?.[0].length ?? 2 };
  return applyEdits(
    text,
    modify(text, [table, SERVER_NAME], server && { type: 'stdio', ...present, ...server }, { formattingOptions }),
  );
}

const [BEGIN, END] = ['# gandi-studio: begin', '# gandi-studio: end'];

export function withTomlServer(file: string, text: string, server: Server | undefined): string {
  const others = text.replace(new RegExp(`(\\r?\\n)?${BEGIN}[^]*?${END}\\r?\\n?`), '');
  const serversIn = (toml: string) => {
    try {
      return (parseToml(toml).mcp_servers ?? {}) as object;
    } catch {
      throw unreadable(file);
    }
  };
  if (SERVER_NAME in serversIn(others)) throw taken(file);
  if (!server) return others;
  // A JSON string, or list of strings, is TOML too.
  const table = [
    `[mcp_servers.${SERVER_NAME}]`,
    `command = ${JSON.stringify(server.command)}`,
    `args = ${JSON.stringify(server.args)}`,
  ];
  const result =
    others + [...(others ? [''] : []), BEGIN, ...table, END, ''].join(text.includes('\r\n') ? '\r\n' : '\n');
  serversIn(result);
  return result;
}
