// An engine works on a copy, so what it writes beside a task's new files has to be brought back.
import { constants, copyFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SIDECAR_FOLDER } from '../engines/engine.ts';
import { filesUnder } from '../engines/files.ts';
import { confineTo } from '../workspace/confine.ts';
import { beforeWriting } from '../workspace/write-limit.ts';
import { repositoryOf } from './begin.ts';
import { loadEngine } from './engines/index.ts';
import { candidateOf, type Candidate } from './git/candidate.ts';
import { checkOut } from './git/checkout.ts';
import { scopeMatcher } from './scope.ts';
import type { Task } from './state/task.ts';
import type { Studio } from './studio.ts';
import { commits } from './terms.ts';

/** What a commit would hold, once each new file has its sidecars. An import that fails is for the build gate to report. */
export async function candidateWithSidecars(studio: Studio, task: Task): Promise<Candidate> {
  const { project, folder } = studio;
  const repository = await repositoryOf(studio);
  const [candidate, { sidecars }] = [await candidateOf(repository, task), await loadEngine(project.engine)];
  if (!sidecars || !commits(task.workflow)) return candidate;
  const inScope = scopeMatcher(task.contract.scope);
  const isMissing = (file: string) => !existsSync(join(project.projectRoot, file));
  const files = candidate.changes
    .flatMap(({ file, from }) => (!from && inScope(file) ? sidecars.of(file, project) : []))
    .filter(isMissing);
  if (files.length === 0) return candidate;

  const root = await checkOut(repository, folder, candidate.tree);
  const { logPath } = await studio.step('import', root, (_, step) => sidecars.make(step, { files }));
  const made = join(dirname(logPath), SIDECAR_FOLDER);
  for (const file of [...filesUnder(made)].filter(isMissing)) {
    const target = join(project.projectRoot, file);
    confineTo(project.projectRoot)(target);
    beforeWriting(target);
    copyFileSync(join(made, file), target, constants.COPYFILE_EXCL);
  }
  return candidateOf(repository, task);
}
