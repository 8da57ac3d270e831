// The studio's fixed words. Tool schemas read them at every start, so this file imports only more of them.
export { ENGINES, type EngineId, type Language } from '../engines/names.ts';

export const CATEGORIES = ['feature', 'bug', 'design', 'test', 'perf', 'release', 'other'] as const;
export const SUBSYSTEMS = [
  'movement',
  'animation',
  'rendering',
  'netcode',
  'ui',
  'audio',
  'gameplay',
  'ai',
  'level-design',
  'economy',
] as const;
export const WORKFLOWS = ['build', 'debug', 'test', 'review', 'design', 'prototype', 'perf', 'ship'] as const;
export const MODES = ['solo', 'lean', 'studio'] as const;
export const TIERS = ['orchestrator', 'lead', 'specialist', 'verifier', 'utility'] as const;

/** The short list that a model chooses from. A route with no goal lists all who suit the project. */
export const USUAL_SPECIALISTS = {
  'gameplay-programmer': 'movement, collision, combat, rules',
  'ai-programmer': 'enemies',
  'ui-programmer': 'menus, HUD',
  'network-programmer': 'multiplayer',
  'engine-programmer': 'saves, loading, crashes',
  'technical-artist': 'effects, animation',
  'sound-designer': '',
  'level-designer': '',
  'accessibility-specialist': '',
  'localization-lead': '',
  writer: '',
};
export const MOST_SPECIALISTS = 3;

/** What a member of a team is there for. */
export const DUTIES = ['lead', 'specialist', 'verifier', 'director'] as const;

/** In the order in which they are judged. */
export const GATES = [
  'scope-clean',
  'no-debug-junk',
  'asset-valid',
  'build-pass',
  'tests-pass',
  'no-regression',
  'bug-shown',
  'playtest',
  'verifier-pass',
  'director-pass',
] as const;

export type Category = (typeof CATEGORIES)[number];
export type Subsystem = (typeof SUBSYSTEMS)[number];
export type Workflow = (typeof WORKFLOWS)[number];
export type Mode = (typeof MODES)[number];
export type Tier = (typeof TIERS)[number];
export type Duty = (typeof DUTIES)[number];
export type Gate = (typeof GATES)[number];

const OF_CODE: Gate[] = [
  'scope-clean',
  'no-debug-junk',
  'asset-valid',
  'build-pass',
  'tests-pass',
  'no-regression',
  'playtest',
];

const CHECKS: Record<Workflow, Gate[]> = {
  build: OF_CODE,
  debug: GATES.filter((gate) => gate === 'bug-shown' || OF_CODE.includes(gate)),
  perf: OF_CODE,
  ship: OF_CODE,
  prototype: ['scope-clean', 'asset-valid', 'build-pass', 'no-regression', 'playtest'],
  design: ['scope-clean', 'asset-valid', 'no-regression'],
  test: ['tests-pass'],
  review: [],
};

/** `test` and `review` only report. */
export const commits = (workflow: Workflow): boolean => workflow !== 'test' && workflow !== 'review';

/** Nothing else decides which gates a task has. */
export function gatesFor(workflow: Workflow, mode: Mode): Gate[] {
  const verified = workflow === 'review' || (commits(workflow) && mode !== 'solo');
  return [
    ...CHECKS[workflow],
    ...(verified ? (['verifier-pass'] as const) : []),
    ...(verified && mode === 'studio' ? (['director-pass'] as const) : []),
  ];
}
