// What the page shows of a project as it stands, and of how it came to be.
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { toPlayed } from '../../project/dialects/index.ts';
import { assetFileName, stageOf } from '../../project/model.ts';
import { thumbnailSheet } from '../../stage/thumbnails.ts';
import { callTool } from '../../tools/core/call.ts';
import { isFolder } from '../../tools/core/change.ts';
import { changesBetween } from '../../tools/diff/changes.ts';
import { neededIn } from '../../tools/extensions/needs.ts';
import { learnBefore } from '../../tools/extensions/prepare.ts';
import { undo } from '../../tools/history/undo.ts';
import { stampOfInputs } from '../../tools/playtest/test-files.ts';
import { studioFor } from '../../tools/studio/context.ts';
import { taskView } from '../../tools/studio/replies.ts';
import { isInside, realPath } from '../../workspace/confine.ts';
import { pagesIn, textOf } from '../../workspace/files/paths.ts';
import { findingsOf } from '../../workspace/findings.ts';
import type { Skipped } from '../../workspace/history/undo.ts';
import { isModule } from '../../workspace/source/paths.ts';
import { hashOf, statOf } from '../../workspace/stores/disk.ts';
import { hashOf as hashOfText } from '../secrets.ts';
import { action, asPerson, base64, pngUrl } from './action.ts';
import { rowsOf } from './rows.ts';

/** Changes whenever the project or a scenario does. */
export const stamp = action({}, async (_, { session, path }) => hashOfText(stampOfInputs({ path }, session)));

export const overview = action({}, async (_, { workspace, path }) => {
  const { snapshot } = await workspace.load();
  const undone = new Set<number | undefined>();
  const turns = [...workspace.history.turns()].map(({ id, at, client, label, undoes, changes }) => {
    if (!undone.has(id)) undone.add(undoes);
    return { id, at, client, label, undoes, isUndone: undone.has(id), files: changes.map(({ file }) => file) };
  });
  const targets = snapshot.state.units.map(({ folder, target: { name, isStage, costumes, currentCostume = 0 } }) => {
    const costume = costumes[currentCostume];
    return { name, isStage, folder, costume: costume && assetFileName(costume) };
  });
  return { name: basename(path), targets, turns, findings: await findingsOf(snapshot) };
});

/** The project for the player, unless its revision is `known`. Files whose hashes the page has come without content. */
export const game = action(
  { known: z.string().optional(), has: z.array(z.string()) },
  async ({ known, has }, { session, path, workspace }) => {
    await learnBefore('run', { path }, { session });
    const { snapshot, revision } = await workspace.load();
    if (revision === known) return null;
    const as = snapshot.playedIn;
    const { json, assets } = toPlayed(snapshot.project, as);
    const [held, isRemote] = [new Set(has), neededIn(snapshot).length > 0];
    const files = [...assets].map(([name, file]) => {
      const hash = hashOf(file);
      return { name, hash, content: held.has(hash) ? undefined : base64(file()) };
    });
    const comments = Object.values(stageOf(snapshot.project).comments).map(({ text }) => String(text));
    const settings = [as, ...comments.filter((text) => text.includes('_twconfig_'))].join('\n');
    return { revision, json: isRemote ? '' : JSON.stringify(json), as, settings, files, isRemote };
  },
);

export const scripts = action(
  { folder: z.string(), language: z.enum(['en', 'zh']) },
  async ({ folder, language }, { workspace }) => {
    const { files, state } = (await workspace.load()).snapshot;
    const code = state.units.find((unit) => unit.folder === folder)?.code;
    const { pages = [], extras = [] } = !code || code.failed ? {} : code.compiled();
    // A module shows with each sprite that has blocks from it.
    const modules = new Set(
      extras.flatMap(({ lines }) => [...lines.values()].map(({ file }) => file)).filter(isModule),
    );
    return [...pagesIn(files).filter((file) => file.startsWith(`${folder}/`)), ...[...modules].sort()].map((file) => {
      const items = pages.find((page) => page.file === file)?.items ?? [];
      return { file, rows: rowsOf(file, textOf(files.get(file)!), items, extras, language) };
    });
  },
);

export const turnChanges = action({ id: z.int() }, async ({ id }, { workspace }) => {
  const { history } = workspace;
  const turn = history.turn(id);
  const before = await history.restorePoint(turn);
  const written = [...history.filesOf(turn, 'after', before)].map(([path, file]) => [path, file?.() ?? null] as const);
  // A turn that replaced the whole project lists no files.
  const next = [...history.turns()].findLast((other) => other.id > id);
  const after = written.length
    ? before.withFiles(new Map(written))
    : await (next ? history.restorePoint(next) : workspace.load().then(({ snapshot }) => snapshot));
  const { pages, facts, redrawn } = changesBetween(before, after);
  return { pages, facts, picture: redrawn.length ? pngUrl(thumbnailSheet(redrawn)) : undefined };
});

/** Gives the files that were left alone. */
export const undoTurn = action({ id: z.int() }, async ({ id }, on) => {
  const { data } = await asPerson(on, () => callTool(undo, { turn: id, path: on.path, force: true }, on));
  return (data as { skipped: Skipped[] }).skipped.map(({ file }) => file);
});

export const studio = action({}, async (_, on) => {
  const found = isFolder(on.workspace) ? await studioFor(on, on.path) : undefined;
  const task = await found?.task();
  if (!found || !task) return null;
  const { contract, phase, repairRound, agents, gates, results, flags, commit, next, stale } = taskView(found, task);
  const root = found.project.projectRoot;
  const isShown = (file: string) => /\.png$/i.test(file) && statOf(file) && isInside(root, realPath(file));
  return {
    ...{ contract, phase, repairRound, agents, flags, next, stale, commit: commit?.id },
    gates: Object.entries(gates).map(([gate, verdict]) => {
      const { reason, details = [], logPath, pictures = [] } = results.find((result) => result.gate === gate) ?? {};
      const files = pictures.map((picture) => resolve(root, picture)).filter(isShown);
      return { gate, verdict, reason, details, logPath, pictures: files.map((file) => pngUrl(readFileSync(file))) };
    }),
  };
});
