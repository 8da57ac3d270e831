import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Turn } from '../../workspace/history/history.ts';
import { projectPath } from '../core/options.ts';
import type { OpenTurn } from '../core/session.ts';
import { some } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';

export const turnLine = ({ id, at, client, label, changes }: Turn): string =>
  `${id}. ${at.slice(0, 19)}Z ${client}: ${label}${changes.length ? ` [${some(changes, 3, ({ file }) => file)}]` : ''}`;

export const turn = defineTool({
  name: 'turn',
  description: 'List the turns that undo can take back. Each edit is a turn, or all those between begin and end.',
  input: z.strictObject({
    action: z.enum(['list', 'begin', 'end']).default('list'),
    label: z.string().optional(),
    path: projectPath,
  }),
  effect: 'run',
  command: { positionals: ['action'], example: 'gandi turn begin --label "add a boss"' },
  async handle({ action, label, path }, { session }) {
    const workspace = session.workspace(path);
    const { stateFolder } = workspace.store;
    if (action === 'list') {
      const turns = [...workspace.history.turns()];
      // A project that is damaged or gone still has its history, but a wrong path is an error.
      if (turns.length === 0) await workspace.load();
      return {
        data: {
          turns: turns.map(({ id, at, client, label, undoes, changes }) => ({
            id,
            at,
            client,
            label,
            undoes,
            files: changes.map(({ file }) => file),
          })),
        },
        text: turns.map(turnLine).join('\n') || 'No tool has changed this project yet.',
        more: 'The rest are older.',
      };
    }
    await workspace.load();
    if (action === 'end') {
      const apart = await session.endTurn(workspace);
      return {
        data: { open: false },
        text: apart ? 'Each edit is now a turn of its own.' : 'Your next edits make a new turn.',
      };
    }
    await session.memory.keep(stateFolder, 'turn', { group: randomUUID(), label } satisfies OpenTurn);
    return { data: { open: true }, text: 'Your edits now make one turn, until end, begin or undo.' };
  },
});
