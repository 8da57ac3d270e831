// Random statements, blocks and functions.
import {
  assignment,
  call,
  changeable,
  comparator,
  condition,
  expression,
  inexact,
  literal,
  places,
  typesAtHand,
} from './expressions.ts';
import { optional, TURN, typed } from './marks.ts';
import type { Callable, Choice, Scope, Variable } from './scope.ts';
import { itemsByCounters, tableOfRecords } from './tables.ts';
import {
  entryOf,
  FIELDS,
  fieldsOf,
  isArray,
  isMap,
  isMaybe,
  isScalar,
  isSet,
  itemOf,
  present,
  type Type,
} from './types.ts';

/** Statements that report all of a value. `code` is read many times, so it must have no effects. */
export function report(scope: Scope, type: Type, code: string, links = 2): string {
  if (isScalar(type)) return `out.push(${typed(type, code)});`;
  if (type === 'int[]' || type === 'word[]') return `out.push(${typed(type, code)}.join("/"));`;
  if (isMaybe(type)) {
    if (isScalar(present(type))) return `out.push(${typed(type, code)}${scope.pick(['', ' == null'])});`;
    return links ? `if (${code}) {\n${report(scope, present(type), code, links - 1)}\n}` : `out.push(!${code});`;
  }
  if (type in FIELDS)
    return fieldsOf(type)
      .map(([name, field]) => optional(report(scope, field, `${code}.${name}`, links)))
      .join('\n');
  const parts = (isArray(type) ? [itemOf(type)] : entryOf(type)).map((part) => [part, scope.newName('v')] as const);
  const names = parts.map(([, name]) => name).join(', ');
  const body = parts.map(([part, name]) => report(scope, part, name)).join('\n');
  return `for (const ${isMap(type) ? `[${names}]` : names} of ${typed(type, code)}) {${TURN}\n${body}\n}`;
}

export const reportAll = (scope: Scope, variables: Variable[]): string[] =>
  variables.map(({ type, name }) => optional(report(scope, type, name)));

/** A statement that gives the result of a call a name and reports it. */
export function reportCall(scope: Scope, callable: Callable): string {
  const { result } = callable;
  if (!result) return optional(`${call(scope, callable)};`);
  const value = typed(result, call(scope, callable));
  if (isScalar(result)) return optional(`out.push(${value});`);
  const name = scope.newName('v');
  return optional(`const ${name} = ${value};\n${report(scope, result, name)}`);
}

/** A declaration, and the scope after it. */
type Declared = [code: string, scope: Scope];

function variable(outer: Scope, name: string): Declared {
  const scope = outer.without(name);
  const type = scope.pick(scope.types);
  const canAssign = scope.luck.chance(0.65);
  const code = `${canAssign ? 'let' : 'const'} ${name} = ${expression(scope, type)};`;
  return [code, scope.adding({ name, type, canAssign })];
}

function pattern(scope: Scope): Declared {
  const types = typesAtHand(scope, (type) => type in FIELDS || isArray(type));
  if (!types.length) return variable(scope, scope.newName('v'));
  const type = scope.pick(types);
  const variables: Variable[] = [];
  const named = (part: Type) =>
    variables[variables.push({ name: scope.newName('v'), type: part, canAssign: true }) - 1]!.name;
  const item = () => `${named(itemOf(type))} = ${expression(scope, itemOf(type))}`;
  const left = isArray(type)
    ? `[${scope.pick(['', '', ', '])}${scope.several(1, 2, item).join(', ')}${scope.luck.chance(0.4) ? `, ...${named(type)}` : ''}]`
    : `{ ${fieldsOf(type)
        .map(([name, field]) => `${name}: ${named(field)}`)
        .join(', ')} }`;
  return [`let ${left} = ${expression(scope, type)};`, scope.adding(...variables)];
}

export function signature(scope: Scope, name: string, more: Partial<Callable> = {}): Callable {
  const parameters = scope.several(0, 3, () => scope.pick(scope.types));
  const hasDefaults = scope.has('returns') && scope.luck.chance(0.3);
  const required = hasDefaults ? scope.luck.between(0, parameters.length) : parameters.length;
  const result = scope.has('returns') && scope.luck.chance(0.8) ? scope.pick(scope.types) : undefined;
  return { name, parameters, required, result, ...more };
}

