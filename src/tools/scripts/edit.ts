import { GandiError } from '../../base/errors.ts';
import type { Target } from '../../project/model.ts';
import { scriptsOf, writeScripts } from '../../project/scripts/index.ts';
import { heightOf, makeRoomUnder } from '../../project/scripts/layout.ts';
import { hasSource } from '../../project/source-comments.ts';
import { LAYOUT } from '../../workspace/files/layout.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { changeProject, changeReply } from '../core/change.ts';
import { Seen } from '../core/seen.ts';
import type { Session } from '../core/session.ts';
import { chosenTarget } from '../core/target.ts';
import { lines, plural, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import type { ApplyInput } from './apply.ts';
import { pageFiles, scriptIndex, scriptTexts, type Span } from './choose.ts';
import { Numbering, scriptHashes } from './numbering.ts';
import { applyPage, valuesNotTaken } from './page.ts';
import { applyXml } from './xml.ts';

function checkForm({ page, xml, mode, script }: ApplyInput): void {
  if ((page === undefined) === (xml === undefined))
    throw new GandiError('E_USAGE', 'Give the scripts as exactly one of "page" and "xml".');
  if ((mode === 'replaceScript') !== (script !== undefined))
    throw new GandiError('E_USAGE', 'The mode replaceScript and "script" go together. Give both, or neither.');
}

function spanOf(snapshot: Snapshot, target: Target, { mode, script }: ApplyInput): Span {
  const { length } = snapshot.scriptsOf(target);
  if (script === undefined) return { from: mode === 'append' ? length : 0, to: length };
  const from = scriptIndex(snapshot, target, script);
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

/** An edited script that grows into its neighbour is moved clear, but here it stays put and the neighbour gives way. */
function keepPosition(before: Snapshot, after: Snapshot, old: Target, index: number): Snapshot {
  const isLaidOut = before.files.has(`${before.folderOf(old)}/${LAYOUT}`);
  if (!isLaidOut) return after;
  const [target, replaced] = [counterpart(after, old), before.scriptsOf(old)[index]!];
  const { x, y } = replaced;
  const scripts = after.scriptsOf(target);
  const added = scripts.slice(index, index + 1 + scripts.length - before.scriptsOf(old).length);
  if (!added.length) return after;
  const inPlace = added.find((it) => it.x === x && it.y === y);
  const heir = inPlace ?? { ...added[0]!, x, y };
  const placed = inPlace
    ? target
    : writeScripts(
        target,
        scriptsOf(target).map((it) => (it === added[0] ? heir : it)),
      );
  const spaced = makeRoomUnder(placed, heir, heightOf(replaced));
  if (spaced === target) return after;
  const { project } = after;
  const targets = project.json.targets.map((it) => (it === target ? spaced : it));
  return after.withProject({ ...project, json: { ...project.json, targets } });
}

/** A script that was given again just as it stood counts as neither added nor removed. */
function countChanges({ before, after }: Record<'before' | 'after', Snapshot>, old: Target) {
  const now = counterpart(after, old);
  const marksOf = [old, now].some(hasSource) ? scriptTexts : scriptHashes;
  const [were, are] = [marksOf(before, old), marksOf(after, now)];
  const balance = new Map<string, number>();
  for (const hash of were) balance.set(hash, (balance.get(hash) ?? 0) - 1);
  for (const hash of are) balance.set(hash, (balance.get(hash) ?? 0) + 1);
  const total = (sign: number) => [...balance.values()].reduce((sum, count) => sum + Math.max(0, sign * count), 0);
  return { added: total(1), removed: total(-1), scripts: are.length };
}

export async function applyScripts(session: Session, input: ApplyInput): Promise<Reply> {
  checkForm(input);
  const { page, xml, mode, scope } = input;
  const workspace = session.workspace(input.path);
  const numbering = new Numbering(session, workspace);
  let target!: Target;
  const outcome = await changeProject(session, input, `apply scripts (${mode})`, (before) => {
    target = chosenTarget(session, workspace, before.project, input.target);
    if (mode !== 'append') expectSeen(new Seen(session, workspace), before, target, mode === 'replace');
    const span = spanOf(before, target, input);
    if (/^\d+$/.test(String(input.script))) numbering.expectSameScript(before, target, span.from);
    const after =
      xml === undefined
        ? applyPage(before, target, span, page!, mode === 'replace', scope)
        : applyXml(before, target, span, xml, scope);
    return mode === 'replaceScript' ? keepPosition(before, after, target, span.from) : after;
  });
  const { before, after } = outcome;
  if (!outcome.dryRun && !outcome.outPath) {
    if (mode === 'replace') await new Seen(session, workspace).learn(after, pageFiles(after, target));
    if (numbering.isCurrent(before, target)) await numbering.learn(after, [counterpart(after, target)]);
  }
  const counts = countChanges(outcome, target);
  const summary = `${target.name}: ${plural(counts.added, 'script')} added, ${counts.removed} removed, ${counts.scripts} in all.`;
  const keptValues = page === undefined ? [] : valuesNotTaken(before, target, page);
  const notes = keptValues.map(
    (name) => `${quote(name)} exists and keeps its value, not the one in the page. "variable set" changes it.`,
  );
  const reply = changeReply(outcome, summary, { target: target.name, ...counts, keptValues });
  return { ...reply, text: lines(notes, reply.text) };
}
