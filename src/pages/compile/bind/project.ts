// Binds and lowers the pages of several targets, with the modules that they import.
import type { AnyNode } from 'acorn';
import type { Target } from '../../../project/model.ts';
import { argumentIdsIn } from '../../argument-ids.ts';
import { globalBlocksIn } from '../../global-blocks.ts';
import type { Scope, World } from '../../scope.ts';
import type { Declared } from '../data.ts';
import { lowerFile, setupFor } from '../lower/scripts.ts';
import { type Memo } from '../memo.ts';
import { Program } from '../program.ts';
import type { Source } from '../source.ts';
import { Modules, type ModuleSources } from './modules.ts';
import { Names } from './names.ts';
import { bindData, bindFile, warnOfTwinLabels, type File } from './top-level.ts';

export interface TargetPages {
  /** With the variables and lists that its pages declare. */
  target: Target;
  sources: Source[];
  declared: Declared;
}

const scopeOf = (world: World, target: Target, data: Scope['data']): Scope => ({
  ...world,
  target,
  data,
  functions: new Map(),
  argumentIds: argumentIdsIn(target),
});

export function bindProject(
  world: World,
  targets: readonly TargetPages[],
  sources: ModuleSources,
  unparsedNames: Set<string>,
  copied: ReadonlySet<AnyNode>,
  memo: Memo,
) {
  const homes = targets.map((it) => ({ ...it, home: scopeOf(world, it.target, it.declared.data) }));
  const stage = homes.find(({ target }) => target.isStage);
  const program = new Program(
    world,
    stage?.home ?? { ...world, target: world.stage, data: world.globals, functions: new Map() },
    unparsedNames,
    copied,
    memo,
  );
  const globals = new Names();
  const modules = new Modules(program, sources, globals);
  const bind = (home: Scope, pages: Source[], declared?: Declared): File[] => {
    const names = new Names(home === program.stage ? undefined : globals);
    program.names.set(home, names);
    bindData(program, home, names);
    for (const [identifier, { kind }] of declared?.owners ?? []) {
      const binding = names.own.get(identifier);
      if (!kind && binding?.kind === 'variable' && binding.variable.value === '') program.blank.add(binding.variable);
    }
    const files = pages.map((source): File => ({ source, names, home, statics: new Map() }));
    for (const file of files) bindFile(program, file);
    warnOfTwinLabels(files);
    // Each sprite has its own custom blocks, so the stage's functions stay with it.
    if (home === program.stage)
      for (const entry of names.own) if (entry[1].kind !== 'function') globals.own.set(...entry);
    for (const file of files) modules.bindImports(file);
    return files;
  };
  const files = new Map([[program.stage, bind(program.stage, stage?.sources ?? [], stage?.declared)]]);
  for (const it of homes) if (it !== stage) files.set(it.home, bind(it.home, it.sources, it.declared));
  if (world.editor === 'gandi') {
    const globalBlocks = globalBlocksIn(
      world,
      homes.map(({ home }) => home),
    );
    for (const home of files.keys()) home.globalBlocks = globalBlocks;
  }

  for (const [home, own] of files) {
    const setup = setupFor(program, home);
    for (const file of home === program.stage ? [...modules.files, ...own] : own) lowerFile(program, file, setup);
  }
  program.lowerPending();
  return { program, homes: homes.map(({ home, sources: own }) => [home, own] as const) };
}
