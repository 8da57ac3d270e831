import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { History, Turn } from '../../workspace/history/history.ts';
import { withoutTurn, type Skipped } from '../../workspace/history/undo.ts';
import { revisionOf } from '../../workspace/stores/disk.ts';
import { changeReply } from '../core/change.ts';
import { editOptions } from '../core/options.ts';
import { Seen } from '../core/seen.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { turnLine } from './turn.ts';

/** The client's newest turn that still stands, so that undoing again goes further back. */
function latestOwn(history: History, client: string): Turn {
  const undone = new Set<number>();
  let newest: Turn | undefined;
  for (const turn of history.turns()) {
    newest ??= turn;
    if (undone.has(turn.id)) continue;
    if (turn.undoes !== undefined) undone.add(turn.undoes);
    else if (turn.client === client) return turn;
  }
  const others = newest ? ` To take back another, give its number. The newest is:\n${turnLine(newest)}` : '';
  throw new GandiError('E_NOT_FOUND', `You have no turn to take back in this project.${others}`);
}

const skippedLines = (skipped: Skipped[]) => skipped.map(({ file, reason }) => `Left ${file} alone: ${reason}.`);

export const undo = defineTool({
  name: 'undo',
  description: 'Take back a whole turn. Files that have been changed since are left alone.',
  input: z.strictObject({ turn: z.int().min(1).optional().describe('default: your latest'), ...editOptions }),
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi undo game.sb3' },
  async handle(input, { session }) {
    const workspace = session.editable(input.path);
    const { history, store } = workspace;
    return workspace.exclusively(async (now) => {
      const turn = input.turn === undefined ? latestOwn(history, session.client) : history.turn(input.turn);
      const { undone, skipped } = await withoutTurn(workspace, turn, now);
      if (!undone) {
        const cause = skipped.length ? skippedLines(skipped) : 'What it changed has been replaced since.';
        const next = `"restore" with turn ${turn.id} goes back to before it, dropping all later work.`;
        throw new GandiError('E_CONFLICT', lines(`Nothing of turn ${turn.id} can be taken back.`, cause, next), {
          skipped,
        });
      }
      const label = `undo turn ${turn.id}`;
      const author = { ...session.author(workspace, label, input.force), label, group: undefined, undoes: turn.id };
      const change = await workspace.change(author, () => undone, { restoring: true });
      await session.endTurn(workspace);
      await new Seen(session, workspace).follow(change);
      const summary = lines(
        `Took back ${skipped.length ? 'part of ' : ''}turn ${turn.id} (${turn.label}). Undoing turn ${change.turn} would redo it.`,
        skippedLines(skipped),
      );
      const reply = changeReply(change, summary, { undone: turn.id, skipped });
      if (change.changed.length) return reply;
      // An .sb3 also holds what no page shows, such as block ids and its compression.
      const [was, is] = [now, change.after].map((snapshot) => revisionOf(store.freeze(snapshot)));
      const effect =
        was === is
          ? 'That turn had changed nothing, so the project is as it was.'
          : `Rewrote ${session.show(store.path)} as it was before that turn. No page, costume, sound or setting differs.`;
      return { ...reply, data: { ...reply.data, rewritten: was !== is }, text: lines(summary, effect) };
    });
  },
});