/** A function's parameters and body. The functions of `cycle` can call each other while they have fuel. */
export function definition(outer: Scope, callable: Callable, cycle: Callable[] = []): [head: string, body: string] {
  const { parameters, required, result } = callable;
  const names = outer.innerNames(parameters.length);
  let scope = outer
    .without(...names)
    .with({ jumps: [], result: result ?? 'nothing', nesting: Math.min(1, outer.nesting) });
  const head = parameters.map((type, at) => {
    const name = names[at]!;
    const code = at < required ? name : `${name} = ${expression(scope.with({ depth: 1 }), type)}`;
    scope = scope.adding({ name, type, canAssign: scope.has('locals') });
    return code;
  });
  const giveBack = (end: Scope) => (result ? [`return ${expression(end, result)};`] : []);
  const lines = [TURN + (!result && scope.luck.chance(0.3) ? '\n"without screen refresh";' : '')];
  if (cycle.length) {
    const fuel = scope.newName('fuel');
    head.unshift(fuel);
    lines.push(`if (${fuel} <= 0) ${giveBack(scope)[0] ?? 'return;'}`);
    const calls = cycle.map((other) => ({ ...other, fuel: `${fuel} - 1` }));
    scope = scope.with({ callables: [...scope.callables, ...calls] });
    const [before, after] = sequence(scope, 1, 2);
    lines.push(...before, reportCall(after, scope.pick(calls)), ...reportAll(after, after.variables.slice(-2)));
    scope = after;
  }
  const [body, end] = sequence(scope, cycle.length ? 0 : 1, cycle.length ? 1 : 3);
  return [`(${head.join(', ')})`, `{${[...lines, ...body, ...giveBack(end)].join('\n')}\n}`];
}

function innerFunction(outer: Scope): Declared {
  const scope = outer.with({ nesting: outer.nesting - 1 });
  const isRecursive = scope.has('recursion') && scope.luck.chance(0.2);
  const callable = signature(scope, scope.newName('inner'), isRecursive ? { fuel: '2' } : {});
  const isArrow = scope.luck.chance(0.6);
  const [head, body] = definition(isArrow ? scope : scope.without('this'), callable, isRecursive ? [callable] : []);
  const code = isArrow ? `const ${callable.name} = ${head} => ${body};` : `function ${callable.name}${head} ${body}`;
  return [`${code}\n${reportCall(outer, callable)}`, outer.with({ callables: [...outer.callables, callable] })];
}

/** Statements that follow each other, and the scope after them. */
export function sequence(outer: Scope, least: number, most: number): [lines: string[], scope: Scope] {
  let scope = outer;
  const declare = ([code, next]: Declared) => ((scope = next), code);
  const lines = outer.several(least, most, () =>
    optional(
      scope.choose([
        [
          scope.has('locals') && (scope.variables.length < 4 ? 12 : 4),
          () => declare(variable(scope, scope.newName('v'))),
        ],
        [scope.has('patterns') && 1, () => declare(pattern(scope))],
        [scope.has('closures') && scope.nesting > 0 && 1, () => declare(innerFunction(scope))],
        [10, () => scope.choose([...simpleStatements(scope), ...(scope.nesting > 0 ? compounds(scope) : [])])],
      ]),
    ),
  );
  return [lines, scope];
}

/** A block in braces. Only its first statement may hide a variable, since no statement may use one before its `let`. */
function block(outer: Scope, { first = '', last = '', canHide = true } = {}): string {
  const inner = outer.with({ nesting: outer.nesting - 1 });
  const hides = canHide && !first && inner.has('locals') && inner.luck.chance(0.3);
  const [declaration, start] = hides ? variable(inner, inner.innerNames(1)[0]!) : ['', inner];
  const [lines, end] = sequence(start, 1, 2);
  const own = end.variables.filter((one) => !outer.variables.includes(one));
  const all = [first, declaration && optional(declaration), ...lines, ...reportAll(end, own.slice(0, 1)), last];
  return `{${TURN}\n${all.filter(Boolean).join('\n')}\n}`;
}

function simpleStatements(scope: Scope): Choice[] {
  const { result, luck } = scope;
  const type = scope.pick([...scope.variables.map((one) => one.type), 'int']);
  const targets = places(scope, type);
  const exit = (code: string) => `if (${condition(scope)}) ${code}`;
  return [
    [4, () => `out.push(${expression(scope, scope.pick(['int', 'int', 'real', 'word', 'text', 'bool']))});`],
    [scope.has('math') && 0.5, () => `out.push(${inexact(scope)});`],
    [targets.length && 7, () => `${assignment(scope, type, scope.choose(targets))};`],
    [scope.style.waits && 3, () => 'wait(0);'],
    [
      scope.has('patterns') && targets.length && 1,
      () => {
        const [a, b] = [scope.choose(targets), scope.choose(targets)];
        return `[${a}, ${b}] = [${typed(type, b)}, ${typed(type, a)}];`;
      },
    ],
    scope.among(3, scope.callables, (callable) => `${call(scope, callable)};`),
    scope.among(scope.has('jumps') && 8, scope.jumps, exit),
    [result !== undefined && 1, () => exit(result === 'nothing' ? 'return;' : `return ${expression(scope, result!)};`)],
    [
      scope.has('logic', 'effects') && 0.5,
      () => `${condition(scope)} ${scope.pick(['&&', '||'])} out.push(${luck.between(0, 9)});`,
    ],
    scope.among(4, typesAtHand(scope, isArray), (array) => arrayChange(scope, array)),
    scope.among(
      3,
      typesAtHand(scope, (one) => isMap(one) || isSet(one)),
      (one) => collectionChange(scope, one),
    ),
  ];
}

