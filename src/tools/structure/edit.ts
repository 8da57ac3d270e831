// What the structure tools share: checking options against the action, making the change and reporting on it.
import { GandiError } from '../../base/errors.ts';
import type { Project, Target } from '../../project/model.ts';
import type { Snapshot, TargetName } from '../../workspace/files/snapshot.ts';
import { asGandiError } from '../core/call.ts';
import { changeProject, changeReply, type EditOptions, type Outcome } from '../core/change.ts';
import { editOptions } from '../core/options.ts';
import type { Session } from '../core/session.ts';
import { chosenTarget } from '../core/target.ts';
import { lines, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';

/** Blocks that the reader should look at. */
export interface Pointer {
  /** The key in the reply's data. */
  key: string;
  heading: string;
  blocks: { target: TargetName; blockId: string }[];
}

export interface Edited {
  project: Project;
  summary: string;
  /** Said even if nothing changed. */
  note?: string;
  data?: object;
  pointers?: Pointer[];
  /** Blocks that the edit would break. It is refused if any of them can be seen. */
  obstacle?: { cause: string; next: string; blocks: Pointer['blocks'] };
  /** Something was renamed or deleted, and scenarios may name it. */
  dropsName?: true;
}

const SHOWN_PLACES = 12;

export const givenIn = (input: object, options: readonly string[] = Object.keys(input)): string[] =>
  options.filter((option) => (input as Record<string, unknown>)[option] !== undefined);

/** Refuses any option that `what` would not use. */
export function takesOnly(input: object, what: string, options: readonly string[]): void {
  const [stray] = givenIn(input).filter((it) => !options.includes(it) && it !== 'action' && !(it in editOptions));
  if (stray) throw new GandiError('E_USAGE', `"${stray}" does not go with ${what}, which takes ${options.join(', ')}.`);
}

export function needed<Value>(value: Value | undefined, option: string, what: string): Value {
  if (value === undefined) throw new GandiError('E_USAGE', `"${option}" is missing: ${what} needs it.`);
  return value;
}

/** Blocks that no one can see, such as a covered menu, have no line and are left out. */
function linesAt(snapshot: Snapshot, { blocks }: Pick<Pointer, 'blocks'>) {
  const found = blocks.flatMap(({ target, blockId }) => snapshot.locate(target, blockId) ?? []);
  return [...new Map(found.map((line) => [`${line.file}:${line.line}`, line])).values()].sort((a, b) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  );
}

const shown = (places: { file: string; line: number }[]) =>
  some(places, SHOWN_PLACES, ({ file, line }) => `${file}:${line}`);

function refuseObstacle(before: Snapshot, { obstacle }: Edited): void {
  const places = obstacle && linesAt(before, obstacle);
  if (!obstacle || !places?.length) return;
  throw new GandiError('E_USAGE', `${obstacle.cause}: ${shown(places)}. Nothing was changed. ${obstacle.next}`, {
    places,
  });
}

/** The edit has been made by now, so tests that cannot be read must not look like its failure. */
async function brokenScenarios(outcome: Outcome, path: string | undefined, session: Session) {
  const { linesBrokenBy } = await import('../playtest/test-files.ts');
  try {
    return {
      key: 'scenarios',
      heading: 'Scenarios that still use the old name',
      places: linesBrokenBy(outcome, path, session),
    };
  } catch (error) {
    return {
      key: 'scenarios',
      heading: '',
      places: [],
      fault: `The scenarios were not searched: ${asGandiError(error).message}`,
    };
  }
}

/** `edit` gets the project and a way to the sprite that the call means. */
export async function editStructure(
  session: Session,
  options: EditOptions & { target?: string },
  label: string,
  edit: (project: Project, target: () => Target, before: Snapshot) => Edited,
): Promise<Reply> {
  let edited!: Edited;
  const outcome = await changeProject(session, options, label, (before) => {
    const { project } = before;
    edited = edit(
      project,
      () => chosenTarget(session, session.workspace(options.path), project, options.target),
      before,
    );
    refuseObstacle(before, edited);
    return before.withProject(edited.project);
  });
  const { summary, note, data, pointers = [] } = edited;
  const scenarios = edited.dropsName ? await brokenScenarios(outcome, options.path, session) : undefined;
  const located = [
    ...pointers.map((pointer) => ({ ...pointer, places: linesAt(outcome.after, pointer) })),
    ...(scenarios ? [scenarios] : []),
  ];
  const listed = located.flatMap(({ heading, places }) => (places.length ? `${heading}: ${shown(places)}.` : []));
  const places = Object.fromEntries(located.map(({ key, places }) => [key, places]));
  const reply = changeReply(outcome, lines(summary, listed, scenarios?.fault), { ...data, ...places });
  return { ...reply, text: lines(note, reply.text) };
}
