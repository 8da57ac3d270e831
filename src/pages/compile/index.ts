// Compiles pages to blocks: bind, lower, infer, flatten, place in memory, optimise, emit.
import type { AnyNode } from 'acorn';
import type { Target } from '../../project/model.ts';
import type { Kinds } from '../kinds.ts';
import type { World } from '../scope.ts';
import { bindProject, type TargetPages } from './bind/project.ts';
import type { ModuleSources } from './bind/modules.ts';
import { functionsToCopy } from './copies.ts';
import { emitTargets, type CompiledTarget } from './emit/targets.ts';
import { flatten } from './flatten/flatten.ts';
import { Inference } from './infer/infer.ts';
import { Collector } from './memory/collector.ts';
import { planHeaps, storeInTables, type Heaps } from './memory/tables.ts';
import { unbox } from './memory/unbox.ts';
import { Graph } from './optimise/graph.ts';
import { removeJumps } from './optimise/jumps.ts';
import { passResults } from './optimise/results.ts';
import { runSetups } from './optimise/setup.ts';
import { giveSlots } from './optimise/slots.ts';
import { tidy } from './optimise/tidy.ts';
import { cutOut, markInstant } from './optimise/timing.ts';
import type { Program } from './program.ts';
import { findClones, checkClones } from './memory/clones.ts';
import type { Source } from './source.ts';
import { reuseVariables } from './optimise/reuse.ts';
import { countLoops } from './optimise/loops.ts';
import { Memo } from './memo.ts';

export type { CompiledTarget, ModuleSources, TargetPages };

export interface Compilation {
  /** In the order in which they were given. */
  targets: CompiledTarget[];
  /** The modules that are imported. */
  modules: Source[];
  /** Of every variable and list that the plain core declares. */
  kinds: Kinds;
}

/** The scripts, the functions that the plain core defines, and all that they call. */
function runningIn({ procedures }: Program, others: Iterable<(typeof procedures)[0]> = []): Graph {
  const reached = new Graph(procedures).from([
    ...procedures.filter((it) => it.kind === 'script' || it.isPlain),
    ...others,
  ]);
  return new Graph(procedures.filter((it) => reached.has(it)));
}

function optimise(program: Program, inference: Inference, skipped: readonly Target[]): Heaps {
  const isCloned = findClones(program.procedures, skipped);

  unbox(program, isCloned);

  const written = new Graph([...program.procedures]);
  const heaps = planHeaps(program, new Set(runningIn(program).procedures));
  const collectors = [...new Set(heaps.values())].map((heap) => new Collector(program, heap, heaps, written, isCloned));
  storeInTables(written, heaps);
  for (const collector of collectors) collector.addScripts();
  const helpers = program.procedures.slice(written.procedures.length).filter(({ kind }) => kind === 'function');
  if (helpers.length) inference.run(helpers);
  for (const helper of helpers) flatten(helper);
  runSetups(program.procedures, ({ name }) => name === 'tidy memory');
  checkClones(program, heaps, isCloned);

  let graph = runningIn(
    program,
    helpers.filter(({ name }) => name.startsWith('keep ')),
  );
  for (const one of graph.procedures) tidy(one, graph);
  for (const one of graph.procedures) countLoops(one, graph);
  markInstant(graph);
  for (const one of graph.procedures) removeJumps(one);
  for (const one of graph.procedures) tidy(one, graph);
  for (const collector of collectors) collector.holdArguments(graph);
  graph = new Graph(graph.procedures);
  giveSlots(graph);
  passResults(graph);
  for (const one of graph.procedures) reuseVariables(one);
  program.procedures = graph.procedures.flatMap((one) => [one, ...cutOut(one)]);
  for (const collector of collectors) collector.writeMarkers(program.procedures);
  program.procedures = [...runningIn(program).procedures];
  return heaps;
}

/**
 * Findings go to each source's `diagnostics`. The world's other targets must be in the plain core, and are known by
 * their blocks. `unparsedNames` are those whose declarations had errors on the stage.
 */
export function compile(
  world: World,
  targets: readonly TargetPages[],
  modules: ModuleSources = new Map(),
  unparsedNames: ReadonlySet<string> = new Set(),
): Compilation {
  const given = new Set(targets.map(({ target }) => (target.isStage ? undefined : target.name)));
  const skipped = [world.stage, ...world.sprites].filter((it) => !given.has(it.isStage ? undefined : it.name));
  const copied = new Set<AnyNode>();
  for (let isFirst = true; ; isFirst = false) {
    const memo = new Memo(isFirst && !unparsedNames.size);
    const { program, homes } = bindProject(world, targets, modules, new Set(unparsedNames), copied, memo);
    const inference = new Inference(program, skipped);
    inference.run();
    for (const one of program.procedures) flatten(one);
    const functions = [...program.procedures];
    const heaps = optimise(program, inference, skipped);
    const more = functionsToCopy(program, functions);
    for (const node of more) copied.add(node);
    const emitted = more.length ? undefined : emitTargets(program, homes, heaps);
    // Whether such a function runs without screen refresh depends on the bodies of others.
    const isPlain =
      emitted?.targets.every((it) => it.isPlain) && !functions.some((it) => it.isInstant && !it.signature?.warp);
    const holds = memo.settle(
      emitted?.scripts ?? new Map(),
      isPlain && !program.unparsedNames.size ? inference.reading() : undefined,
    );
    if (!emitted || !holds) {
      program.forgetFindings();
      continue;
    }
    const pages = new Set(targets.flatMap(({ sources }) => sources));
    return {
      targets: emitted.targets,
      modules: program.sources.filter((it) => !pages.has(it)),
      kinds: inference.kinds(),
    };
  }
}
