import { GandiError } from '../../base/errors.ts';
import { lazy, remembered } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Check, When } from '../../driver/conditions/checks.ts';
import { DEFAULT_TICKS, seedsUpTo, type PlayStep, type Step } from '../../driver/recipe.ts';
import { keyOf } from '../../runner/input.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { parseCondition, type Expression } from '../conditions/index.ts';
import type { Scope } from '../conditions/names.ts';
import { parseRemembered } from '../conditions/remember.ts';
import { parseSetup } from '../conditions/setup.ts';
import { frameRateIn, framesOf, planStep } from '../conditions/step.ts';
import { EXPECTATIONS, type Path, type Scenario, type ScenarioStep } from './format.ts';

/** One check of a scenario, as it was written. */
export interface Expectation {
  condition: string;
  when: When;
  line: number;
}

/** A scenario with its names resolved. It can be played on any project that stores those names alike. */
export interface Plan {
  name: string;
  file: string;
  line: number;
  seeds: number[];
  /** Absent only where there is no project yet. */
  as?: Editor;
  ticks: number;
  username?: string;
  scene?: string;
  steps: Step[];
  /** In the order of the steps' checks. */
  expectations: Expectation[];
  /** Why it cannot be played, which fails it. `lack` is the same in brief, where a name is missing. */
  fault?: { line: number; message: string; lack?: string };
}

export interface SeedChoice {
  /** The editor to play as, for every scenario. */
  as?: Editor;
  /** For the scenarios that have none of their own. */
  username?: string;
  /** The only seed to play, for every scenario. */
  seed?: number;
  /** How many to play, for the scenarios that list none of their own. */
  seeds?: number;
}

function seedsOf({ seeds }: Scenario, choice: SeedChoice): number[] {
  if (choice.seed !== undefined) return [choice.seed];
  return Array.isArray(seeds) ? seeds : seedsUpTo(choice.seeds ?? seeds ?? 1);
}

function playStep(
  step: ScenarioStep,
  isFirst: boolean,
  scope: Scope,
  { as, rawInput }: Pick<Scenario, 'as' | 'rawInput'>,
): PlayStep {
  const { greenFlag = isFirst } = step;
  const onlyLooks = !greenFlag && Object.keys(step).every((key) => ['expect', 'stop', 'remember'].includes(key));
  const frames = onlyLooks ? 0 : framesOf(step, frameRateIn(scope, as));
  return planStep({ as, rawInput, ...step, greenFlag, frames, seconds: undefined }, scope);
}

