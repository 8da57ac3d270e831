// Calls to the game's own functions. A body becomes part of the condition, so it may change only its own locals.
import type { AnyNode } from 'acorn';
import { isKit } from '../../base/kit.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import type { WrittenFunction } from '../../pages/compile/emit/functions.ts';
import { UNDEFINED } from '../../pages/kinds.ts';
import type { Target } from '../../project/model.ts';
import { ABSENT, Body } from './body.ts';
import type { Parser } from './parser.ts';
import { node as make, type Term } from './term.ts';
import { eitherOf, orElse, recordOf, typed, typeOf } from './types.ts';
import { dataTerm, spriteTerm } from './vocabulary.ts';

/** A function whose body is being read. */
export interface OpenFunction {
  written: WrittenFunction;
  /** The sprite or clone that it acts on. */
  self: Term;
  /** The slot of its first parameter, by which a recursive call knows it. */
  slot: number;
  body: Body;
  caller?: OpenFunction;
}

/** What the names at the top of its file stand for. The stage's own need no entry. */
function namesAround(parser: Parser, { around, source }: WrittenFunction, self: Term): Parser['parameters'] {
  const isInKit = isKit(source.file);
  const { names } = parser;
  const [stage, globals] = [spriteTerm(names.stage), names.dataOf(names.stage)];
  const isOwn = !self.target!.isStage && names.functionsOf(self.target!).imports === around.imports;
  const own = isOwn ? [...names.dataOf(self.target!)].map(([name, it]) => ({ name, term: dataTerm(self, it) })) : [];
  const imported = [...around.imports].flatMap(([name, [module, original]]) => {
    const data =
      (isInKit && names.inKit().get(`${module}.${original}`)) ||
      (globals.get(`${module}.${original}`) ?? globals.get(original));
    return data ? { name, term: dataTerm(stage, data) } : [];
  });
  return [...own, ...imported];
}

/** `args` starts with the record, for a method. */
function callFunction(parser: Parser, written: WrittenFunction, self: Term, args: Term[], isMethod = false): Term {
  const given = Array.from({ length: written.node.params.length + Number(isMethod) }, (_, at) => args[at] ?? ABSENT);
  const inputs = given.map(({ expression }) => expression);
  for (let open = parser.open; open; open = open.caller)
    if (open.written.node === written.node)
      return { ...typed(open.body.result, 'recur'), expression: { ...make('recur', ...inputs), value: open.slot } };

  const slot = parser.takeSlots(given.length + 1);
  const body = new Body(parser, written.node, isKit(written.source.file));
  const open = { written, self, slot, body, caller: parser.open };
  const handed = given.map((it, at) => ({ ...it, expression: { op: 'each' as const, args: [], value: slot + at } }));
  const names = [...namesAround(parser, written, self), ...(isMethod ? [{ name: 'this', term: handed.shift()! }] : [])];
  const steps = parser.inside(open, names, () => body.read(handed));
  return { ...typed(body.result, 'call'), expression: { ...make('call', steps, ...inputs), value: slot } };
}

const argumentsOf = (parser: Parser, args: AnyNode[]): Term[] => args.map((it) => parser.operand(it));

/** A function that a name in brackets stands for, where the parser is. */
export function callByName(parser: Parser, name: string, args: AnyNode[], self?: Term): Term | undefined {
  const { names, open } = parser;
  const actor = self ?? open?.self ?? spriteTerm(names.stage);
  const written = (open && !self ? open.written.around : names.functionsOf(actor.target!)).functions.get(name);
  return written && callFunction(parser, written, actor, argumentsOf(parser, args));
}

/** A method, or with no `args` a getter. Each class that the record may be of has its own. */
export function callMethod(parser: Parser, record: Term, name: string, args?: AnyNode[]): Term | undefined {
  const { names, open } = parser;
  const { sorts = [], onStage } = recordOf(typeOf(record)) ?? {};
  const near = [...(open ? [open.self.target!] : []), ...(record.home ? [record.home] : [])];
  const cases = [...new Set(sorts.flatMap((it) => it.class ?? []))].flatMap((className) => {
    const key = `${className}#${args ? '' : 'get '}${name}`;
    const methodIn = (target: Target) => names.functionsOf(target).functions.get(key);
    const target = [names.stage, ...near, ...names.targets].find(methodIn);
    if (!target) return [];
    const isKept = !target.isStage && !onStage;
    const self = isKept ? { kind: 'clone' as const, target, expression: make('keeper', record.expression) } : undefined;
    const actor = open && (target.isStage || open.self.target === target) ? open.self : (self ?? spriteTerm(target));
    const given = [record, ...argumentsOf(parser, args ?? [])];
    return { className, made: callFunction(parser, methodIn(target)!, actor, given, true) };
  });
  if (!cases.length) return undefined;
  const type = cases.map(({ made }) => typeOf(made)).reduce(eitherOf);
  const isOf = (className: string): Expression => make('isOf', record.expression, literal(className));
  const expression = cases.reduceRight(
    (others, { className, made }) => make('choose', isOf(className), made.expression, others),
    // There is no such method, or no record.
    make('field', record.expression, literal(name)),
  );
  return { ...typed(sorts.every((it) => it.class) ? type : orElse(type, UNDEFINED), 'choose'), expression };
}
