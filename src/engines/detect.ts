import { dirname, extname, join, resolve } from 'node:path';
import type { Language } from './names.ts';
import type { GameProject } from './engine.ts';
import { filesUnder, jsonOf, namesIn, textOf } from './files.ts';

type Detector = (folder: string, names: string[]) => Omit<GameProject, 'projectRoot'> | undefined;

/** A sample of this size tells the languages, however large the project is. */
const SAMPLED = { files: 3000, folders: 300 };
const GODOT_LANGUAGES = new Map<string, Language>([
  ['.gd', 'gdscript'],
  ['.cs', 'csharp'],
  ['.cpp', 'cpp'],
]);
const NOT_THE_GAME = /^(addons|android|godot-cpp|node_modules)$/;

function godotLanguages(root: string, names: string[]): Language[] {
  const counts = new Map<Language, number>(names.some((name) => name.endsWith('.csproj')) ? [['csharp', 0]] : []);
  let [files, folders] = [0, 0];
  for (const file of filesUnder(root, (folder) => !NOT_THE_GAME.test(folder) && ++folders <= SAMPLED.folders)) {
    const language = GODOT_LANGUAGES.get(extname(file));
    if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
    if (++files === SAMPLED.files) break;
  }
  return counts.size ? [...counts].sort((one, other) => other[1] - one[1]).map(([language]) => language) : ['gdscript'];
}

const godot: Detector = (folder, names) => {
  const projectFile = 'project.godot';
  if (!names.includes(projectFile)) return undefined;
  const settings = textOf(folder, projectFile);
  const format = /^config_version\s*=\s*(\d+)/m.exec(settings)?.[1];
  const named = /^config\/features\s*=.*?"(\d+\.\d+)"/m.exec(settings)?.[1];
  return {
    engine: 'godot',
    version: format && (Number(format) >= 5 ? (named ?? '4') : '3'),
    projectFile,
    languages: godotLanguages(folder, names),
    evidence: [format ? `${projectFile} has config_version=${format}` : projectFile],
  };
};

const unity: Detector = (folder, names) => {
  const projectFile = 'ProjectSettings/ProjectVersion.txt';
  const version = names.includes('ProjectSettings') && /^m_EditorVersion:\s*(\S+)/m.exec(textOf(folder, projectFile));
  if (!version) return undefined;
  const evidence = [`${projectFile} names the editor ${version[1]}`];
  return { engine: 'unity', version: version[1], projectFile, languages: ['csharp'], evidence };
};

const unreal: Detector = (folder, names) => {
  const projectFile = names.find((name) => /.\.uproject$/i.test(name));
  if (!projectFile) return undefined;
  const association = jsonOf<{ EngineAssociation: unknown }>(folder, projectFile)?.EngineAssociation;
  return {
    engine: 'unreal',
    version: (typeof association === 'string' && association) || undefined,
    projectFile,
    languages: names.includes('Source') ? ['cpp', 'blueprint'] : ['blueprint'],
    evidence: [projectFile],
  };
};

/** Games of every engine have folders named sprites or stage, so it takes a page or a JSON file of ours. */
const scratch: Detector = (folder, names) => {
  const spelt = (wanted: string) => names.find((name) => name.toLowerCase() === wanted);
  const isTarget = (...path: string[]) =>
    namesIn(join(folder, ...path)).some((name) => /^(main\.js|sprite\.json|stage\.json)$/i.test(name));
  const [stage, sprites] = [spelt('stage'), spelt('sprites')];
  const projectFile =
    spelt('gandi.json') ||
    (stage && isTarget(stage) && stage) ||
    (sprites && namesIn(join(folder, sprites)).some((sprite) => isTarget(sprites, sprite)) && sprites);
  return projectFile ? { engine: 'scratch', projectFile, languages: ['scratch'], evidence: [projectFile] } : undefined;
};

/** The game in this folder, or else the nearest one above it. It starts no program. */
export function detectProject(folder: string): GameProject | undefined {
  const projectRoot = resolve(folder);
  const names = namesIn(projectRoot);
  for (const detect of [godot, unity, unreal, scratch]) {
    const found = detect(projectRoot, names);
    if (found) return { ...found, projectRoot };
  }
  return dirname(projectRoot) === projectRoot ? undefined : detectProject(dirname(projectRoot));
}
