// The functions of the source, and what the names in their bodies stand for, so that a condition can work one out.
import { posix } from 'node:path';
import { groupBy } from '../../../base/group.ts';
import { remembered } from '../../../base/lazy.ts';
import type { Scope } from '../../scope.ts';
import type { Binding, FunctionNode, Names } from '../bind/names.ts';
import type { Program } from '../program.ts';
import type { Source } from '../source.ts';

export interface WrittenFunction {
  node: FunctionNode;
  source: Source;
  around: TopLevel;
}

/** Of one target's pages, or of one module. */
export interface TopLevel {
  /** Also `module.name`, `Class.name` for a static method, and `Class#name` or `Class#get name` for any other. */
  functions: Map<string, WrittenFunction>;
  /** The names that stand for a module's variables and constants, each with that module's name and its own. */
  imports: Map<string, [module: string, name: string]>;
}

/** An import is another binding for the same variable. */
const heldBy = (binding: Binding) => (binding.kind === 'variable' ? binding.variable : binding);

/** With what a class or an imported module holds, under dotted names. */
function* entriesOf(bindings: Iterable<[string, Binding]>, prefix = ''): Generator<[string, Binding]> {
  for (const [name, binding] of bindings) {
    yield [prefix + name, binding];
    if (binding.kind === 'module') yield* entriesOf(binding.exports, `${prefix}${name}.`);
    if (binding.kind !== 'class') continue;
    yield* entriesOf(binding.statics, `${prefix}${name}.`);
    yield* entriesOf(binding.methods, `${binding.name}#`);
  }
}

/** The stage's also has the modules' functions, as it has their variables. */
export function topLevelsOf({ moduleNames, kitNames, names: ofTargets, stage }: Program): (home: Scope) => TopLevel {
  const owners = new Map<unknown, [string, string]>();
  for (const [path, { own, imported }] of [...moduleNames, ...kitNames])
    for (const [name, binding] of own)
      if (!imported.has(name)) owners.set(heldBy(binding), [posix.parse(path).name, name]);
  const levelOf = remembered((_: Names): TopLevel => ({ functions: new Map(), imports: new Map() }));
  const add = ({ functions, imports }: TopLevel, bindings: Iterable<[string, Binding]>) => {
    for (const [name, it] of bindings) {
      if (it.kind === 'function') functions.set(name, { node: it.node, source: it.source, around: levelOf(it.names) });
      else if (owners.has(heldBy(it)) && it.kind !== 'class') imports.set(name, owners.get(heldBy(it))!);
    }
  };
  for (const names of [...moduleNames.values(), ...kitNames.values(), ...ofTargets.values()])
    add(levelOf(names), entriesOf(names.own));
  return (home) => {
    const own = levelOf(ofTargets.get(home)!);
    const shared = [...(home === stage ? moduleNames : [])].flatMap(([path, names]) =>
      [...levelOf(names).functions]
        .filter(([, { around }]) => around === levelOf(kitNames.get(path) ?? names))
        .map(([name, it]) => ({ module: posix.parse(path).name, name, it })),
    );
    const counts = groupBy(shared, ({ name }) => name);
    const named = shared.flatMap(({ module, name, it }) =>
      [`${module}.${name}`, ...(counts.get(name)!.length === 1 ? [name] : [])].map((key) => [key, it] as const),
    );
    return { ...own, functions: new Map([...named, ...own.functions]) };
  };
}