export function planIn(first: Scope, scenario: Scenario, choice: SeedChoice): Plan {
  const { name, file, ticks = DEFAULT_TICKS, steps: written } = scenario;
  const plan: Plan = {
    name,
    file,
    line: scenario.lineOf([]),
    seeds: seedsOf(scenario, choice),
    as: choice.as,
    ticks,
    username: scenario.username ?? choice.username,
    scene: scenario.scene,
    steps: [],
    expectations: [],
  };
  let scope = first;
  /** Of what is being read, should it turn out to be wrong. */
  let { line } = plan;
  const checkOf = (condition: string, when: When, path: Path, lasting = false): Check => {
    line = scenario.lineOf(path);
    plan.expectations.push({ condition, when, line });
    return { when, condition: parseCondition(condition, scope), fatal: true, ...(lasting && { lasting }) };
  };
  const checksIn = (
    part: ScenarioStep,
    path: Path,
    keys: readonly (typeof EXPECTATIONS)[number][],
    lasting?: boolean,
  ) =>
    keys.flatMap((key) =>
      (part[key] ?? []).map((text, at) => checkOf(text, key === 'expect' ? 'end' : key, [...path, key, at], lasting)),
    );
  /** Reads the parts one by one first, so that a fault is reported at its own line. */
  const playOf = (step: ScenarioStep, path: Path, isFirst: boolean): PlayStep => {
    for (const list of ['hold', 'taps'] as const)
      step[list]?.forEach((key, at) => {
        line = scenario.lineOf([...path, list, at]);
        (scope.dialect?.keyOf ?? keyOf)(key, (cause) => {
          throw new GandiError('E_INPUT', `"${list}" ${cause}`);
        });
      });
    for (const [place, value] of Object.entries(step.setup ?? {})) {
      line = scenario.lineOf([...path, 'setup', place]);
      parseSetup({ [place]: value }, scope);
    }
    line = scenario.lineOf([...path, 'until']);
    if (step.until !== undefined) parseCondition(step.until, scope);
    try {
      return playStep(step, isFirst, scope, { ...scenario, as: plan.as });
    } catch (error) {
      const isInInput = error instanceof GandiError && (error.code === 'E_INPUT' || error.code === 'E_CONDITION');
      line = scenario.lineOf(isInInput ? [...path, 'input', Number(error.details?.event ?? 0) - 1] : path);
      throw error;
    }
  };

  const rememberedIn = (values: Record<string, string>, path: Path) =>
    Object.entries(values).map(([key, text]): [string, Expression] => {
      line = scenario.lineOf([...path, 'remember', key]);
      const [value, wider] = parseRemembered(key, text, scope);
      scope = wider;
      return [key, value];
    });

  try {
    const foreign = (scope.dialect ? (['as', 'ticks', 'username'] as const) : (['scene'] as const)).find(
      (key) => scenario[key] !== undefined,
    );
    if (foreign) {
      line = scenario.lineOf([foreign]);
      throw new GandiError(
        'E_SCENARIO',
        `"${foreign}" is not for a ${scope.dialect ? 'Godot' : 'Scratch'} project. Leave it out.`,
      );
    }
    (written ?? [scenario]).forEach((step, at, { length }) => {
      const path = written ? ['steps', at] : [];
      const play = playOf(step, path, at === 0);
      const checks = [
        ...(written && at === 0 ? checksIn(scenario, [], ['always', 'never', 'eventually'], true) : []),
        ...(step.until === undefined ? [] : [checkOf(step.until, 'eventually', [...path, 'until'])]),
        ...checksIn(step, path, EXPECTATIONS),
        ...(written && at === length - 1 ? checksIn(scenario, [], ['expect']) : []),
      ];
      plan.steps.push(...(step.stop ? [{ kind: 'stop' } as const] : []), {
        ...play,
        checks,
        ...(step.remember && { remember: rememberedIn(step.remember, path) }),
      });
    });
  } catch (error) {
    if (!(error instanceof GandiError)) throw error;
    return { ...plan, fault: { line, message: error.message, lack: error.details?.lack as string | undefined } };
  }
  if (plan.expectations.length > 0) return plan;
  return {
    ...plan,
    fault: { line: plan.line, message: 'It expects nothing. Add an expect, always, never, eventually or until.' },
  };
}

/** One for each project and file, so that the project's names are gathered once. */
export const scopeOf = remembered((snapshot: Snapshot) =>
  remembered((accepted: Scenario['accepted']): Scope => ({
    accepted,
    project: snapshot.project,
    get pageIndex() {
      return snapshot.pageIndex;
    },
    state: snapshot.state,
  })),
);

export const planScenario = (scenario: Scenario, snapshot: Snapshot, choice: SeedChoice = {}): Plan =>
  planIn(scopeOf(snapshot)(scenario.accepted), scenario, {
    ...choice,
    as: choice.as ?? scenario.as ?? snapshot.playedIn,
  });

const standIn = lazy((): Scope => {
  const { project, pageIndex, state } = Snapshot.ofFiles(new Map([['stage/main.js', () => new Uint8Array()]]));
  return { project, pageIndex, state, isStandIn: true };
});

/** What would be wrong with a scenario even in a project that had every name it uses, at 30 frames a second. */
export const faultOfForm = (scenario: Scenario): Plan['fault'] => planIn(standIn(), scenario, {}).fault;
