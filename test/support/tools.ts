import { afterAll } from 'vitest';
import type { Transport } from '../../src/editor/link.ts';
import { FastHost } from '../../src/runner/index.ts';
import { callTool } from '../../src/tools/core/call.ts';
import { Session } from '../../src/tools/core/session.ts';
import { loadSettings, type Settings } from '../../src/tools/core/settings.ts';
import type { Call } from '../../src/tools/core/tool.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { APPLES, under } from './apples.ts';
import { tempFolder } from './folders.ts';

const host = new FastHost();
const sessions: Session[] = [];
afterAll(() => Promise.all([host, ...sessions].map((it) => it.close())));

/** A client of the tools in this process: `await agent('read', { file })` gives the reply's data and its `text`. */
export function agentIn(
  folder: string,
  settings: Partial<Settings> = {},
  transports?: Transport[],
  call: Omit<Call, 'session'> = {},
  caller: Session['caller'] = 'model',
) {
  const session = new Session({
    transports,
    folder,
    host,
    caller,
    settings: loadSettings({ port: 0, galleryUrl: 'off', marketUrl: 'off', ...settings }, { GANDI_CONFIG_DIR: folder }),
  });
  sessions.push(session);
  return async (name: string, input: object = {}) => {
    const { data, ...reply } = await callTool(
      TOOLS.find((tool) => tool.name === name)!,
      input,
      { session, ...call },
    );
    return { ...reply, ...JSON.parse(JSON.stringify(data)) };
  };
}

/** A client that keeps what it remembers on disk, as the command line does. */
export const personIn = (folder: string) => agentIn(folder, {}, undefined, {}, 'person');

export type Agent = ReturnType<typeof agentIn>;

/** The two kinds of place where a project is kept, for `describe.each`. */
export const STORES = ['game', 'game.sb3'];

/** A working folder with a game at `path`, and a way to get clients that have it open. */
export async function gameAt(path: string, files: Record<string, string> = APPLES) {
  const folder = tempFolder(under('game', files));
  if (path !== 'game') await agentIn(folder)('pack', { path: 'game', output: path });
  const newAgent = async (settings?: Partial<Settings>) => {
    const agent = agentIn(folder, settings);
    await agent('open', { path });
    return agent;
  };
  return { folder, agent: await newAgent(), newAgent };
}
