import { GandiError } from '../../base/errors.ts';
import type { Check, When } from '../../driver/conditions/checks.ts';
import { DEFAULT_SEED, DEFAULT_TICKS, type PlayStep, type Step } from '../../driver/recipe.ts';
import { frameRateOf } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { parseCondition } from '../conditions/index.ts';
import { framesOf, planStep } from '../conditions/step.ts';
import { EXPECTATIONS, type Path, type Scenario, type ScenarioStep } from './format.ts';

/** One check of a scenario, as it was written. */
export interface Expectation {
  condition: string;
  when: When;
  line: number;
}

/** A scenario with its names resolved. It can be played on any project that has those names. */
export interface Plan {
  name: string;
  file: string;
  line: number;
  seeds: number[];
  ticks: number;
  steps: Step[];
  /** In the order of the steps' checks. */
  expectations: Expectation[];
  /** Why it cannot be played, which fails it. */
  fault?: { line: number; message: string };
}

export interface SeedChoice {
  /** The only seed to play, for every scenario. */
  seed?: number;
  /** How many to play, for the scenarios that list none of their own. */
  seeds?: number;
}

function seedsOf({ seeds }: Scenario, choice: SeedChoice): number[] {
  if (choice.seed !== undefined) return [choice.seed];
  return Array.isArray(seeds)
    ? seeds
    : Array.from({ length: choice.seeds ?? seeds ?? 1 }, (_, at) => DEFAULT_SEED + at);
}

function playStep(step: ScenarioStep, isFirst: boolean, snapshot: Snapshot): PlayStep {
  const { greenFlag = isFirst } = step;
  const onlyLooks = !greenFlag && Object.keys(step).every((key) => key === 'expect' || key === 'stop');
  const frames = onlyLooks ? 0 : framesOf(step, frameRateOf(snapshot.project));
  return planStep({ ...step, greenFlag, frames, seconds: undefined }, snapshot);
}

export function planScenario(scenario: Scenario, snapshot: Snapshot, choice: SeedChoice = {}): Plan {
  const { name, file, ticks = DEFAULT_TICKS, steps: written } = scenario;
  const plan: Plan = {
    name,
    file,
    line: scenario.lineOf([]),
    seeds: seedsOf(scenario, choice),
    ticks,
    steps: [],
    expectations: [],
  };
  /** Of what is being read, should it turn out to be wrong. */
  let { line } = plan;
  const checkOf = (condition: string, when: When, path: Path, lasting = false): Check => {
    line = scenario.lineOf(path);
    plan.expectations.push({ condition, when, line });
    return { when, condition: parseCondition(condition, snapshot), fatal: true, ...(lasting && { lasting }) };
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

  try {
    (written ?? [scenario]).forEach((step, at, { length }) => {
      const path = written ? ['steps', at] : [];
      line = scenario.lineOf(path);
      const play = playStep(step, at === 0, snapshot);
      const checks = [
        ...(written && at === 0 ? checksIn(scenario, [], ['always', 'never', 'eventually'], true) : []),
        ...(step.until === undefined ? [] : [checkOf(step.until, 'eventually', [...path, 'until'])]),
        ...checksIn(step, path, EXPECTATIONS),
        ...(written && at === length - 1 ? checksIn(scenario, [], ['expect']) : []),
      ];
      plan.steps.push(...(step.stop ? [{ kind: 'stop' } as const] : []), { ...play, checks });
    });
  } catch (error) {
    if (!(error instanceof GandiError)) throw error;
    return { ...plan, fault: { line, message: error.message } };
  }
  if (plan.expectations.length > 0) return plan;
  return {
    ...plan,
    fault: { line: plan.line, message: 'It expects nothing. Add an expect, always, never, eventually or until.' },
  };
}
