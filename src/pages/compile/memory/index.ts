// Decides where each record and array is stored, and works out what is in them when the game is saved.
import type { Target } from '../../../project/model.ts';
import { flatten } from '../flatten/flatten.ts';
import type { Inference } from '../infer/infer.ts';
import { Graph, runningIn } from '../optimise/graph.ts';
import { runSetups } from '../optimise/setup.ts';
import type { Program } from '../program.ts';
import { checkClones, findClones } from './clones.ts';
import { Collector } from './collector.ts';
import { storeInColumns } from './columns.ts';
import { planHeaps, storeInTables } from './tables.ts';
import { dropNeedless, unbox } from './unbox.ts';

export function placeInMemory(program: Program, inference: Inference, skipped: readonly Target[]) {
  const isCloned = findClones(program.procedures, skipped);
  unbox(program, isCloned);
  storeInColumns(program, isCloned, skipped);
  dropNeedless(program);

  const written = new Graph([...program.procedures]);
  const heaps = planHeaps(program, new Set(runningIn(program.procedures).procedures));
  const collectors = [...new Set(heaps.values())].map((heap) => new Collector(program, heap, heaps, written, isCloned));
  storeInTables(written, heaps);
  for (const collector of collectors) collector.addScripts();

  const helpers = program.procedures.slice(written.procedures.length).filter(({ kind }) => kind === 'function');
  if (helpers.length) inference.run(helpers);
  for (const helper of helpers) flatten(helper);

  runSetups(program.procedures, (callee) => collectors.some(({ starters }) => starters.has(callee)));
  checkClones(program, heaps, isCloned);
  return { heaps, collectors };
}
