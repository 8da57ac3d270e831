// Requests that change an editor's project, and what is said when their answer does not come.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { GandiError } from '../base/errors.ts';
import { assetFileName, type Asset, type Project } from '../project/model.ts';
import { usageOf } from '../project/scripts/usage.ts';
import { upload } from './assets.ts';
import type { Change } from './change.ts';
import { codeSourcesOf, extensionsOf } from './foreign-code.ts';
import type { EditorLink } from './link.ts';
import type { Outcome, Terms } from './page/operations.ts';
import type { EditorKind } from './page/page.ts';
import type { Reading } from './page/project.ts';

/** The editor, and the state of it that a request starts from. */
export interface Basis {
  link: EditorLink;
  kind: EditorKind;
  project: Project;
  generation: string;
  revision: string;
  base: string;
  /** Projects whose third-party code the person has agreed to run. */
  approved: Project[];
  signal?: AbortSignal;
  timeoutMs: number;
}

const SETTLE_MS = 3000;
const POLL_MS = 100;
/** How long a call that replaces the whole project stays to see the end. */
const REPLACE_WAIT_MS = 15_000;
const UNANSWERED = ['E_EDITOR_TIMEOUT', 'E_EDITOR_GONE', 'E_CANCELLED', 'E_LIMIT'];

/** Whether a request that failed so may have been carried out all the same. */
export const isUnanswered = (error: unknown): error is GandiError =>
  error instanceof GandiError && UNANSWERED.includes(error.code);

/** Calls off a request whose answer did not come. Gives how it stands, if the page can say. */
export const settled = ({ link, generation }: Basis, operationId: string): Promise<Outcome | null> =>
  link.call('settle', { operationId, generation }, { timeoutMs: SETTLE_MS }).catch(() => null);

const outcomeUnknown = ({ code, message }: GandiError): GandiError =>
  new GandiError(
    code,
    `${message} It is not known whether the change was made, so read the project before you try again. "turn" lists the restore point.`,
    { outcome: 'unknown' },
  );

function unapprovedIn(project: Project, { project: current, approved }: Basis): string[] {
  const known = new Set([current, ...approved].flatMap(codeSourcesOf));
  const source = codeSourcesOf(project).find((it) => !known.has(it));
  if (source !== undefined) {
    throw new GandiError(
      'E_UNSUPPORTED',
      `The editor would run third-party code from ${source.slice(0, 200)}, so nothing was changed. Install that extension in the editor first.`,
    );
  }
  const agreed = approved.flatMap((it) => extensionsOf(it).foreign);
  return extensionsOf(project).foreign.filter((id) => !agreed.includes(id));
}

/** An editor takes another's return blocks without a word, and then cannot show or play them. */
function expectOwnDialect(project: Project, { kind, project: current }: Basis): void {
  const isForeign = ({ json }: Project) => json.targets.some((target) => (usageOf(target).returns ?? kind) !== kind);
  if (!isForeign(project) || isForeign(current)) return;
  throw new GandiError(
    'E_UNSUPPORTED',
    `The project's custom blocks are of a form that this editor lacks, so nothing was changed. "export" with "for" set to ${kind} converts them where it can.`,
  );
}

/** Sends files and then a request. Gives undefined where the answer was lost and the page says that it went ahead. */
async function send<Result>(
  basis: Basis,
  project: Project,
  files: Map<string, Uint8Array>,
  request: (terms: Terms) => Promise<Result>,
): Promise<{ operationId: string; result?: Result }> {
  const { link, generation, base, signal, timeoutMs } = basis;
  const [operationId, unapproved] = [randomUUID().slice(0, 8), unapprovedIn(project, basis)];
  expectOwnDialect(project, basis);
  let isSent = false;
  try {
    await upload(link, operationId, files, { signal, timeoutMs });
    const deadline = Date.now() + timeoutMs;
    isSent = true;
    const result = await request({ operationId, generation, base, deadline, cloud: link.rights.cloud, unapproved });
    return { operationId, result };
  } catch (error) {
    if (!isUnanswered(error)) throw error;
    const outcome = await settled(basis, operationId);
    if (outcome?.state === 'completed' || outcome?.state === 'loading') return { operationId };
    if (isSent && (!outcome || outcome.state === 'undoing' || outcome.lostProject)) throw outcomeUnknown(error);
    throw new GandiError(error.code, `${error.message} Nothing was changed.`, { outcome: 'unchanged' });
  }
}

