import { z } from 'zod';
import { projectPath } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, remember } from './current.ts';
import { withStep } from './run.ts';

export const stop = defineTool({
  name: 'stop',
  description: 'Press the red stop sign in the paused run, and drop queued input.',
  input: z.strictObject({ path: projectPath }),
  effect: 'run',
  isUnlisted: true,
  command: { name: 'halt', positionals: ['path'], example: 'gandi halt' },
  async handle({ path }, { session }) {
    const playable = await loadPlayable(session, path);
    const { last, revision } = playable;
    const stopped = last?.revision === revision;
    await remember(session, playable, {
      last: stopped ? { ...last, recipe: withStep(last.recipe, { kind: 'stop' }) } : last,
      queued: [],
    });
    return {
      data: { stopped },
      text: stopped ? 'Stopped every script and removed the clones.' : 'There was no run to stop.',
    };
  },
});
