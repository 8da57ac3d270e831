import type { AnyNode, MemberExpression } from 'acorn';
import type { Setting } from '../../driver/conditions/setup.ts';
import type { Fail } from '../../runner/input.ts';
import type { Parser } from './parser.ts';
import type { Term } from './term.ts';

/** The names of an engine other than Scratch. Operators, arrays, text and functions of items are the same in all. */
export interface Dialect {
  frameRate: number;
  identifier(parser: Parser, name: string): Term;
  call(parser: Parser, name: string, args: AnyNode[]): Term;
  /** A part of a value whose type shows only when the game runs. */
  member(parser: Parser, node: MemberExpression, owner: Term, name: string, args?: AnyNode[]): Term;
  setting(parser: Parser, place: Term, value: unknown): Setting;
  /** An event as a user writes it, in the fields that all engines share. */
  event(written: unknown, fail: Fail): unknown;
  keyOf(key: unknown, fail: Fail): string;
}
