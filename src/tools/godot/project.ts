// `open`, `status`, `check` and `inspect` on a Godot project.
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { isOfGame, type GodotProject } from '../../engines/godot/project.ts';
import { lineOf } from '../../engines/job.ts';
import { errorsText } from '../../playtest/conditions/verdict.ts';
import { withGodot } from '../../playtest/godot/host.ts';
import { loadEngine } from '../../studio/engines/index.ts';
import { makeStateFolder } from '../../workspace/state.ts';
import { lines, plural, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import type { GodotCall } from './call.ts';
import { branchOf, treeText } from './report.ts';
import { freshRecipe, lastRun } from './run.ts';

const MOST = { names: 30, nodes: 80 };

export async function open(_: unknown, { session, store }: GodotCall): Promise<Reply> {
  await session.open({ store });
  const path = session.show(store.path);
  return {
    data: { path, engine: 'godot' },
    text: `Opened the Godot project ${path}. "guide godot" shows how to play and test it.`,
  };
}

export async function status(_: unknown, call: GodotCall): Promise<Reply> {
  const { client, folder } = call.session;
  const { last, revision } = lastRun(call);
  const [path, isPaused] = [call.session.show(call.store.path), last?.revision === revision];
  return {
    data: {
      client,
      folder,
      project: { path, revision, engine: 'godot' },
      run: isPaused ? { scene: last!.recipe.scene } : null,
    },
    text: `You are ${JSON.stringify(client)}, working in ${folder}.\nProject: ${path}, for Godot.\n${isPaused ? 'A' : 'No'} run is paused.`,
  };
}

export async function check(
  { maxIssues }: { maxIssues: number },
  { project, tools, store }: GodotCall,
): Promise<Reply> {
  const folder = join(store.stateFolder, 'check');
  makeStateFolder(folder);
  const engine = await loadEngine('godot');
  const { outcome, digest, logPath } = await engine.build({ ...tools, project: project.detected, folder }, {});
  if (outcome === 'unchecked') throw new GandiError('E_NO_ENGINE', digest.summary);
  const { errors, warnings, summary } = digest;
  const found = [...errors.map((it) => `error: ${lineOf(it)}`), ...warnings.map((it) => `warning: ${lineOf(it)}`)];
  return {
    data: { ok: outcome === 'passed', errors, warnings, logPath },
    text: lines(
      found.slice(0, maxIssues),
      found.length > maxIssues && `Raise maxIssues to see the other ${found.length - maxIssues}.`,
      `${summary} ${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}.`,
    ),
    failure: outcome === 'passed' ? undefined : summary,
  };
}

function usesOf(project: GodotProject, name: string): Reply {
  const word = new RegExp(
    `(?<!\\p{ID_Continue})${name.replace(/[^\p{ID_Continue}\s]/gu, (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`)}(?!\\p{ID_Continue})`,
    'u',
  );
  const files = [...project.files().keys()].filter(
    (path) => /\.(gd|cs|tscn|tres|godot)$/.test(path) && !path.startsWith('addons/'),
  );
  const uses = files.flatMap((file) =>
    project
      .text(file)
      .split('\n')
      .flatMap((text, at) => (word.test(text) ? { file, line: at + 1, source: text.trim().slice(0, 160) } : [])),
  );
  if (uses.length === 0) {
    const known = project.inScripts(/\b(?:var|const|func|signal|class_name)\s+(\p{ID_Continue}+)/gu, isOfGame);
    throw new GandiError(
      'E_NOT_FOUND',
      `No script or scene has the word ${JSON.stringify(name)}. ${suggest(name, known)}`,
    );
  }
  return {
    data: { name, uses },
    text: lines(
      `${plural(uses.length, 'line')} with the word ${name}:`,
      uses.map(({ file, line, source }) => `${file}:${line}: ${source}`),
    ),
    more: 'The JSON result has them all.',
  };
}

export async function inspect(
  input: { target?: string; name?: string; scene?: string },
  call: GodotCall,
): Promise<Reply> {
  const { project, tools, signal } = call;
  const { target, name, scene } = input;
  if (name !== undefined) return usesOf(project, name);
  const recipe = (scene ?? target ?? project.mainScene) ? freshRecipe(call, { scene }) : undefined;
  const played = recipe && (await withGodot(project, tools, (host) => host.run(recipe, { signal })));
  const { mainScene, actions, size, frameRate } = project;
  const facts = {
    scenes: project.scenes.filter(isOfGame),
    scripts: [...project.scripts().keys()].filter(isOfGame),
    autoloads: [...project.autoloads].map(([autoload, file]) => `${autoload} (${file})`),
    actions,
    signals: project.inScripts(/^\s*signal\s+(\p{ID_Continue}+)/gmu, isOfGame),
  };
  const errors = played?.result.errors ?? [];
  const nodes = played && (target === undefined ? played.tree.nodes : branchOf(played.tree, target));
  return {
    data: {
      engine: 'godot',
      mainScene,
      viewportSize: size,
      frameRate,
      ...facts,
      autoloads: Object.fromEntries(project.autoloads),
      scene: recipe?.scene,
      nodes,
      errors,
    },
    text: lines(
      (scene ?? target) === undefined && [
        `A Godot project of ${size.join('×')} pixels at ${frameRate} frames a second. ${mainScene ? `Its main scene is ${mainScene}.` : 'It has no main scene.'}`,
        ...Object.entries(facts).flatMap(([kind, names]) =>
          names.length ? `${kind}: ${some(names, MOST.names)}` : [],
        ),
      ],
      errors.length > 0 && errorsText(errors),
      played && treeText(played.tree, target, MOST.nodes),
    ),
    more: 'Give one target.',
  };
}
