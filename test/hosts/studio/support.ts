import { afterAll, onTestFinished, vi } from 'vitest';
import { FastHost } from '../../../src/runner/index.ts';
import type { SubagentJob } from '../../../src/studio/team/subagents.ts';
import { callTool } from '../../../src/tools/core/call.ts';
import { Session } from '../../../src/tools/core/session.ts';
import { loadSettings } from '../../../src/tools/core/settings.ts';
import { commandName } from '../../../src/tools/core/tool.ts';
import { TOOLS } from '../../../src/tools/index.ts';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { JUMPER, repositoryWith } from '../../support/studio.ts';

const host = new FastHost();
afterAll(() => host.close());

interface Options {
  files?: Record<string, string>;
  settings?: object;
  /** Answers each subagent. Without it there is no way to start one. */
  subagent?(job: SubagentJob): unknown;
}

/** The studio's tools, called as a model calls them, on a committed game. The mode is solo unless it is set. */
export function studioOn({ files = JUMPER, settings, subagent }: Options = {}) {
  const { folder, git } = repositoryWith(files);
  vi.stubEnv('GANDI_CONFIG_DIR', tempFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const session = new Session({
    folder,
    host,
    caller: 'model',
    settings: loadSettings({ reviewMode: 'solo', ...settings }),
  });
  const subagents = subagent && { canWrite: true, start: async (job: SubagentJob) => subagent(job) };
  const call = async (name: string, input: object = {}) => {
    const tool = TOOLS.find((each) => commandName(each) === (name === 'game' ? name : `studio-${name}`))!;
    const { data, ...reply } = await callTool(tool, input, { session, subagents });
    return { ...reply, ...JSON.parse(JSON.stringify(data)) };
  };
  return {
    folder,
    git,
    call,
    write: (changed: Record<string, string | Uint8Array>) => writeFiles(folder, changed),
    begin: (more: object = {}) => call('route', { category: 'bug', goal: 'The player can jump twice', ...more }),
    evaluate: (more: object = {}) => call('gate', { action: 'evaluate', ...more }),
    commit: (more: object = {}) => call('gate', { action: 'commit', ...more }),
    commits: () => Number(git('rev-list', '--count', 'HEAD')),
    committed: () => git('show', '--name-only', '--no-renames', '--format=', 'HEAD').split('\n'),
  };
}