/** An editor would look for a missing file on the network. */
function bytesOf(project: Project, asset: Asset): Uint8Array {
  const file = project.assets.get(assetFileName(asset));
  if (file) return file();
  throw new GandiError(
    'E_BAD_PROJECT',
    `The file of ${JSON.stringify(asset.name)} is missing from the project, so the editor was left as it is. Replace or delete that costume or sound.`,
  );
}

export async function applyChange(basis: Basis, project: Project, change: Change): Promise<Reading | undefined> {
  const files = new Map<string, Uint8Array>();
  for (const { added } of change.targets) {
    // An editor looks for a costume by its id and format, and for a sound by its file name.
    for (const costume of added?.costumes ?? [])
      files.set(`${costume.assetId}.${costume.dataFormat}`, bytesOf(project, costume));
    for (const sound of added?.sounds ?? []) files.set(assetFileName(sound), bytesOf(project, sound));
  }
  const { link, signal, timeoutMs } = basis;
  const call = (terms: Terms) => link.call('apply', { ...terms, change }, { signal, timeoutMs });
  return (await send(basis, project, files, call)).result;
}

function archiveFor(basis: Basis, project: Project) {
  for (const { costumes, sounds } of project.json.targets)
    for (const asset of [...costumes, ...sounds]) bytesOf(project, asset);
  const lacking = [...project.assets].filter(([name]) => !basis.project.assets.has(name));
  const uploads = new Map(lacking.map(([name, file]) => [name, file()]));
  // For another editor's name, TurboWarp and Gandi wait on a dialog. They save under their own name anyway.
  const meta = { ...project.json.meta, platform: undefined };
  uploads.set('project.json', Buffer.from(JSON.stringify({ ...project.json, meta })));
  return { uploads, files: [...project.assets.keys(), 'project.json'] };
}

/** Loads a whole project. An edit has to see the end. Any other load may be left under way, for `status` to follow. */
export async function replaceProject(basis: Basis, project: Project, isEdit: boolean): Promise<Outcome> {
  const { link, signal, timeoutMs } = basis;
  const { uploads, files } = archiveFor(basis, project);
  const call = (terms: Terms) => link.call('replace', { ...terms, files, isEdit }, { signal, timeoutMs });
  const { operationId } = await send(basis, project, uploads, call);
  try {
    for (const end = Date.now() + (isEdit ? timeoutMs : REPLACE_WAIT_MS); Date.now() < end; await sleep(POLL_MS)) {
      const { replacements } = await link.call('state', {}, { signal, timeoutMs: end - Date.now() });
      const outcome = replacements.find((it) => it.operationId === operationId);
      if (!outcome) throw new GandiError('E_EDITOR_GONE', "The editor's tab was reloaded.");
      if (outcome.state !== 'loading') return outcome;
    }
    throw new GandiError('E_EDITOR_TIMEOUT', `The editor is still loading after ${timeoutMs / 1000} s.`);
  } catch (thrown) {
    const error = thrown as GandiError;
    if (!isEdit && ['E_EDITOR_TIMEOUT', 'E_CANCELLED'].includes(error.code)) return { operationId, state: 'loading' };
    throw outcomeUnknown(error);
  }
}

/** What the editor has against loading a project, if anything. It ends up with the one that it had. */
export async function tryProject(basis: Basis, project: Project): Promise<string | undefined> {
  const { link, signal, timeoutMs } = basis;
  const { uploads, files } = archiveFor(basis, project);
  const call = (terms: Terms) => link.call('trial', { ...terms, files }, { signal, timeoutMs });
  const { result } = await send(basis, project, uploads, call);
  if (result) return result.objection;
  throw new GandiError(
    signal?.aborted ? 'E_CANCELLED' : 'E_EDITOR_TIMEOUT',
    'The editor had begun to load the project, and its verdict did not come. It puts its own project back by itself; "status" says when it is ready.',
    { outcome: 'unknown' },
  );
}
