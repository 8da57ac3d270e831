// Block XML into and out of a project.
import { CATEGORIES } from '../../blocks/index.ts';
import { prefixOf } from '../../blocks/prefixes.ts';
import { workspaceComments } from '../../pages/arrange.ts';
import { argumentIdsIn } from '../../pages/argument-ids.ts';
import { globalBlocksIn } from '../../pages/global-blocks.ts';
import { compileXml } from '../../pages/xml/compile.ts';
import { printXml } from '../../pages/xml/print.ts';
import type { NewData } from '../../pages/xml/variables.ts';
import { spritesOf, stageOf, type ProjectJson, type Target } from '../../project/model.ts';
import { replaceScripts, scriptsOf } from '../../project/scripts/index.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { withComments } from '../../workspace/files/layout.ts';
import { monitorsFor, unwatched } from '../../workspace/files/monitors.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Span } from './choose.ts';

const prefixesIn = (target: Target) => [...usageOf(target).opcodes].map(prefixOf);

const commentTexts = (target: Target) => workspaceComments(target).map(([, { text }]) => String(text ?? ''));

function contextOf(snapshot: Snapshot, target: Target) {
  const { project } = snapshot;
  const { targets, extensions } = project.json;
  const now = { target, stage: stageOf(project), sprites: spritesOf(project), argumentIds: argumentIdsIn(target) };
  const scope = { ...snapshot.pagesOf(target).scope, ...now };
  return {
    scope: { ...scope, globalBlocks: globalBlocksIn(scope, [{ ...scope, functions: new Map() }]) },
    extensions: new Set([...extensions, ...targets.flatMap(prefixesIn)]),
  };
}

/** One script of a target, or all of them with its workspace comments. */
export function xmlOf(snapshot: Snapshot, target: Target, index?: number): string {
  const scripts = snapshot.scriptsOf(target);
  const context = contextOf(snapshot, target);
  return index === undefined
    ? printXml(scripts, commentTexts(target), context)
    : printXml([scripts[index]!], [], context);
}

/** Lists the messages, built-in extensions and monitors that the blocks of `edited` newly need. */
function withNeeds(before: ProjectJson, targets: Target[], edited: Target): ProjectJson {
  const listed = targets.map((target) => {
    if (!target.isStage) return target;
    const known = new Set(Object.entries(target.broadcasts).flat());
    const added = [...usageOf(edited).messages].filter(([id, name]) => !known.has(id) && !known.has(name));
    return added.length ? { ...target, broadcasts: { ...target.broadcasts, ...Object.fromEntries(added) } } : target;
  });
  const prefixes = new Set(prefixesIn(edited));
  const builtIn = CATEGORIES.flatMap(({ id, extension }) => (extension && prefixes.has(id) ? id : []));
  const skipped = unwatched(before).map(({ data }) => data.id);
  return {
    ...before,
    targets: listed,
    extensions: [...new Set([...before.extensions, ...builtIn])],
    monitors: monitorsFor(listed, before.monitors, skipped, new Set(), []),
  };
}

export function applyXml(before: Snapshot, old: Target, { from, to }: Span, xml: string, newData: NewData = 'global') {
  const olds = before.scriptsOf(old);
  const made = scriptsOf(old).filter((it) => !olds.includes(it));
  const [head, tail] = [olds.slice(0, from), [...olds.slice(to), ...made]];
  const { scripts, comments, target, stage } = compileXml(xml, contextOf(before, old), [...head, ...tail], newData);
  const texts = commentTexts(target);
  const added = comments.filter((text) => !texts.includes(text));
  const write = (it: Target) => replaceScripts(it, stage, [...head, ...scripts, ...tail]);
  const edited = added.length ? withComments(target, [...texts, ...added], [], write) : write(target);
  const { project } = before;
  const targets = project.json.targets.map((it) => (it === old ? edited : it.isStage ? stage : it));
  if (targets.every((it, at) => it === project.json.targets[at])) return before;
  return before.withProject({ ...project, json: withNeeds(project.json, targets, edited) }, { givesBlocks: true });
}
