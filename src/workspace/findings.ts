// Joins what the files' compilers find with what the checker finds, and gives each finding its place.
import { isError, type Diagnostic } from '../base/diagnostic.ts';
import { groupBy } from '../base/group.ts';
import type { Lazy } from '../base/lazy.ts';
import type { Editor } from '../blocks/index.ts';
import type { Finding } from '../check/index.ts';
import type { Origin } from '../check/source.ts';
import { MAIN_PAGE } from '../pages/arrange.ts';
import { assetFileName, stageOf, type Asset, type Target } from '../project/model.ts';
import { scriptsOf } from '../project/scripts/index.ts';
import { shortHash } from '../project/scripts/match.ts';
import { linesOf, roleOf } from './files/lines.ts';
import { manifestFile } from './files/manifest.ts';
import { MANIFEST, textOf } from './files/paths.ts';
import type { Snapshot } from './files/snapshot.ts';
import { diagnosticsOf, unitErrors, type State, type Unit } from './files/state.ts';

/** Loaded on first use, since a run checks nothing. */
const checker = () => import('../check/index.ts');

interface Entry {
  severity: Diagnostic['severity'];
  /** How to know it after an edit: what it says, and then ever more exactly where. */
  marks: [says: string, folder: string, script: string];
  /** Finding a line compiles printed pages, so it waits until the finding is wanted. */
  diagnostic: Lazy<Diagnostic>;
  /** False if it is only about what the compiler made. It too waits until it is wanted. */
  holds?: Lazy<boolean>;
}

function placeOf({ blockIds, asset, file }: Finding, unit: Unit | undefined): Pick<Diagnostic, 'file' | 'line'> {
  if (!unit) return { file: MANIFEST };
  const { folder, target, body, code } = unit;
  const lines =
    blockIds?.length && !diagnosticsOf(unit).some(({ rule }) => rule === 'limit') ? linesOf(code) : undefined;
  const line = blockIds?.map((id) => lines?.get(id)).find(Boolean);
  const own = blockIds ? MAIN_PAGE : (file ?? body.media.find((medium) => medium.asset === asset)?.path);
  return line ?? { file: `${folder}/${own ?? (target.isStage ? 'stage.json' : 'sprite.json')}` };
}

/** Undefined for a block that is just what a page says. */
function originOf(
  { blockIds = [] }: Finding,
  unit: Unit | undefined,
  { files, units, project }: State,
): Origin | undefined {
  if (!unit?.code.isBeyondCore) return undefined;
  const { code } = unit;
  const script = scriptsOf(code.target).find(({ blocks }) => blocks[0]!.id === blockIds.at(-1));
  if (!script || roleOf(code, script) === 'plain') return undefined;
  const place = linesOf(code).get(blockIds[0]!);
  const declared = [code, units[0]!.code].flatMap(({ scope }) => [...scope().data.values()]);
  return {
    line: place && textOf(files.get(place.file)!).split('\n')[place.line - 1],
    isDeclared: (id) => declared.some((it) => it.id === id),
    isShown: (id) => project.json.monitors.some((it) => it.id === id && it.visible),
  };
}

function entryOfFile(diagnostic: Diagnostic): Entry {
  const { severity, rule, message, file = '', source = '' } = diagnostic;
  const says = `${rule} ${message.replace(/sprites\/[^/]+/g, '')}`;
  return { severity, marks: [says, file, source], diagnostic: () => diagnostic };
}

/** The findings of the model, and of the files of those units that `isWanted`. Only `targets` are searched for faults. */
async function entriesOf(
  state: State,
  isWanted: (unit: Unit) => boolean,
  targets = state.project.json.targets,
  loader?: Editor,
): Promise<Entry[]> {
  const { loadingFaults, likelyBugs, unknownExtensionBlocks, holdsInSource } = await checker();
  const { project, units, diagnostics } = state;
  const unitOf = new Map(units.map((unit) => [unit.target, unit]));
  const isOfSource = (finding: Finding) => {
    const origin = originOf(finding, unitOf.get(finding.target!), state);
    return !origin || holdsInSource(finding, origin);
  };
  // Where files have errors the model is out of date, and a likely bug may be anywhere.
  const broken = [...diagnostics.filter(isError), ...units.flatMap(unitErrors)];
  const bugs = new Set(broken.length ? [] : likelyBugs(project));
  const ofModel = [...loadingFaults(project, state.manifest().editor, targets, loader), ...bugs];
  for (const { target } of units) ofModel.push(...unknownExtensionBlocks(target, state.extensions.categories));
  const entries = ofModel.flatMap((finding): Entry | [] => {
    const { severity, rule, message, subject, target, blockIds } = finding;
    const unit = target && unitOf.get(target);
    const diagnostic = () => ({ severity, rule, message, ...placeOf(finding, unit) });
    if (broken.some(({ file }) => file === diagnostic().file)) return [];
    return {
      severity,
      marks: [`${rule} ${subject ?? message}`, unit?.folder ?? '', blockIds?.at(-1) ?? ''],
      diagnostic,
      holds: () => !bugs.has(finding) || isOfSource(finding),
    };
  });
  return [...[...diagnostics, ...units.filter(isWanted).flatMap(diagnosticsOf)].map(entryOfFile), ...entries];
}

