// The user's git hooks, run as "git commit" runs them: in the working folder, with an index that holds the commit.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { runProgram, type ProgramOptions } from '../../engines/program.ts';
import { inTempFolder, NOT_INHERITED, type Repository } from './repository.ts';

const SHOWN_OUTPUT = 2000;

export interface Hooked {
  /** A hook may add to it. */
  message: string;
  /** What the index holds afterwards. */
  tree: string;
}

/** Throws if a hook refuses. Undefined if there is none. `post-commit` is not run, since it could push. */
export function runUserHooks(
  repository: Repository,
  { tree, message }: Hooked,
  limits: Pick<ProgramOptions, 'timeoutMs' | 'signal'>,
): Promise<Hooked | undefined> {
  return inTempFolder(async (folder) => {
    const file = join(folder, 'COMMIT_EDITMSG');
    const hooksFolder = await repository.gitPath('hooks');
    const hooks = Object.entries({
      'pre-commit': [],
      'prepare-commit-msg': [file, 'message'],
      'commit-msg': [file],
    }).filter(([name]) => [name, `${name}.exe`].some((program) => existsSync(join(hooksFolder, program))));
    if (hooks.length === 0) return undefined;
    const env = { GIT_INDEX_FILE: join(folder, 'index'), GIT_EDITOR: ':' };
    writeFileSync(file, message);
    await repository.git(['read-tree', tree], { env });
    await repository.git(['update-index', '-q', '--refresh'], { env });
    for (const [name, words] of hooks) {
      // Not through `repository`, whose flags would reach the hook's own git commands and change what they find.
      const { exitCode, timedOut, output } = await runProgram(
        ['git', 'hook', 'run', '--ignore-missing', name, '--', ...words],
        { ...limits, cwd: repository.top, env: { ...NOT_INHERITED, ...env } },
      );
      if (exitCode === 0) continue;
      const cause = timedOut ? 'did not end within engineTimeoutMs' : 'refused the commit';
      const subject =
        name === 'commit-msg' ? " The message starts with the task's goal, which write-task changes." : '';
      throw new GandiError(
        'E_GIT',
        `Your ${name} hook ${cause}, so nothing was committed. Fix what it names, and then resume.${subject}\n${output.trim().slice(-SHOWN_OUTPUT)}`,
      );
    }
    return { message: readFileSync(file, 'utf8'), tree: await repository.git(['write-tree'], { env }) };
  });
}
