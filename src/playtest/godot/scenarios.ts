import { GandiError } from '../../base/errors.ts';
import type { GodotProject } from '../../engines/godot/project.ts';
import { planIn, type Plan, type Scenario } from '../scenarios/index.ts';
import type { SeedChoice } from '../scenarios/plan.ts';
import { scopeOf } from './dialect.ts';

/** `scene` is for the scenarios that name none. */
export function planForGodot(scenario: Scenario, project: GodotProject, choice: SeedChoice & { scene?: string }): Plan {
  const plan = planIn(scopeOf(project), scenario, choice);
  try {
    return { ...plan, scene: project.sceneNamed(plan.scene ?? choice.scene) };
  } catch (error) {
    if (!(error instanceof GandiError)) throw error;
    return { ...plan, fault: { line: scenario.lineOf(['scene']), message: error.message } };
  }
}
