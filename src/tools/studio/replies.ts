import type { StepResult } from '../../engines/engine.ts';
import { problemLine } from '../../studio/gates/problem.ts';
import { trustedEvidence } from '../../studio/state/seal.ts';
import { gateReport, isOver, verdictOf, type Task } from '../../studio/state/task.ts';
import type { Studio } from '../../studio/studio.ts';
import { gatesFor } from '../../studio/terms.ts';
import { lines } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';

/** A task as clients see it. A verdict that the runtime did not seal is not shown, nor one on files or terms that have changed since. */
export function taskView({ around }: Studio, task: Task) {
  const { seal, evidence, ...rest } = task;
  const trusted = trustedEvidence(around.keyFile, task);
  const stale = !!trusted?.isStale;
  const { results = [], flags = [] } = (stale ? undefined : trusted) ?? {};
  const verdicts = new Map(results.map(({ gate, verdict }) => [gate, verdict]));
  const gates = Object.fromEntries(
    gatesFor(task.workflow, task.reviewMode).map((gate) => [gate, verdicts.get(gate) ?? 'NOT RUN']),
  );
  return { ...rest, gates, verdict: results.length ? verdictOf(results) : undefined, stale, results, flags };
}

export function taskText(studio: Studio, task: Task): string {
  const { id, workflow, reviewMode, phase, contract, agents, repairRound, results, gates, flags, stale, commit, next } =
    taskView(studio, task);
  return lines(
    `${isOver(task) ? 'Last task' : 'Task'} ${id} (${workflow}, ${reviewMode} mode): ${contract.goal}`,
    `Phase: ${phase}${repairRound ? `, repair round ${repairRound} of ${studio.around.settings.verify.maxRepairRounds}` : ''}. Scope: ${contract.scope.join(', ')}`,
    `Team: ${agents.map((agent) => `${agent.id} (${agent.role})`).join(', ')}`,
    stale && "The gates' last verdicts are stale: the files or the task's terms have changed since.",
    results.length
      ? gateReport(results)
      : `Gates, ${stale ? 'to run again' : 'not yet run'}: ${Object.keys(gates).join(', ')}`,
    flags.map((flag) => `Flagged: ${flag}`),
    phase === 'DONE' &&
      (commit ? `Committed as ${commit.id.slice(0, 10)}. Nothing was pushed.` : 'Nothing was committed.'),
    next && `Next: ${next}`,
  );
}

/** A reply that fails unless every gate has passed. */
export function judgedReply(studio: Studio, task: Task, ...notes: (string | false)[]): Reply {
  const view = taskView(studio, task);
  const failure =
    task.phase === 'BLOCKED'
      ? 'The task is blocked.'
      : view.verdict === 'FAIL'
        ? 'A gate failed.'
        : view.verdict === 'UNCHECKED'
          ? 'A gate could not be checked.'
          : undefined;
  return {
    data: view,
    text: lines(taskText(studio, task), ...notes),
    failure,
    more: `The evidence is in .dsh/game-studio/verification/${task.id}/.`,
  };
}

export async function statusReply(studio: Studio): Promise<Reply> {
  const { project } = studio;
  const [mode, task] = [studio.mode(), await studio.task()];
  return {
    data: { project, reviewMode: mode, task: task ? taskView(studio, task) : null },
    text: lines(
      `${[project.engine, project.version].filter(Boolean).join(' ')} project at ${project.projectRoot} (${project.languages.join(', ')}). Mode: ${mode}.`,
      task ? taskText(studio, task) : 'No task yet.',
    ),
  };
}

export function stepReply(step: StepResult): Reply {
  const { outcome, digest, logPath, pictures = [] } = step;
  const ok = outcome === 'passed';
  return {
    data: { ok, ...step },
    text: lines(
      `${outcome === 'unchecked' ? 'Could not check' : outcome === 'inapplicable' ? 'Does not apply' : ok ? 'Passed' : 'Failed'}: ${digest.summary}`,
      digest.errors.map((error) => `error: ${problemLine(error)}`),
      digest.warnings.map((warning) => `warning: ${problemLine(warning)}`),
      pictures.map((picture) => `Picture: ${picture}`),
      `Log: ${logPath}`,
    ),
    failure: ok ? undefined : digest.summary,
  };
}
