import type { Problem } from '../../../engines/engine.ts';
import { errorsIn, fileOf, warningsIn } from '../../../engines/godot/log.ts';
import { errorsOfDrive, type Session } from '../../../engines/godot/session.ts';

export interface Loaded {
  errors: Problem[];
  warnings: Problem[];
  /** The files that cannot be used, each with its share of the errors. */
  broken: Map<string, Problem[]>;
}

/** A shader's error does not name its file, and is logged only once, so no scene may load it first. */
const isShader = (file: string) => Number(file.endsWith('shader'));

/** Loads scripts, scenes and resources as the game would, with its autoloads in place. */
export async function load(session: Session, files: string[]): Promise<Loaded> {
  const paths = files.map((file) => (file.includes('://') ? file : `res://${file}`));
  const heard = await session.drive({ kind: 'load', files: paths.sort((a, b) => isShader(b) - isShader(a)) });
  const [errors, warnings, broken] = [[] as Problem[], warningsIn(heard.parts), new Map<string, Problem[]>()];
  let [file, own] = [undefined as string | undefined, [] as Problem[]];
  for (const part of heard.parts) {
    if (part.kind === 'file') [file, own] = [fileOf(part.text), []];
    if (part.kind === 'done') file = undefined;
    const found = [];
    if (part.kind === 'fault') found.push({ message: part.text });
    if (part.kind === 'broken' && own.length === 0) found.push({ message: 'It cannot be loaded.' });
    for (const problem of errorsIn([part])) {
      // A script that runs as its node is made may count on a game that has started.
      if (part.kind === 'nodes' && problem.file?.endsWith('.gd')) warnings.push(problem);
      else found.push(problem);
    }
    const placed = found.map((problem) => (file ? { file, ...problem } : problem));
    own.push(...placed);
    errors.push(...placed);
    if (part.kind === 'broken') broken.set(file!, own);
  }
  return { errors: errorsOfDrive(heard, errors), warnings, broken };
}