function arrayChange(scope: Scope, type: Type): string {
  const array = changeable(scope, type);
  const item = () => expression(scope, itemOf(type));
  const small = () => scope.luck.between(0, 2);
  const order = comparator(scope, itemOf(type));
  const named = scope.variables.filter((one) => one.type === type && !one.isTable);
  return scope.choose([
    [6, () => `${array}.${scope.pick(['push', 'push', 'unshift'])}(${scope.several(1, 2, item).join(', ')});`],
    [2, () => `${array}.${scope.pick(['pop', 'shift', 'reverse'])}();`],
    [2, () => `${array}.splice(${[small(), small(), ...scope.several(0, 2, item)].join(', ')});`],
    [0.5, () => `${array}.fill(${item()});`],
    [scope.has('patterns') && 1, () => `${array}.push(...${expression(scope, type)});`],
    [scope.has('callbacks') && order !== undefined && 1, () => `${array}.sort(${order});`],
    scope.among(0.5, named, ({ name }) => `${name}.length = ${scope.pick(['0', `Math.min(${name}.length, 2)`])};`),
    scope.among(0.5, named, ({ name }) => `${name}[${name}.length] = ${item()};`),
  ]);
}

function collectionChange(scope: Scope, type: Type): string {
  const target = changeable(scope, type);
  const entry = entryOf(type).map((part) => expression(scope, part));
  return scope.choose([
    [8, () => `${target}.${isMap(type) ? 'set' : 'add'}(${entry.join(', ')});`],
    [2, () => `${target}.delete(${entry[0]});`],
    [0.5, () => `${target}.clear();`],
  ]);
}

/** `write` is given the scope of the loop's body. */
function loop(scope: Scope, write: (inside: Scope) => string): string {
  const label = scope.has('jumps') && scope.luck.chance(0.3) && scope.newName('outer');
  const jumps = [...scope.jumps, 'break;', 'continue;', ...(label ? [`break ${label};`, `continue ${label};`] : [])];
  return `${label ? `${label}: ` : ''}${write(scope.with({ jumps }))}`;
}

function forOf(outer: Scope, type: Type): string {
  const parts = isArray(type) ? [itemOf(type)] : type === 'word' ? ['word'] : entryOf(type);
  const withIndex = isArray(type) && outer.has('patterns') && outer.luck.chance(0.25);
  if (withIndex) parts.unshift('int');
  const names = outer.innerNames(parts.length);
  const scope = outer.without(...names);
  const left = names.length > 1 ? `[${names.join(', ')}]` : names[0];
  const head = `for (const ${left} of ${expression(scope, type)}${withIndex ? '.entries()' : ''})`;
  return loop(
    scope,
    (inside) => `${head} ${block(inside.adding(...names.map((name, at) => ({ name, type: parts[at]! }))))}`,
  );
}

function switchOn(scope: Scope): string {
  const isWord = scope.luck.chance(0.3);
  const inside = scope.with({ jumps: [...scope.jumps, 'break;'] });
  const labels = (isWord ? ['"a"', '"ab"', '""'] : ['0', '1', '2']).map((value) => `case ${value}:`);
  if (scope.luck.chance(0.7)) labels.splice(scope.pick([3, 3, 1]), 0, 'default:');
  const cases = labels.map((label) =>
    optional(
      scope.luck.chance(0.25) ? label : `${label} ${block(inside, { last: scope.luck.chance(0.7) ? 'break;' : '' })}`,
    ),
  );
  const value = isWord ? expression(scope, 'word') : `Math.abs(${expression(scope, 'int')}) % 4`;
  return `switch (${value}) {\n${cases.join('\n')}\n}`;
}

