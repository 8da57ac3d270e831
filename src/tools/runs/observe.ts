import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { uniquelyNamed } from '../../driver/state.ts';
import { codeOf } from '../../driver/stored/show.ts';
import { placeOf } from '../../playtest/place.ts';
import { findTarget } from '../../project/find.ts';
import { uniqueName } from '../../project/model.ts';
import type { TargetState } from '../../runner/index.ts';
import { projectPath } from '../core/options.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool, type Reply } from '../core/tool.ts';
import { loadPlayable, pausedRun, play } from './current.ts';
import { resultText } from './report.ts';
import { planWatch, watchOption } from './watch.ts';

function arraysOf({ lists, values = {} }: TargetState): Map<string, unknown[]> {
  const arrays = Object.entries(values).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  return new Map([...Object.entries(lists), ...arrays]);
}

function listReply(targets: TargetState[], list: string, from: number): Reply {
  const owner = targets.find((target) => arraysOf(target).has(list));
  if (!owner) {
    const known = targets.flatMap((target) => [...arraysOf(target).keys()]);
    throw new GandiError('E_NOT_FOUND', `There is no list ${JSON.stringify(list)}. ${suggest(list, known)}`);
  }
  const all = arraysOf(owner).get(list)!;
  const items = all.slice(from - 1);
  return {
    data: { target: owner.name, list, length: all.length, from, items },
    text: lines(
      `${list} of ${owner.name} has ${plural(all.length, 'item')}.`,
      items.map((item, index) => `${from + index}: ${codeOf(item)}`),
    ),
    more: 'Give a later from.',
  };
}

export const observe = defineTool({
  name: 'observe',
  description: 'Report the paused run, and where its scripts are.',
  input: z.strictObject({
    path: projectPath,
    target: z.string().optional().describe('one sprite or "stage", in full'),
    list: z.string().optional().describe("one list's items"),
    watch: watchOption.meta({ description: watchOption.description, cliOnly: true }),
    from: z.int().min(1).default(1).describe('first item'),
    includeClones: z.boolean().default(false),
  }),
  effect: 'read',
  command: { positionals: ['path'], example: 'gandi observe --target Basket' },
  async handle({ path, target, list, from, includeClones, ...input }, call) {
    const playable = await loadPlayable(call.session, path);
    const { project } = playable.snapshot;
    const only = target === undefined ? undefined : uniqueName(findTarget(project, target), project.json.targets);
    const watch = planWatch(input.watch, playable.snapshot);
    const options = { includeClones, whole: list, watch: watch?.values };
    const { result } = await play(call, playable, pausedRun(playable), options);
    const isChosen = (name: string) => only === undefined || name === only;
    const targets = uniquelyNamed(result.targets).filter(({ name }) => isChosen(name));
    if (list !== undefined) return listReply(targets, list, from);
    const running = result.running
      .filter((script) => isChosen(script.target) && (!watch || watch.targets.includes(script.target)))
      .map((script) => ({ ...script, ...placeOf(playable.snapshot, script.target, script.topBlockId) }));
    return {
      data: { ...result, targets, running },
      text: lines(
        `After ${plural(result.totalFrames, 'frame')}:`,
        await resultText(playable.snapshot, result, only === undefined ? watch?.targets : [only]),
        running.map(({ file, line, source }) => (file ? `Running ${file}:${line}: ${source}` : '')),
      ),
      more: 'Choose one target or list.',
    };
  },
});
