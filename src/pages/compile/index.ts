// Compiles pages to blocks: bind, lower, infer, flatten, place in memory, optimise, emit.
import type { AnyNode } from 'acorn';
import type { Kinds } from '../kinds.ts';
import type { World } from '../scope.ts';
import type { ModuleSources } from './bind/modules.ts';
import { bindProject, type TargetPages } from './bind/project.ts';
import { functionsToCopy } from './copies.ts';
import { emitTargets, type CompiledTarget } from './emit/targets.ts';
import { flatten } from './flatten/flatten.ts';
import { refuseGlobalsBeyondCore } from './global-blocks.ts';
import { Inference } from './infer/infer.ts';
import { Memo } from './memo.ts';
import { placeInMemory } from './memory/index.ts';
import { inTurn } from './optimise/effects.ts';
import { optimise } from './optimise/index.ts';
import type { Source } from './source.ts';

export type { CompiledTarget, ModuleSources, TargetPages };

export interface Compilation {
  /** In the order in which they were given. */
  targets: CompiledTarget[];
  /** The modules that are imported. */
  modules: Source[];
  /** Of every variable and list that the plain core declares. */
  kinds: Kinds;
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
    inTurn(program.procedures, flatten);
    const functions = [...program.procedures];
    const memory = placeInMemory(program, inference, skipped);
    optimise(program, memory.collectors);
    const more = functionsToCopy(program, functions);
    for (const node of more) copied.add(node);
    const emitted = more.length ? undefined : emitTargets(program, homes, memory.heaps);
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
    refuseGlobalsBeyondCore(functions);
    const pages = new Set(targets.flatMap(({ sources }) => sources));
    return {
      targets: emitted.targets,
      modules: program.sources.filter((it) => !pages.has(it)),
      kinds: inference.kinds(),
    };
  }
}
