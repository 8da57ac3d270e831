// The studio's hooks, at DSH's moments. They say nothing outside a game project, and never fail a turn.
import { resolve } from 'node:path';
import { detectProject } from '../engines/detect.ts';
import type { HookName, Remark } from '../studio/hooks.ts';
import { studioFor } from '../tools/studio/context.ts';
import type { Agent } from './api.ts';
import { folderOf, idOf, isSubagent, type Moment } from './host.ts';
import type { Plugin } from './plugin.ts';

const OF_CONVERSATION: Partial<Record<Moment, HookName>> = { end: 'session-stop', compaction: 'pre-compact' };
const OF_SUBAGENT: Partial<Record<Moment, HookName>> = { start: 'log-agent', end: 'log-agent-stop' };

function runHooks(plugin: Plugin, agent: Agent, names: HookName[], subject?: string): Promise<Remark> {
  return plugin.work(agent, async () => {
    try {
      const game = plugin.known(agent)?.game;
      if (!plugin.switches.enableStudio || !detectProject(resolve(folderOf(agent), game ?? '.'))) return {};
      const { session } = plugin.conversationOf(agent);
      const [{ runHook }, studio] = [await import('../studio/hooks.ts'), await studioFor({ session }, game)];
      const remarks = await Promise.all(names.map((name) => runHook(studio, name, subject)));
      const all = (kind: keyof Remark) => remarks.flatMap((remark) => remark[kind] ?? []).join('\n') || undefined;
      return { context: all('context'), deny: all('deny'), ask: all('ask') };
    } catch (error) {
      plugin.debug(`${names.join(', ')}: ${String(error)}`);
      return {};
    }
  });
}

export function attachHooks(plugin: Plugin): void {
  const { dsh } = plugin;
  // DSH repeats this after compaction and when it changes, which does the work of post-compact and notify too.
  dsh.keepTelling('game-studio', async (agent) =>
    isSubagent(agent) ? undefined : (await runHooks(plugin, agent, ['session-start', 'detect-gaps'])).context,
  );
  dsh.beforeShell((line, agent) => runHooks(plugin, agent, ['validate-commit', 'validate-push'], line));
  dsh.afterWrite(
    async (file, agent) =>
      (await runHooks(plugin, agent, ['validate-assets', 'validate-skill-change'], resolve(folderOf(agent), file)))
        .context,
  );
  dsh.onMoment((moment, agent) => {
    const name = (isSubagent(agent) ? OF_SUBAGENT : OF_CONVERSATION)[moment];
    if (name) void runHooks(plugin, agent, [name], idOf(agent));
  });
}
