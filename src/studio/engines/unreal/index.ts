import { join, parse } from 'node:path';
import { GandiError } from '../../../base/errors.ts';
import { inCopy } from '../../../engines/copy.ts';
import type { Engine, Problem } from '../../../engines/engine.ts';
import { namesIn } from '../../../engines/files.ts';
import { errorsOfRun, judgeTests, stepOf, stopAt, type Findings, type Job } from '../../../engines/job.ts';
import { thisSystem } from '../../../engines/locate.ts';
import { findUnreal, type Unreal } from './locate.ts';
import { readAutomationReport, unrealProblems } from './report.ts';

const CACHES = /^(Binaries|Saved|DerivedDataCache)$|(^|\/)Intermediate$/;
const UNATTENDED = ['-Unattended', '-NoPause', '-NoSplash', '-NullRHI', '-stdout', '-FullStdOutLogOutput'];

const projectFileOf = ({ root, step }: Job) => join(root, step.project.projectFile);

/** Runs one of Unreal's tools, which must exit cleanly and log `finished`. Gives its warnings. */
async function runTool(job: Job, command: string[], finished: RegExp, failure: string): Promise<Problem[]> {
  const ran = await job.run(command);
  const { errors, warnings, logged } = unrealProblems(ran.output, job.root);
  const isSound = ran.exitCode === 0 && finished.test(ran.output);
  stopAt(errorsOfRun(ran, isSound ? errors : [...errors, ...logged]), failure);
  stopAt(isSound ? [] : [{ message: 'The tool exited, but its log does not say that it succeeded.' }], failure);
  return [...warnings, ...logged];
}

async function compile(job: Job, { build, platform }: Unreal): Promise<Problem[]> {
  const targets = namesIn(join(job.root, 'Source')).flatMap((name) => /^(\w+)\.Target\.cs$/.exec(name)?.[1] ?? []);
  if (targets.length === 0) return [];
  const target = targets.find((name) => name.endsWith('Editor')) ?? `${targets[0]}Editor`;
  const command = [build, target, platform, 'Development', `-Project=${projectFileOf(job)}`, '-WaitMutex'];
  const finished = /Result: Succeeded|Total execution time|Target is up to date/;
  return runTool(job, command, finished, 'The C++ did not compile.');
}

async function build(job: Job, unreal: Unreal, { release }: { release?: boolean }): Promise<Findings> {
  const file = projectFileOf(job);
  const blueprints = [unreal.editor, file, '-run=CompileAllBlueprints', '-IgnoreFolder=/Engine', ...UNATTENDED];
  const warnings = [
    ...(await compile(job, unreal)),
    ...(await runTool(job, blueprints, /Completed with 0 errors|Success - 0 error/, 'The Blueprints did not compile.')),
  ];
  if (!release) return { summary: 'Unreal compiled the project.', warnings };
  const folder = job.file('package');
  const command = [
    ...[unreal.automation, 'BuildCookRun', `-project=${file}`, '-noP4', `-platform=${unreal.platform}`],
    ...['-clientconfig=Shipping', '-build', '-cook', '-stage', '-pak', '-archive', `-archivedirectory=${folder}`],
  ];
  warnings.push(...(await runTool(job, command, /BUILD SUCCESSFUL/, 'Packaging failed.')));
  stopAt(namesIn(folder).length ? [] : [{ message: 'Unreal wrote no package.' }], 'Packaging failed.');
  return { summary: `The game for players is in ${folder}.`, warnings };
}

async function test(job: Job, unreal: Unreal, { scope }: { scope?: string }): Promise<Findings> {
  // With no filter, thousands of the engine's own tests would run.
  const filter = scope || `Project.+${parse(job.step.project.projectFile).name}.`;
  if (/[;,"\n]/.test(filter))
    throw new GandiError('E_USAGE', `Unreal would read ${filter} as several commands. Join test names with +.`);
  await compile(job, unreal);
  const ran = await job.run([
    unreal.editor,
    projectFileOf(job),
    `-ExecCmds=Automation RunTests ${filter};Quit`,
    '-TestExit=Automation Test Queue Empty',
    `-ReportExportPath=${job.file('report')}`,
    ...UNATTENDED,
  ]);
  const advice = `No automation test has ${filter.split('+').join(' or ')} in its name. Add one, or give a scope.`;
  const cases = readAutomationReport(job.file('report/index.json'), job.root);
  if (!cases && /No automation tests matched/.test(ran.output)) return judgeTests([], [], advice);
  if (!cases) {
    const errors = errorsOfRun(ran, unrealProblems(ran.output, job.root).logged);
    return {
      summary: 'The tests did not run to their end.',
      errors: [...errors, { message: 'Unreal wrote no report.' }],
    };
  }
  const others = /TEST COMPLETE\. EXIT CODE: (?!0\b).*/.exec(ran.output)?.map((message) => ({ message })) ?? [];
  return judgeTests(
    cases,
    cases.some(({ outcome }) => outcome === 'failed') ? ran.hang : errorsOfRun(ran, others),
    advice,
  );
}

const unrealStep = <Options>(name: string, work: (job: Job, unreal: Unreal, options: Options) => Promise<Findings>) =>
  stepOf(name, async (job, options: Options) => {
    const found = await findUnreal(thisSystem(), job.step.project.version, job.step.executable);
    return inCopy(job, () => work(job, found, options), CACHES);
  });

export const unreal: Engine = {
  id: 'unreal',
  build: unrealStep('build', build),
  test: unrealStep('test', test),
  run: stepOf('run', async () => ({
    outcome: 'inapplicable',
    summary: 'Unreal games are not played from outside. A functional test can play one.',
  })),
};
