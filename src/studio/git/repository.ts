import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { GandiError } from '../../base/errors.ts';
import { stampOf, statOf } from '../../workspace/stores/disk.ts';

export interface Blob {
  mode: string;
  id: string;
}

export interface Change {
  /** From the top of the repository. A rename is a removal and an addition. */
  path: string;
  from?: Blob;
  to?: Blob;
}

interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  cwd?: string;
}

/** A git hook that starts us sets these, and they would point git at the wrong place. */
export const NOT_INHERITED = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** Settings of the user's that would make git refuse a file, or pass over it. */
const OVERRIDES = ['quotePath=false', 'fsmonitor=false', 'safecrlf=false', 'sparseCheckout=false', 'longpaths=true'];

export const SUBMODULE = '160000';

const blobOf = (mode: string, id: string): Blob | undefined => (/^0+$/.test(id) ? undefined : { mode, id });

export const sameBlob = (a: Blob | undefined, b: Blob | undefined): boolean => a?.id === b?.id && a?.mode === b?.mode;

export const isIgnoreFile = (path: string): boolean => /(^|\/)\.gitignore$/.test(path);

export async function inTempFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'gandi-git-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

/** The git repository that holds a project. Nothing here touches the user's index, branch or files. */
export class Repository {
  private constructor(
    readonly top: string,
    /** Where the project is in it: empty, or ending in `/`. */
    readonly prefix: string,
    private readonly env: GitOptions['env'] = {},
  ) {}

  static async around(projectRoot: string): Promise<Repository | undefined> {
    const answer = await new Repository(projectRoot, '')
      .git(['rev-parse', '--show-toplevel', '--show-prefix'], { env: { LC_ALL: 'C' } })
      .catch((error: Error) => {
        if (!error.message.includes('not a git repository')) throw error;
        return undefined;
      });
    const [top, prefix = ''] = answer?.split('\n') ?? [];
    return top ? new Repository(top, prefix) : undefined;
  }

  async bytes(words: string[], { input = '', env, cwd = this.top }: GitOptions = {}): Promise<Buffer> {
    const flags = ['--literal-pathspecs', ...OVERRIDES.flatMap((setting) => ['-c', `core.${setting}`])];
    const options = {
      cwd,
      input,
      env: { ...NOT_INHERITED, ...this.env, ...env },
      maxBuffer: 2 ** 30,
      stripFinalNewline: false,
    };
    const { failed, code, stdout, stderr, shortMessage } = await execa('git', [...flags, ...words], {
      ...options,
      encoding: 'buffer',
      reject: false,
    });
    if (!failed) return Buffer.from(stdout);
    if (code === 'ENOENT' && existsSync(cwd))
      throw new GandiError('E_GIT', 'The studio needs git, which is not on PATH. Install it, and try again.');
    throw new GandiError(
      'E_GIT',
      `git ${words[0]} failed: ${
        Buffer.from(stderr ?? '')
          .toString()
          .trim() || shortMessage
      }`,
    );
  }

  git = async (words: string[], options?: GitOptions): Promise<string> =>
    (await this.bytes(words, options)).toString().replace(/\n$/, '');

  list = async ([command, ...words]: string[], options?: GitOptions): Promise<string[]> =>
    (await this.git([command!, '-z', ...words], options)).split('\0').filter(Boolean);

  /** For questions that git answers with its exit status. */
  attempt = (words: string[]): Promise<string | undefined> => this.git(words).catch(() => undefined);

  head = (): Promise<string | undefined> => this.attempt(['rev-parse', '--verify', '--quiet', 'HEAD']);

  branch = async (): Promise<string> => (await this.attempt(['symbolic-ref', '--short', 'HEAD'])) ?? 'HEAD';

  gitFolder = (): Promise<string> => this.git(['rev-parse', '--absolute-git-dir']);

  gitPath = async (name: string): Promise<string> =>
    resolve(this.top, await this.git(['rev-parse', '--git-path', name]));

  /** Gives `work` this repository in a form that keeps none of the objects that it makes. */
  withoutWriting<Result>(work: (repository: Repository) => Promise<Result>): Promise<Result> {
    return inTempFolder(async (objects) => {
      mkdirSync(join(objects, 'info'));
      writeFileSync(join(objects, 'info', 'alternates'), `${await this.gitPath('objects')}\n`);
      return work(new Repository(this.top, this.prefix, { GIT_OBJECT_DIRECTORY: objects }));
    });
  }

