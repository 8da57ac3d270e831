import { z } from 'zod';
import { editOptions } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';

export const lease = defineTool({
  name: 'lease',
  description: "See, take or release the right to be a project's only editor. It ends when its holder is idle.",
  input: z.strictObject({ action: z.enum(['status', 'take', 'release']).default('status'), ...editOptions }),
  effect: 'run',
  command: { positionals: ['action'], example: 'gandi lease take --path game.sb3' },
  async handle({ action, path, force }, { session }) {
    const workspace = session.workspace(path);
    if (action === 'status') await workspace.load();
    else await workspace.exclusively(async () => workspace.lease[action](session.author(workspace, action, force)));
    const holder = workspace.lease.holder();
    if (!holder) return { data: { holder: null, yours: false }, text: 'Nobody holds the lease, so everyone may edit.' };
    const yours = holder.client === session.client;
    const seconds = Math.ceil((holder.expires - Date.now()) / 1000);
    return {
      data: { holder: holder.client, yours, seconds },
      text: `${yours ? 'You hold' : `${JSON.stringify(holder.client)} holds`} the lease. It ends after ${seconds} s without an edit.`,
    };
  },
});