/** Makes many objects and keeps a few, while the variables around it hold theirs. */
function garbage(scope: Scope, type: Type): string {
  const [kept, turn, made] = [scope.newName('kept'), scope.newName('turn'), scope.newName('made')];
  const turns = scope.luck.span(scope.style.garbage / 4, scope.style.garbage);
  const inside = scope.adding({ name: turn, type: 'int' }).with({ depth: 1 });
  const fresh = literal(scope, type).replace(/(?<=[ [(])\d(?=[,\] )])/, turn);
  const targets = places(inside, type);
  return [
    `{\nconst ${kept} = [];`,
    `for (let ${turn} = 0; ${turn} < ${turns}; ${turn}++) {${TURN}`,
    `const ${made} = ${fresh};`,
    optional(`if (${turn} % ${Math.ceil(turns / 3)} === 1) ${kept}.push(${made});`),
    targets.length ? optional(`if (${turn} === ${turns >> 1}) ${scope.choose(targets)} = ${made};`) : '',
    scope.style.waits ? optional(`if (${turn} % ${Math.ceil(turns / 5)} === 0) wait(0);`) : '',
    `}\n${report(scope, `${type}[]`, kept)}\n}`,
  ].join('\n');
}

function compounds(scope: Scope): Choice[] {
  const { luck } = scope;
  const turns = luck.between(1, 4);
  const counted = (inside: Scope, name: string) => inside.adding({ name, type: 'int' });
  const andMore = (inside: Scope) => (luck.chance(0.4) ? ` && ${condition(inside)}` : '');
  /** `return` in an arrow would mean one thing to Node and another to `repeat`. */
  const inArrow = scope.with({ jumps: [], result: undefined });
  const isIterable = (type: Type) =>
    isArray(type) || isMap(type) || isSet(type) || (type === 'word' && scope.has('strings'));
  return [
    [3, () => `if (${condition(scope)}) ${block(scope)}`],
    [
      2,
      () =>
        `if (${condition(scope)}) ${block(scope)} else ${luck.chance(0.3) ? `if (${condition(scope)}) ` : ''}${block(scope)}`,
    ],
    [0.7, () => `repeat(${turns}, () => ${block(inArrow)});`],
    [scope.has('locals') && 0.5, () => block(scope)],
    [scope.has('columns') && 12, () => tableOfRecords(scope)],
    [scope.has('counters') && 12, () => itemsByCounters(scope)],
    [scope.has('jumps') && 1.5, () => switchOn(scope)],
    [
      scope.has('jumps') && 0.3,
      () => {
        const label = scope.newName('skip');
        return `${label}: ${block(scope.with({ jumps: [...scope.jumps, `break ${label};`] }))}`;
      },
    ],
    [
      scope.has('locals') && 3,
      () => {
        const [i] = scope.innerNames(1) as [string];
        const head = scope.pick([
          `let ${i} = 0; ${i} < ${turns}${andMore(counted(scope, i))}; ${i}++`,
          `let ${i} = ${turns}; ${i} > 0; ${i}--`,
          `let ${i} = Math.abs(${expression(scope.without(i), 'int')}) % 3; ${i} <= 5; ${i} += 2`,
        ]);
        return loop(scope, (inside) => `for (${head}) ${block(counted(inside, i))}`);
      },
    ],
    [
      scope.has('locals') && 2,
      () => {
        const i = scope.newName('v');
        const test = `while (${i} < ${turns}${andMore(counted(scope, i))})`;
        const body = (inside: Scope) => block(counted(inside, i), { first: `${i}++;` });
        const isDo = scope.has('jumps') && luck.chance(0.4);
        return `let ${i} = 0;\n${loop(scope, (inside) => (isDo ? `do ${body(inside)} ${test};` : `${test} ${body(inside)}`))}`;
      },
    ],
    scope.among(
      1,
      scope.variables.filter(({ type, canAssign }) => type === 'int' && canAssign),
      ({ name }) =>
        loop(scope, (inside) => `for (${name} = 0; ${name} < ${turns}; ${name}++) ${block(counted(inside, name))}`),
    ),
    scope.among(3, typesAtHand(scope, isIterable), (type) => forOf(scope, type)),
    scope.among(scope.has('callbacks') && 1.5, typesAtHand(scope, isArray), (type) => {
      const [item, index] = scope.innerNames(2) as [string, string];
      const inside = counted(inArrow.adding({ name: item, type: itemOf(type) }), index).with({ result: 'nothing' });
      return `${expression(scope, type)}.forEach((${item}, ${index}) => ${block(inside, { canHide: false })});`;
    }),
    [
      scope.types.includes('Link') && 1,
      () => {
        const [link, steps] = [scope.newName('v'), scope.newName('v')];
        const head = `let ${link} = ${expression(scope, 'Link?')}, ${steps} = 0; ${link} && ${steps} < 4; ${link} = ${link}.next, ${steps}++`;
        return loop(scope, (inside) => `for (${head}) ${block(inside.adding({ name: link, type: 'Link' }))}`);
      },
    ],
    scope.among(
      scope.has('garbage') && scope.nesting > 0 && (scope.nesting > 1 ? 10 : 1),
      scope.types.filter((type) => !isScalar(type) && !isMaybe(type)),
      (type) => garbage(scope, type),
    ),
  ];
}