const placed = (entries: Entry[]) =>
  entries.flatMap(({ diagnostic, holds }) => (holds?.() === false ? [] : diagnostic()));

/** Reading pictures takes time, so those that `earlier` has are passed over. */
async function pictureWarnings(state: State, earlier?: State): Promise<Diagnostic[]> {
  const isNew = (asset: Asset) => !earlier?.project.assets.has(assetFileName(asset));
  return (await checker()).pictureFindings(state.project, state.manifest().editor, isNew).map((finding) => {
    const { severity, rule, message, target } = finding;
    return {
      severity,
      rule,
      message,
      ...placeOf(
        finding,
        state.units.find((unit) => unit.target === target),
      ),
    };
  });
}

const OLD_FORMAT: Diagnostic = {
  severity: 'warning',
  rule: 'old-format',
  file: MANIFEST,
  message:
    'This folder has format 1, so its pages are read by the rules of that time. Make any change with gandi, such as "patch", before you edit a page by hand. That upgrades them.',
};

/** Everything that is wrong with a project, errors and warnings. */
export const findingsOf = async ({ state, stored, files }: Snapshot): Promise<Diagnostic[]> => [
  ...(stored === files ? [] : [OLD_FORMAT]),
  ...placed(await entriesOf(state, () => true)),
  ...(await pictureWarnings(state)),
];

async function errorEntries(state: State, loader?: Editor): Promise<Entry[]> {
  const entries = await entriesOf(state, (unit) => unitErrors(unit).length > 0, undefined, loader);
  return entries.filter(({ severity }) => severity === 'error');
}

/** `loader` is the editor that has to accept the file, if not the project's own. */
export const errorsOf = async ({ state }: Snapshot, loader?: Editor): Promise<Diagnostic[]> =>
  placed(await errorEntries(state, loader));

/** Its rule, and a hash of what it says. */
const labelOf = ({ marks: [says] }: Entry) => `${says.split(' ', 1)[0]} ${shortHash(says)}`;

/** A project that is about to be unpacked, with a record of its errors, so that it can be packed as it came. */
export async function withErrorsRecorded(snapshot: Snapshot): Promise<Snapshot> {
  const { state } = snapshot;
  const cameWith = [...new Set((await errorEntries(state)).map(labelOf))];
  if (!cameWith.length) return snapshot;
  return snapshot.withFiles(new Map([[MANIFEST, manifestFile(() => ({ ...state.manifest(), cameWith }))()]]));
}

/** A folder's errors: those that it was unpacked with, and the others. */
export async function errorsByAge({ state }: Snapshot): Promise<{ old: Diagnostic[]; fresh: Diagnostic[] }> {
  const entries = await errorEntries(state);
  const isOld = (entry: Entry) => state.manifest().cameWith.includes(labelOf(entry));
  return { old: placed(entries.filter(isOld)), fresh: placed(entries.filter((entry) => !isOld(entry))) };
}

/** What a folder's files hold and its game lacks. A run can do without it, but a file for others must not. */
export const lossesOf = ({ state: { diagnostics, units } }: Snapshot): Diagnostic[] =>
  [...diagnostics, ...units.flatMap(diagnosticsOf)]
    .filter(({ rule }) => rule.startsWith('lost-'))
    .map((it) => ({ ...it, severity: 'error' }));

/** The editors that have every block and extension that a project uses. */
export const editorsOf = async ({ state }: Snapshot): Promise<(Editor | 'penguinmod')[]> =>
  (await checker()).editorsFor(state.project, state.manifest().editor);

function differsFrom({ units }: State): (unit: Unit) => boolean {
  const bodies = new Map(units.map(({ code, body }) => [code, body]));
  return ({ code, body }) => bodies.get(code)?.diagnostics !== body.diagnostics;
}

/** The targets that may load in another way than they do in `other`. */
function changedTargets({ project }: State, { project: other }: State): Target[] {
  const [stage, otherStage, others] = [stageOf(project), stageOf(other), new Set(other.json.targets)];
  if (stage.variables !== otherStage.variables || stage.lists !== otherStage.lists) return project.json.targets;
  const hasSameFile = (asset: Asset) =>
    project.assets.get(assetFileName(asset)) === other.assets.get(assetFileName(asset));
  return project.json.targets.filter(
    (target) => !others.has(target) || ![...target.costumes, ...target.sounds].every(hasSameFile),
  );
}

/** What is wrong after an edit and was not before. Lines move and sprites are renamed, so the closest match counts. */
export async function addedFindings({ state: before }: Snapshot, { state: after }: Snapshot): Promise<Diagnostic[]> {
  let now = await entriesOf(after, differsFrom(before), changedTargets(after, before));
  let earlier = now.length ? await entriesOf(before, differsFrom(after), changedTargets(before, after)) : [];
  for (const exactness of [3, 2, 1]) {
    const markOf = ({ marks }: Entry) => marks.slice(0, exactness).join('\n');
    const waiting = groupBy(earlier, markOf);
    now = now.filter((entry) => !waiting.get(markOf(entry))?.pop());
    earlier = [...waiting.values()].flat();
  }
  return [...placed(now), ...(await pictureWarnings(after, before))];
}

export const addedErrors = async (before: Snapshot, after: Snapshot): Promise<Diagnostic[]> =>
  (await addedFindings(before, after)).filter(isError);
