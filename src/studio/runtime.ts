// What the tools need for work on a task, as one module that they load only then.
export { amendTask } from './amend.ts';
export { beginTask, planFor } from './begin.ts';
export { advance, atWork, cancelTask } from './flow.ts';
export { commitTask, evaluate, tryGates, workableTask } from './judge.ts';
export { briefingOfCaller, dispatch, explainFailure } from './team/dispatch.ts';
