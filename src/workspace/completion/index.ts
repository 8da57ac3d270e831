// Completion and hover help in VS Code and other editors that use TypeScript's language service.
// A folder's jsconfig.json only points into .gandi/, where each target is a project of its own, with its own names.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KIT } from '../../base/kit.ts';
import { packageFile, packageVersion } from '../../base/package.ts';
import { Source } from '../../pages/compile/source.ts';
import { pagesIn, textOf } from '../files/paths.ts';
import type { Snapshot } from '../files/snapshot.ts';
import type { Unit } from '../files/state.ts';
import { makeStateFolder, STATE_FOLDER } from '../state.ts';
import { statOf } from '../stores/disk.ts';
import type { Stored } from '../stores/store.ts';
import { blockDeclarations } from './blocks.ts';
import { nameTypes, sharedFrom } from './names.ts';

export const JSCONFIG = 'jsconfig.json';
const FOLDER = `${STATE_FOLDER}/completion`;
const ROOT = '../..';
const STAMP = 'revision.txt';

export const JSCONFIG_TEXT = `// Gives completion in pages. Any gandi command on this project writes what it refers to.
{ "files": [], "references": [{ "path": "${FOLDER}/all.json" }] }
`;

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** `check` finds the errors. TypeScript would find false ones, since Scratch's values are not JavaScript's. */
const configOf = (files: string[], folders: string[]) =>
  json({
    compilerOptions: {
      allowJs: true,
      checkJs: false,
      noEmit: true,
      skipLibCheck: true,
      strict: false,
      lib: ['es2023'],
      types: [],
      target: 'es2022',
      module: 'esnext',
      moduleResolution: 'bundler',
      moduleDetection: 'force',
      maxNodeModuleJsDepth: 5,
      paths: { [`${KIT}*`]: [packageFile('kit', '*.js').replaceAll('\\', '/')] },
    },
    typeAcquisition: { enable: false },
    files: [...files, 'blocks.d.ts'],
    include: folders.map((folder) => `${ROOT}/${folder}/**/*.js`),
  });

function filesFor({ state: { units, extensions, manifest } }: Snapshot): Map<string, string> {
  const { editor = 'scratch' } = manifest();
  const targets = units.map(({ target }) => target);
  const files = new Map([['blocks.d.ts', blockDeclarations(extensions.table.all, editor)]]);
  const sharedBy = ({ folder, code }: Unit, at: number) =>
    pagesIn(code.files).map((path, page) => {
      const name = `page-${at}-${page}.js`;
      const shared = sharedFrom(new Source(textOf(code.files.get(path)!), `${folder}/${path}`), name, ROOT);
      files.set(name, shared.copy);
      return shared;
    });
  const ofStage = sharedBy(units[0]!, 0);
  files.set('stage.d.ts', ofStage.map(({ data }) => data).join(''));
  const addProject = (name: string, declarations: string, folders: string[]) => {
    files.set(`${name}.d.ts`, declarations);
    files.set(`${name}.json`, configOf([`${name}.d.ts`, 'stage.d.ts'], folders));
    return { path: `${name}.json` };
  };
  const projects = units.map((unit, at) => {
    const others = at === 0 ? ofStage : pagesIn(unit.code.files).length > 1 ? sharedBy(unit, at) : [];
    const own = others.map(({ data, functions }) => (at === 0 ? functions : data + functions)).join('');
    return addProject(`target-${at}`, nameTypes(targets, [unit.target], editor) + own, [unit.folder]);
  });
  // A file belongs to the first project that has it. The last is for a sprite that is newer than these files.
  const ofAll = nameTypes(targets, targets, editor);
  const references = [addProject('lib', ofAll, ['lib']), ...projects, addProject('new', ofAll, ['sprites'])];
  return files.set('all.json', json({ files: [], references }));
}

const textAt = (path: string) => (statOf(path)?.isFile() ? readFileSync(path, 'utf8') : undefined);

/** Completion is an extra, so a folder that cannot be written to fails no call. */
function unlessRefused(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error as { code?: string }).code) throw error;
  }
}

/** A configuration of the user's own is left to rule the folder. */
export const canOfferCompletion = (root: string): boolean =>
  [JSCONFIG, 'tsconfig.json'].every((name) => !statOf(join(root, name)));

export function offerCompletion(root: string): void {
  if (canOfferCompletion(root)) unlessRefused(() => writeFileSync(join(root, JSCONFIG), JSCONFIG_TEXT, { flag: 'wx' }));
}

/** Does nothing for a folder whose configuration does not ask for it. */
export function refreshCompletion(root: string, { snapshot, revision }: Stored): void {
  unlessRefused(() => {
    if (![JSCONFIG, 'tsconfig.json'].some((name) => textAt(join(root, name))?.includes(FOLDER))) return;
    const [folder, stamp] = [join(root, FOLDER), `${revision} ${packageVersion()} ${packageFile()}\n`];
    if (textAt(join(folder, STAMP)) === stamp) return;
    const files = filesFor(snapshot).set(STAMP, stamp);
    makeStateFolder(folder);
    // The editor reads again whatever is written.
    for (const [name, text] of files) if (textAt(join(folder, name)) !== text) writeFileSync(join(folder, name), text);
    for (const name of readdirSync(folder)) if (!files.has(name)) rmSync(join(folder, name));
  });
}
