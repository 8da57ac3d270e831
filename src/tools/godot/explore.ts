import { errorsText } from '../../playtest/conditions/verdict.ts';
import { exploreGodot, HAS_ERROR, recipeOf } from '../../playtest/explore/godot/index.ts';
import { writtenEvent } from '../../playtest/godot/devices.ts';
import { withGodot } from '../../playtest/godot/host.ts';
import { writeScenario } from '../../playtest/scenarios/index.ts';
import { lines, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { budgetOf, findsReply, findText, keeping } from '../playtest/explore-reply.ts';
import type { ExploreInput } from '../playtest/explore.ts';
import { addLoose } from '../playtest/new-scenario.ts';
import type { GodotCall } from './call.ts';

const SHOWN_SCENES = 10;

/** With its input as `run` takes it. */
const written = <Found extends { input: Parameters<typeof writtenEvent>[0][] }>(found?: Found) =>
  found && { ...found, input: found.input.map(writtenEvent) };

export async function explore(input: ExploreInput, { session, project, tools, signal }: GodotCall): Promise<Reply> {
  const scene = input.scene && project.sceneNamed(input.scene);
  const options = { ...input, scene, budget: budgetOf(input), signal };
  const { error, furthest, hasChanged, ...explored } = await withGodot(
    project,
    { ...tools, coverage: true },
    async (host) => ({
      ...(await exploreGodot(host, options)),
      coverage: host.coverage(),
    }),
  );
  const keep = keeping(async (find, kind, name, expectations) => {
    const text = writeScenario(name, recipeOf(find, scene), expectations, writtenEvent);
    return session.show(addLoose(session, project.root, `explored-${kind}`, Buffer.from(text)));
  });
  const kept = error && (await keep(error, 'error', 'plays with no error', { never: [HAS_ERROR] }));
  const remarks = explored.scenes.length > 0 ? [`Scenes played: ${some(explored.scenes, SHOWN_SCENES)}.`] : [];
  if (!hasChanged && !error)
    remarks.push('Nothing in the game was seen to change. It may need other input, or another scene.');
  const { data, text, failure, more } = await findsReply(input, explored, keep, remarks);
  return {
    data: {
      ...data,
      goal: written(data.goal),
      breach: written(data.breach),
      nearest: written(data.nearest),
      error: written(kept),
    },
    text: lines(error && [errorsText(error.errors), findText('The search ended there,', kept!)], text),
    more,
    failure: error ? 'The game had an error.' : failure,
  };
}
