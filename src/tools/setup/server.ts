// Our entry in a host's list of MCP servers.
import { GandiError } from '../../base/errors.ts';

export const SERVER_NAME = 'gandi';

export interface Server {
  command: string;
  args: string[];
}

export const unreadable = (file: string): GandiError =>
  new GandiError('E_FILE', `${file} cannot be read, so nothing was changed. Fix it, and try again.`);

const isOurs = ({ command = '', args = [] }: Partial<Server>) =>
  args.includes('mcp') && [command, ...args].some((word) => /(^|[\\/])gandi(\.js|\.cmd)?$/.test(word));

/** What the entry is to be, if anything. Flags that the user added, such as `--editor-only`, stay. */
export function entryFor(file: string, present: Server | undefined, wanted: Server | undefined): Server | undefined {
  if (present && !isOurs(present))
    throw new GandiError(
      'E_EXISTS',
      `${file} has another server named "${SERVER_NAME}", so nothing was changed. Rename or remove it, and try again.`,
    );
  const added = present?.args.slice(present.args.indexOf('mcp') + 1).filter((flag) => flag !== '--studio') ?? [];
  return wanted && { ...wanted, args: [...wanted.args, ...added] };
}
