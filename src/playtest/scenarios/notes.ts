// What the runs of a scenario say about how far its verdict can be trusted.
import type { Note, Played } from '../../runner/index.ts';
import { verdictNotes } from '../conditions/verdict.ts';
import type { Plan } from './plan.ts';

/** These are about `said` and pictures, and no verdict depends on them. */
const BESIDE_THE_POINT: Note['kind'][] = ['cut', 'font'];

/** One seed may well leave these idle, so they count only if every seed does. */
const OF_EVERY_SEED: Note['kind'][] = ['idle-input', 'no-clone'];

/** The notes of every step of one run. */
export function notesOfRun({ steps, expectations }: Plan, { result, stepNotes = [] }: Played): Note[] {
  const hasSteps = steps.filter(({ kind }) => kind === 'play').length > 1;
  const ofLastStep = new Set(stepNotes.at(-1)?.map(({ message }) => message));
  return [
    ...stepNotes.flatMap((notes, at) =>
      notes.map((note) => (hasSteps ? { ...note, message: `Step ${at + 1}: ${note.message}` } : note)),
    ),
    ...result.notes.filter(({ message }) => !ofLastStep.has(message)),
    ...(result.checks ?? []).flatMap((verdict, at) => verdictNotes(expectations[at]!.condition, verdict)),
  ].filter(({ kind }) => !BESIDE_THE_POINT.includes(kind));
}

/** Takes the notes of each seed, in order. Of each kind, it keeps those of the first seed that has any. */
export function notesOfSeeds(runs: Note[][]): Note[] {
  const [first = []] = runs;
  const isInEvery = ({ message }: Note) => runs.every((notes) => notes.some((note) => note.message === message));
  const kept = first.filter((note) => OF_EVERY_SEED.includes(note.kind) && isInEvery(note));
  for (const notes of runs) {
    const known = new Set([...OF_EVERY_SEED, ...kept.map(({ kind }) => kind)]);
    kept.push(...notes.filter(({ kind }) => !known.has(kind)));
  }
  return kept;
}
