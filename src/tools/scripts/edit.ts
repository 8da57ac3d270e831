import { GandiError } from '../../base/errors.ts';
import { stageOf, type Target } from '../../project/model.ts';
import { dataFinder, scriptsOf, writeScripts } from '../../project/scripts/index.ts';
import { likenessOf } from '../../project/scripts/replace.ts';
import { LAYOUT } from '../../workspace/files/layout.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { changeProject, changeReply } from '../core/change.ts';
import { Seen } from '../core/seen.ts';
import type { Session } from '../core/session.ts';
import { chosenTarget } from '../core/target.ts';
import { plural } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import type { ApplyInput } from './apply.ts';
import { pageFiles, scriptIndex, type Span } from './choose.ts';
import { applyPage } from './page.ts';
import { applyXml } from './xml.ts';

function checkForm({ page, xml, mode, script }: ApplyInput): void {
  if ((page === undefined) === (xml === undefined))
    throw new GandiError('E_USAGE', 'Give the scripts as exactly one of "page" and "xml".');
  if ((mode === 'replaceScript') !== (script !== undefined))
    throw new GandiError('E_USAGE', 'The mode replaceScript and "script" go together. Give both, or neither.');
}

function spanOf(target: Target, { mode, script }: ApplyInput): Span {
  const { length } = scriptsOf(target);
  if (script === undefined) return { from: mode === 'append' ? length : 0, to: length };
  const from = scriptIndex(target, script);
  return { from, to: from + 1 };
}

/** A change on any page can renumber the scripts, so all of them count. */
function expectSeen(seen: Seen, snapshot: Snapshot, target: Target, replacesAll: boolean): void {
  const files = pageFiles(snapshot, target);
  for (const file of files) seen.expectUnchanged(snapshot, file);
  const unread = replacesAll && files.some(seen.knows) && files.find((file) => !seen.knows(file));
  if (!unread) return;
  const message = `This would also replace the scripts in ${unread}, which you have not read. Nothing was written. Read it first.`;
  throw new GandiError('E_CONFLICT', message, { file: unread });
}

const counterpart = ({ project }: Snapshot, { name, isStage }: Target) =>
  project.json.targets.find((it) => it.name === name && it.isStage === isStage)!;

/** An edited script that grows into its neighbour is moved clear, but one that is replaced by number stays put. */
function keepPosition(before: Snapshot, after: Snapshot, old: Target, index: number): Snapshot {
  const isLaidOut = before.files.has(`${before.pagesOf(old).folder}/${LAYOUT}`);
  if (!isLaidOut) return after;
  const [target, { x, y }] = [counterpart(after, old), scriptsOf(old)[index]!];
  const scripts = scriptsOf(target);
  const added = scripts.slice(index, index + 1 + scripts.length - scriptsOf(old).length);
  if (!added.length || added.some((it) => it.x === x && it.y === y)) return after;
  const moved = writeScripts(target, scripts.with(index, { ...added[0]!, x, y }));
  const { project } = after;
  const targets = project.json.targets.map((it) => (it === target ? moved : it));
  return after.withProject({ ...project, json: { ...project.json, targets } });
}

/** A script that was given again just as it stood counts as neither added nor removed. */
function countChanges({ before, after }: Record<'before' | 'after', Snapshot>, old: Target) {
  const balance = new Map<string, number>();
  for (const [snapshot, step] of [
    [before, -1],
    [after, 1],
  ] as const) {
    const target = counterpart(snapshot, old);
    const find = dataFinder(target, stageOf(snapshot.project));
    for (const { hash } of scriptsOf(target).map((it) => likenessOf(it, find)))
      balance.set(hash, (balance.get(hash) ?? 0) + step);
  }
  const total = (sign: number) => [...balance.values()].reduce((sum, count) => sum + Math.max(0, sign * count), 0);
  return { added: total(1), removed: total(-1), scripts: scriptsOf(counterpart(after, old)).length };
}

export async function applyScripts(session: Session, input: ApplyInput): Promise<Reply> {
  checkForm(input);
  const { page, xml, mode, scope } = input;
  const workspace = session.workspace(input.path);
  let target!: Target;
  const outcome = await changeProject(session, input, `apply scripts (${mode})`, (before) => {
    target = chosenTarget(session, workspace, before.project, input.target);
    if (mode !== 'append') expectSeen(new Seen(session, workspace), before, target, mode === 'replace');
    const span = spanOf(target, input);
    const after =
      xml === undefined ? applyPage(before, target, span, page!, scope) : applyXml(before, target, span, xml, scope);
    return mode === 'replaceScript' ? keepPosition(before, after, target, span.from) : after;
  });
  if (mode === 'replace' && !outcome.dryRun && !outcome.outPath)
    await new Seen(session, workspace).learn(outcome.after, pageFiles(outcome.after, target));
  const counts = countChanges(outcome, target);
  const summary = `${target.name}: ${plural(counts.added, 'script')} added, ${counts.removed} removed, ${counts.scripts} in all.`;
  return changeReply(outcome, summary, { target: target.name, ...counts });
}
