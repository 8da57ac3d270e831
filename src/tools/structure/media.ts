// What the costume and sound tools share.
import { readFileSync, statSync } from 'node:fs';
import { parse } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { deleteMedium, findMedium, renameMedium, type MediumKind } from '../../project/edits/media.ts';
import { withinLimit } from '../../project/limits.ts';
import { sniff } from '../../project/media/sniff.ts';
import type { Session } from '../core/session.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, givenIn, needed, takesOnly } from './edit.ts';
import { afterMediumDelete, afterRename } from './references.ts';
import type { CostumeInput, SoundInput } from './tools.ts';

export interface Source {
  bytes: Uint8Array;
  /** How an error speaks of it. */
  label: string;
  /** A file's name without its ending. */
  name?: string;
}

type Given = Pick<CostumeInput, 'svg' | 'base64' | 'file' | 'dataFormat'>;

function readSource(session: Session, { svg, base64, file }: Given): Source {
  if (svg !== undefined) return { bytes: Buffer.from(svg), label: '"svg"' };
  if (file === undefined)
    return { bytes: Buffer.from(base64!.replace(/^data:[^,]*,/, ''), 'base64'), label: '"base64"' };
  const path = session.resolve(file);
  const stats = statSync(path);
  if (!stats.isFile()) throw new GandiError('E_USAGE', `${file} is not a file. Name one.`);
  withinLimit('archiveBytes', stats.size, file);
  return { bytes: readFileSync(path), label: file, name: parse(file).name.normalize('NFC') };
}

/** The bytes from the one of `ways` that is given. */
export function sourceOf(session: Session, given: Given, ways: string[]): Source {
  if (givenIn(given, ways).length !== 1) throw new GandiError('E_USAGE', `Give exactly one of ${ways.join(', ')}.`);
  const source = readSource(session, given);
  const [said, found] = [given.dataFormat?.toLowerCase().replace('jpeg', 'jpg'), sniff(source.bytes)];
  if (said && found && said !== found)
    throw new GandiError('E_USAGE', `${source.label} holds ${found}, not ${said}. Leave out "dataFormat".`);
  return source;
}

export function whichOne(kind: MediumKind, { action, name, index }: CostumeInput | SoundInput): string | number {
  if ((name === undefined) === (index === undefined))
    throw new GandiError('E_USAGE', `Say which ${kind} to ${action}, by either "name" or "index".`);
  return (name ?? index)!;
}

export function renameOrDelete(session: Session, kind: MediumKind, input: CostumeInput | SoundInput): Promise<Reply> {
  const { action = '' } = input;
  takesOnly(input, action, ['target', 'name', 'index', ...(action === 'rename' ? ['newName'] : ['anyway'])]);
  const wanted = whichOne(kind, input);
  return editStructure(session, input, `${action} ${kind}`, (project, target) => {
    const medium = findMedium(target(), kind, wanted);
    if (action === 'delete') return afterMediumDelete(project, deleteMedium(project, medium), medium, input.anyway);
    const newName = needed(input.newName, 'newName', action);
    return afterRename(project, renameMedium(project, medium, newName), medium, newName);
  });
}
