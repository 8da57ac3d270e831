import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import {
  createData,
  dataRefs,
  deleteData,
  describeData,
  renameAllData,
  renameData,
  setData,
  storedOf,
} from '../../project/edits/data.ts';
import { showMonitor } from '../../project/edits/monitors.ts';
import { namesOf } from '../../project/edits/names.ts';
import type { DataRef } from '../../project/edits/references.ts';
import { stageOf, type Project, type Target, type Value } from '../../project/model.ts';
import type { DataKind } from '../../project/scripts/index.ts';
import { isPage } from '../../workspace/files/paths.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { textsOf } from '../../workspace/source/codes.ts';
import { canRename } from '../../workspace/source/data.ts';
import type { Session } from '../core/session.ts';
import { plural, quote, showValue, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, needed, takesOnly, type Edited } from './edit.ts';
import { itemsIn, plain } from './list-text.ts';
import { afterDelete, afterRename } from './references.ts';
import type { VariableInput } from './tools.ts';

const WHICH = ['name', 'type', 'scope', 'target'];
const OPTIONS = { create: ['value', 'visible'], set: ['value', 'visible'], rename: ['newName'], delete: [] };
const SHOWN_CHOICES = 6;

const kindIn = ({ type, value }: VariableInput): DataKind | undefined =>
  type === 'scalar' ? 'variable' : (type ?? (Array.isArray(value) ? 'list' : undefined));

function valueFor(kind: DataKind, value: Value | Value[]): Value | Value[] {
  if (Array.isArray(value)) {
    if (kind === 'list') return value;
    throw new GandiError('E_USAGE', 'A variable holds one value. For several, make "type" list.');
  }
  return kind === 'variable' ? plain(value) : itemsIn(String(value));
}

const showStored = (value: Value | Value[]) => (Array.isArray(value) ? plural(value.length, 'item') : showValue(value));

/** Whose variable the call names, if it says. */
function ownerIn({ scope, target: named }: VariableInput, project: Project, target: () => Target): Target | undefined {
  if (named === undefined && scope !== 'local') return scope && stageOf(project);
  const owner = target();
  if (scope && owner.isStage !== (scope === 'global')) {
    throw new GandiError(
      'E_USAGE',
      `The stage's variables are global and a sprite's are local, so "scope" ${scope} does not go with ${owner.name}. Leave one out.`,
    );
  }
  return owner;
}

/** The compiler made it, and the source has no name for it. */
const isMade = (snapshot: Snapshot, data: DataRef) => snapshot.useOf(data.owner, data).identifier === undefined;

function findData(input: VariableInput, snapshot: Snapshot, owner: Target | undefined): DataRef {
  const { project } = snapshot;
  const [kind, stage] = [kindIn(input), stageOf(project)];
  const owners = !owner ? project.json.targets : input.scope || owner === stage ? [owner] : [owner, stage];
  const known = owners.flatMap(dataRefs).filter((data) => data.kind === (kind ?? data.kind) && !isMade(snapshot, data));
  const named = known.filter(({ name }) => name === input.name);
  const nearest = named.filter((data) => data.owner === (owner ?? stage));
  const [found, ...others] = nearest.length ? nearest : named;
  if (!found) {
    const hint = suggest(input.name, namesOf(known));
    throw new GandiError(
      'E_NOT_FOUND',
      `There is no ${kind ?? 'variable or list'} ${quote(input.name)} there. ${hint}`,
    );
  }
  if (others.every((other) => other.kind === found.kind && other.owner === found.owner)) return found;
  const choices = some([found, ...others], SHOWN_CHOICES, describeData);
  throw new GandiError('E_USAGE', `That could be ${choices}. Say which, with "target" or "type".`);
}

/** The same variable in a later state of the project. */
const foundAgain = (project: Project, before: Project, { owner, kind, name }: Omit<DataRef, 'id'>) =>
  dataRefs(project.json.targets[before.json.targets.indexOf(owner)]!).find(
    (it) => it.kind === kind && it.name === name,
  );

function create(input: VariableInput, before: Project, owner: Target): Edited {
  const { name, visible } = input;
  const kind = kindIn(input) ?? 'variable';
  const value = valueFor(kind, input.value ?? (kind === 'list' ? [] : 0));
  const existed = !!foundAgain(before, before, { owner, kind, name });
  const project = existed ? before : createData(before, owner, kind, name, value);
  const data = foundAgain(project, before, { owner, kind, name })!;
  const said = `${describeData(data)} (${showStored(storedOf(data)[1])})`;
  return {
    project: visible === undefined ? project : showMonitor(project, data, visible),
    summary: existed ? '' : `Created ${said}.`,
    note: existed ? `The project has ${said} already, and it keeps its value. "set" changes it.` : undefined,
    data: { name, existed },
  };
}

function set({ value, visible }: VariableInput, before: Project, data: DataRef): Edited {
  needed(value ?? visible, 'value', 'set');
  const shown = visible === undefined ? before : showMonitor(before, data, visible);
  if (value === undefined)
    return { project: shown, summary: `${visible ? 'Showing' : 'Hiding'} ${describeData(data)}.` };
  const stored = valueFor(data.kind, value);
  return { project: setData(shown, data, stored), summary: `Set ${describeData(data)} to ${showStored(stored)}.` };
}

/** The project in which the compiler's own variables have given up a name. The next build names them again. */
function withNameFree(snapshot: Snapshot, name: string): Project {
  const { project } = snapshot;
  const rivals = project.json.targets.flatMap(dataRefs).filter((it) => it.name === name && isMade(snapshot, it));
  return rivals.length ? renameAllData(project, new Map(rivals.map((it) => [it, `${name} (${it.id})`]))) : project;
}

/** Only source can say what holds records, and how a variable with a computed start is written. */
function expectFollowable({ action, newName, value }: VariableInput, snapshot: Snapshot, data: DataRef): void {
  const { role, file } = snapshot.useOf(data.owner, data);
  const refuse = (cause: string) => {
    throw new GandiError('E_USAGE', `${cause} Nothing was changed. Edit ${file ?? 'its page'} instead.`);
  };
  if (action === 'set' && value !== undefined && role === 'memory')
    refuse(`${quote(data.name)} holds records or arrays.`);
  if (action === 'delete' && file) refuse(`Code gives ${quote(data.name)} its value.`);
  if (
    action === 'rename' &&
    file &&
    !canRename(textsOf(snapshot.files, isPage), { ...data, identifier: data.name }, newName ?? 'name')
  )
    refuse(`${quote(data.name)} needs a name that JavaScript allows, and that the code does not use yet.`);
}

export async function editVariable(session: Session, input: VariableInput): Promise<Reply> {
  const { action } = input;
  takesOnly(input, action, [...WHICH, ...OPTIONS[action]]);
  return editStructure(session, input, `${action} variable`, (project, target, snapshot) => {
    const owner = ownerIn(input, project, target);
    if (action === 'create') {
      const free = withNameFree(snapshot, input.name);
      return create(input, free, free.json.targets[project.json.targets.indexOf(owner ?? stageOf(project))]!);
    }
    const data = findData(input, snapshot, owner);
    expectFollowable(input, snapshot, data);
    if (action === 'set') return set(input, project, data);
    if (action === 'delete') return afterDelete(project, deleteData(project, data), data);
    const name = needed(input.newName, 'newName', action);
    const free = withNameFree(snapshot, name);
    const renamed = renameData(
      free,
      { ...data, owner: free.json.targets[project.json.targets.indexOf(data.owner)]! },
      name,
    );
    return afterRename(project, renamed, data, name);
  });
}
