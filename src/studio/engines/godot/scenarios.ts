import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../../base/errors.ts';
import { filesUnder } from '../../../engines/files.ts';
import { isScenarioFile } from '../../../engines/godot/project.ts';
import { unchecked, type Job, type TestCase } from '../../../engines/job.ts';
import { scopeOf } from '../../../playtest/godot/dialect.ts';
import type { GodotHost } from '../../../playtest/godot/host.ts';
import { planForGodot } from '../../../playtest/godot/scenarios.ts';
import { playPlan, readScenarios } from '../../../playtest/scenarios/index.ts';

export const scenarioFilesIn = (root: string): string[] =>
  [...filesUnder(root, (folder) => /^tests(\/|$)/i.test(folder))].filter(isScenarioFile).sort();

/** A file that cannot be read counts as one failed case. */
export async function playScenarios(job: Job, host: GodotHost, scope = ''): Promise<TestCase[]> {
  const { project } = host.copy;
  const cases: TestCase[] = [];
  const scenarios = scenarioFilesIn(project.root).flatMap((file) => {
    try {
      return readScenarios(file, readFileSync(join(project.root, file)));
    } catch (error) {
      if (!(error instanceof GandiError)) throw error;
      cases.push({ id: file, outcome: 'failed', problems: [{ message: error.message }], isUnfit: true });
      return [];
    }
  });
  for (const scenario of scenarios) {
    const id = `${scenario.file}::${scenario.name}`;
    if (!id.toLowerCase().includes(scope.toLowerCase())) continue;
    const plan = planForGodot(scenario, project, {});
    const { failure } = await playPlan(host, scopeOf(project), plan, { signal: job.signal });
    if (failure?.unchecked) throw unchecked(`${id}: ${failure.message}`);
    job.log(`${failure ? 'FAIL' : 'pass'} ${id}`);
    const problems = failure && [{ file: failure.file, line: failure.line, message: failure.message }];
    cases.push({
      id,
      outcome: failure ? 'failed' : 'passed',
      problems,
      isUnfit: !!plan.fault || failure?.code === 'E_CONDITION',
    });
  }
  return cases;
}