  /** Changes whenever the branch or a working file does. It costs far less than a snapshot. */
  async stamp(): Promise<string> {
    const words = ['status', '--porcelain', '--untracked-files=all', '--no-renames', '--', this.prefix || '.'];
    const [head, lines] = await Promise.all([this.head(), this.list(words, { env: { GIT_OPTIONAL_LOCKS: '0' } })]);
    const stamped = lines.map((line) => [line, statOf(join(this.top, line.slice(3)))] as const);
    return JSON.stringify([head, stamped.map(([line, stats]) => [line, stats && stampOf(stats)])]);
  }

  /** A tree of the project's working files as they are now, new ones included and ignored ones not. */
  snapshot(): Promise<string> {
    return inTempFolder(async (folder) => {
      const [own, env] = [await this.gitPath('index'), { GIT_INDEX_FILE: join(folder, 'index') }];
      // Git trusts an index's record of a file only if the index is the younger of the two.
      if (existsSync(own)) cpSync(own, env.GIT_INDEX_FILE, { preserveTimestamps: true });
      await this.git(['add', '--all', '--', this.prefix || '.'], { env });
      return this.git(['write-tree'], { env });
    });
  }

  /** The paths in `tree` that the .gitignore files of `earlier` would ignore. */
  ignoredBy(earlier: string, tree: string): Promise<string[]> {
    return inTempFolder(async (folder) => {
      const cwd = join(folder, 'files');
      mkdirSync(cwd);
      const env = { GIT_DIR: await this.gitFolder(), GIT_WORK_TREE: cwd, GIT_INDEX_FILE: join(folder, 'index') };
      await this.git(['read-tree', earlier], { env, cwd });
      const rules = (await this.list(['ls-files'], { env, cwd })).filter(isIgnoreFile);
      await this.git(['checkout-index', '-z', '--stdin'], { env, cwd, input: rules.join('\0') });
      await this.git(['read-tree', tree], { env, cwd });
      return this.list(['ls-files', '--cached', '--ignored', '--exclude-standard'], { env, cwd });
    });
  }

  /** How the project differs between two trees or commits. */
  changes = (from: string, to: string): Promise<Change[]> => this.#compare(['diff-tree', '-r', from, to]);

  /** How the user's index differs from a commit. */
  staged = (from: string): Promise<Change[]> =>
    this.#compare(['diff-index', '--cached', '--ita-invisible-in-index', from]);

  async #compare([command, ...words]: string[]): Promise<Change[]> {
    const raw = await this.git([command!, '-z', '--no-renames', ...words, '--', this.prefix || '.']);
    return [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map(
      ([, fromMode, toMode, fromId, toId, path]) => ({
        path: path!,
        from: blobOf(fromMode!, fromId!),
        to: blobOf(toMode!, toId!),
      }),
    );
  }

  /** Sets paths in an index, by default the user's. */
  async stage(changes: Change[], env?: GitOptions['env']): Promise<void> {
    const line = ({ path, from, to }: Change) => `${to?.mode ?? 0} ${to?.id ?? '0'.repeat(from!.id.length)}\t${path}\0`;
    const removalsFirst = changes.toSorted((a, b) => Number(!!a.to) - Number(!!b.to));
    if (changes.length)
      await this.git(['update-index', '-z', '--index-info'], { env, input: removalsFirst.map(line).join('') });
  }

  treeWith(commit: string, changes: Change[]): Promise<string> {
    return inTempFolder(async (folder) => {
      const env = { GIT_INDEX_FILE: join(folder, 'index') };
      await this.git(['read-tree', commit], { env });
      await this.stage(changes, env);
      return this.git(['write-tree'], { env });
    });
  }

  content = ({ id }: Blob): Promise<Buffer> => this.bytes(['cat-file', 'blob', id]);

  diff = (from: string, to: string): Promise<string> =>
    this.git([
      'diff',
      '--no-color',
      '--no-ext-diff',
      '--no-textconv',
      '--find-renames',
      `--relative=${this.prefix}`,
      from,
      to,
    ]);
}
