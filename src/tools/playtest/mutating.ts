// The work of `test --mutate`.
import { GandiError } from '../../base/errors.ts';
import { mutate, type MutationReport } from '../../playtest/mutate/index.ts';
import { failureText, planScenario, type Plan, type Scenario } from '../../playtest/scenarios/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { lines, plural } from '../core/text.ts';
import type { Call } from '../core/tool.ts';
import { MOST_MUTANTS, type TestInput } from './test.ts';
import { limitsOf, withHosts, type Tested } from './test-work.ts';

const SHOWN_LINES = 60;
const UNUSED = ['coverage', 'shard', 'junit', 'csv'] as const;

function byLine(title: string, mutants: MutationReport['unnoticed']): string[] {
  const changes = new Map<string, string[]>();
  for (const { file, line, source, change } of mutants) {
    const heading = `${file}:${line}: ${source}`;
    changes.set(heading, [...(changes.get(heading) ?? []), change]);
  }
  const shown = [...changes].slice(0, SHOWN_LINES).map(([heading, its]) => `${heading}\n    ${its.join('; ')}`);
  const rest =
    changes.size > SHOWN_LINES ? [`… ${plural(changes.size - SHOWN_LINES, 'more line')}, which --json lists`] : [];
  return shown.length ? [title, ...shown, ...rest] : [];
}

export async function testMutants(scenarios: Scenario[], input: TestInput, call: Call): Promise<Tested> {
  const { mutants: most = MOST_MUTANTS, minScore = 0 } = input;
  const stray = UNUSED.find((option) => input[option]);
  if (stray) throw new GandiError('E_USAGE', `${stray} does not go with mutate. Leave one out.`);
  const { snapshot } = await call.session.workspace(input.path).load();
  const plans = scenarios.map((scenario) => planScenario(scenario, snapshot, input));
  const replan = (plan: Plan, mutant: Snapshot) =>
    planScenario(scenarios[plans.indexOf(plan)]!, mutant, { as: plan.as, username: plan.username });
  const options = { ...limitsOf(input, call), most, replan, onProgress: call.progress };
  const report = await withHosts(input, call, snapshot, most, (hosts) => mutate(hosts, snapshot, plans, options));
  if ('message' in report) {
    const failure = 'A scenario fails on the project as it is, so nothing was mutated. Make it pass first.';
    return {
      data: { passed: false, total: plans.length, failed: 1 },
      text: lines(failure, `FAIL ${report.scenario}`, failureText(report)),
      failure,
      sheets: [],
    };
  }

  const { mutants, tried, noticed, hung, score, unnoticed } = report;
  const passed = score >= minScore;
  return {
    data: { passed, total: plans.length, failed: 0, mutation: report },
    sheets: [],
    text: lines(
      `The tests noticed ${noticed} of ${plural(tried, 'mutant')} (${score}%)${hung ? `, ${hung} of them by hanging` : ''}.`,
      tried < mutants && `That is a fixed sample of the project's ${mutants}. "mutants" sets its size.`,
      byLine(
        'Every test still passed with each of these changes:',
        unnoticed.filter(({ reached }) => reached),
      ),
      byLine(
        'Not noticed, since no test reaches the line:',
        unnoticed.filter(({ reached }) => !reached),
      ),
    ),
    more: 'Try fewer mutants.',
    failure: passed ? undefined : `The tests noticed ${score}% of the mutants, which is under ${minScore}%.`,
  };
}
