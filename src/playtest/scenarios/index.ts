// Importing this loads the YAML parser, so tools import it when they need it.
export type { Scenario } from './format.ts';
export { faultOfForm, planIn, planScenario, type Plan } from './plan.ts';
export { failureBy, OF_EXTENSIONS, playPlan, playScenario, recipeOf, type Failure, type Subject } from './play.ts';
export { readScenarios } from './read.ts';
export { staleLines } from './stale.ts';
export { writeScenario, type Expectations } from './write.ts';
export { csvReport, failureText, junitReport, passesIn, uncheckedIn, type Sheet } from './reports.ts';
export { playSuite, runsIn, shareOut, type ScenarioResult } from './suite.ts';
