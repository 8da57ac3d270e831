import { join } from 'node:path';
import { thumbnailSheet } from '../../stage/thumbnails.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { makeStateFolder } from '../../workspace/state.ts';
import { asGandiError } from '../core/call.ts';
import { isFolder } from '../core/change.ts';
import type { Session } from '../core/session.ts';
import { lines, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { deliverPicture, pictureFormat } from '../runs/picture.ts';
import { changesBetween, type PageDiff } from './changes.ts';
import type { DiffInput } from './diff.ts';
import { factText } from './facts.ts';

/** How git names the missing side of an added or deleted file, on every system. */
const NOTHING = '/dev/null';

const pageText = ({ file, from = file, change, lines }: PageDiff) => [
  `--- ${change === 'added' ? NOTHING : `a/${from}`}`,
  `+++ ${change === 'removed' ? NOTHING : `b/${file}`}`,
  ...lines,
];

async function compare(input: DiffInput, session: Session): Promise<Reply> {
  const format = pictureFormat(session, input.picture);
  const sides = [input.before, input.after].map((path) => (path === NOTHING ? undefined : session.workspace(path)));
  // An .sb3 keeps no wording of plain pages, so beside one, a folder's are printed afresh too.
  const isWritten = sides.every((side) => !side || isFolder(side));
  const [before, after] = await Promise.all(
    sides.map(async (side) => {
      const snapshot = (await side?.load())?.snapshot;
      return !snapshot || isWritten ? snapshot : Snapshot.ofProject(snapshot.project, undefined, snapshot);
    }),
  );
  const { pages: all, facts, redrawn } = changesBetween(before, after);
  const pages = all.filter(({ file }) => file.toLowerCase().includes(input.filter?.toLowerCase() ?? ''));
  const home = sides[1] ?? sides[0];
  let { picture: savePath } = input;
  const isDrawn = home && redrawn.length > 0 && (input.gitPath === undefined || savePath !== undefined);
  if (isDrawn && savePath === undefined && session.caller === 'person') {
    makeStateFolder(home.store.stateFolder);
    savePath = join(home.store.stateFolder, 'diff.png');
  }
  const shown = isDrawn ? await deliverPicture(session, home, thumbnailSheet(redrawn, format), savePath) : undefined;
  const same = all.length + facts.length === 0;
  return {
    data: { same, pages, facts, picture: shown?.savedAs },
    text: lines(
      same && 'No page, costume, sound or setting differs.',
      facts.map(factText),
      shown && `Costumes before and after${shown.savedAs ? `: ${shown.savedAs}` : ' are in the picture.'}`,
      pages.length < all.length && `The filter leaves out ${all.length - pages.length} of the pages that differ.`,
      pages.flatMap(pageText),
    ),
    picture: shown?.picture,
    more: 'Give a filter.',
  };
}

export async function diffReply(input: DiffInput, session: Session): Promise<Reply> {
  if (input.gitPath === undefined) return compare(input, session);
  // Git gives up on all its other files if a driver fails.
  const reply = await compare(input, session).catch((error: unknown) => ({
    data: {},
    text: `It cannot be compared: ${asGandiError(error).message}`,
  }));
  // Git has a pager, and no way to ask for the rest.
  return { ...reply, uncut: true, text: `gandi diff ${quote(input.gitPath, Infinity)}\n${reply.text}` };
}
