import { scopeOf } from '../../playtest/godot/dialect.ts';
import { withGodot } from '../../playtest/godot/host.ts';
import { planForGodot } from '../../playtest/godot/scenarios.ts';
import { playSuite, recipeOf, runsIn } from '../../playtest/scenarios/index.ts';
import { lines, plural } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { limitsOf, nothingRan, shareOf } from '../playtest/test-work.ts';
import type { TestInput } from '../playtest/test.ts';
import { runTests, suiteReply } from '../playtest/testing.ts';
import { planPicture } from '../runs/show.ts';
import type { GodotCall } from './call.ts';
import { showRun } from './picture.ts';

export async function test(input: TestInput, call: GodotCall): Promise<Reply> {
  const { session, project, tools, progress } = call;
  const savePath = typeof input.screenshot === 'string' ? input.screenshot : undefined;
  const picture = input.screenshot && planPicture(session, { monitors: false, overlay: false }, savePath);
  const reply = await runTests(input, call, async (scenarios) => {
    const plans = shareOf(scenarios, input.shard).map((scenario) => planForGodot(scenario, project, input));
    if (plans.length === 0) return nothingRan(`Shard ${input.shard} is empty.`);
    return withGodot(project, { ...tools, coverage: input.coverage }, async (host) => {
      let done = 0;
      const limits = limitsOf(input, call);
      const { results } = await playSuite([host], scopeOf(project), plans, limits, () =>
        progress?.(++done, runsIn(plans)),
      );
      const coverage = input.coverage ? host.coverage() : undefined;
      const seen = results.findIndex(({ failure }) => failure?.frame !== undefined);
      const recipe = plans[seen] && recipeOf(plans[seen], results[seen]!.failure!.seed!);
      const shown =
        picture && recipe
          ? await showRun(call, host, picture, { recipe, played: await host.run(recipe, limits) })
          : undefined;
      return suiteReply(session.show(project.root), results, {
        remarks: '',
        coverage,
        shown: shown && { ...shown, name: results[seen]!.name },
      });
    });
  });
  const others = [...project.scripts()].filter(
    ([path, text]) => !path.startsWith('addons/') && /^func\s+test_/m.test(text),
  );
  const note =
    others.length > 0 &&
    `Not run: ${plural(others.length, 'file')} of GDScript tests. The studio's "engine test" runs those.`;
  return { ...reply, text: lines(reply.text, note) };
}
