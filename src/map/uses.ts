// Everything that a project names, and the lines that use each.
import type { AnyNode, CallExpression, Identifier } from 'acorn';
import { isKit } from '../base/kit.ts';
import { lazy, remembered } from '../base/lazy.ts';
import type { Block, NameKind } from '../blocks/index.ts';
import { targetsOf } from '../pages/compile/bind/scan.ts';
import { calleeName, literalText, stringText } from '../pages/compile/literals.ts';
import { isMemoryMessage } from '../pages/compile/signals.ts';
import { codeOfTarget } from '../playtest/source.ts';
import { STAGE_ALIAS, type Target } from '../project/model.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';
import { CHANGERS, ObjectFlow, type Objects } from './objects.ts';
import { isFunction, keyOf, syntaxOf, type Syntax } from './syntax.ts';

/** In the order in which they are told. */
export const VERBS = ['writes', 'sends', 'may send', 'receives', 'calls', 'clones', 'uses', 'shows', 'reads'] as const;
export type Verb = (typeof VERBS)[number];

export interface Use {
  verb: Verb;
  node: AnyNode;
}

export interface Thing {
  kind: Exclude<NameKind, 'property' | 'parameter'> | 'constant' | 'function' | 'class' | 'field' | 'method' | 'block';
  name: string;
  /** Its name in the editor, where that is another. */
  label?: string;
  /** The target that has it, or that it is. */
  target?: Target;
  declared?: Identifier;
  uses: Use[];
}

/** A use of a part of some objects. It has no key where that is an item, or is worked out. */
interface Access extends Use {
  owner: AnyNode;
  key?: string;
}

const ANY_TEXT = '.*';
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const meet = (some: Objects, others: Objects) => [...some].some((it) => others.has(it));

export class ProjectMap {
  readonly syntax: Syntax;
  readonly things: Thing[] = [];
  private readonly declared = new Map<Identifier, Thing>();
  private readonly known = new Map<string, Thing>();
  private readonly accesses: Access[] = [];
  /** What is assigned to, or with false has a part changed. */
  private readonly assigned = new Map<AnyNode, boolean>();
  private readonly computedSends: [pattern: RegExp, node: AnyNode][] = [];
  private readonly objects = lazy(() => new ObjectFlow(this.syntax));

  constructor(private readonly snapshot: Snapshot) {
    const syntax = (this.syntax = syntaxOf(snapshot));
    for (const { target } of snapshot.state.units) this.addTarget(target);
    for (const { names, target } of syntax.pages) for (const id of names.values()) this.declare(id, target);
    for (const node of syntax.nodes) this.visit(node);
    for (const { kind, name, uses } of this.things)
      for (const [pattern, node] of kind === 'message' ? this.computedSends : [])
        if (pattern.test(name)) uses.push({ verb: 'may send', node });
    // Of the kit's names, only those that the game uses are a part of it.
    for (const [id, { uses }] of this.declared)
      if (!uses.length && isKit(syntax.pageOf(id).file)) this.declared.delete(id);
    this.things.push(...this.declared.values());
    if (snapshot.state.units.some(({ code }) => code.isBeyondCore)) this.addIndirectWrites();
  }

  /** A field or a method, of any object or only of those that `holders` are or hold. */
  field(key: string, holders?: Identifier[]): Thing | undefined {
    const flow = this.objects();
    const own = new Set(holders?.flatMap((id) => [...flow.of(id)]));
    for (const node of this.syntax.nodes)
      if (node.type === 'NewExpression' && meet(flow.of(node.callee), own)) own.add(node);
    const nearest = [own, new Set(flow.read(own)), flow.within(own)];
    const owners = holders && nearest.find((all) => [...all].some((it) => flow.has(it, key)));
    const uses = this.accesses.filter((it) => {
      const objects = it.owner.type === 'ClassDeclaration' ? this.instancesOf(it.owner) : flow.of(it.owner);
      const isIt = it.key === key || (it.key === undefined && [...objects].some((object) => flow.has(object, key)));
      return isIt && (!holders || (owners && meet(objects, owners)));
    });
    const kind = uses.some(({ verb }) => verb === 'calls') ? 'method' : 'field';
    return uses.length ? { kind, name: key, uses } : undefined;
  }

  get fieldNames(): string[] {
    return this.accesses.flatMap(({ key, verb }) => (verb === 'writes' && key) || []);
  }

  private instancesOf(node: AnyNode): Objects {
    const isMade = (it: AnyNode) => it.type === 'NewExpression' && this.objects().of(it.callee).has(node);
    return new Set([node, ...this.syntax.nodes.filter(isMade)]);
  }

  /** Scratch matches messages in any letter case. */
  private named(kind: Thing['kind'], name: string, target?: Target): Thing {
    const key = JSON.stringify([kind, kind === 'message' ? name.toUpperCase() : name, target?.name]);
    if (!this.known.has(key)) this.known.set(key, this.things[this.things.push({ kind, name, target, uses: [] }) - 1]!);
    return this.known.get(key)!;
  }

  private addTarget(target: Target): void {
    const { isStage, name, costumes, sounds, broadcasts } = target;
    if (!isStage) this.named('sprite', name).target = target;
    for (const it of costumes) this.named(isStage ? 'backdrop' : 'costume', String(it.name), target);
    for (const it of sounds) this.named('sound', String(it.name), target);
    for (const it of Object.values(broadcasts)) if (!isMemoryMessage(it)) this.named('message', String(it));
  }

  private declare(id: Identifier, target?: Target): void {
    const { syntax } = this;
    const statement = syntax.around(id).find(({ type }) => type.endsWith('Declaration'))!;
    if (this.declared.has(id) || statement.type === 'ImportDeclaration') return;
    const scope = target && codeOfTarget(this.snapshot, target).scope();
    const value = syntax.definitionOf(id);
    const data = isFunction(value) ? undefined : scope?.data.get(id.name);
    const kind = isFunction(value)
      ? 'function'
      : statement.type === 'ClassDeclaration'
        ? 'class'
        : data?.kind === 'list' || value?.type === 'ArrayExpression'
          ? 'list'
          : 'kind' in statement && statement.kind === 'const' && value && literalText(value) !== undefined
            ? 'constant'
            : 'variable';
    const label = kind === 'function' ? scope?.functions.get(id.name)?.proccode : data?.name;
    const thing: Thing = { kind, name: id.name, target, declared: id, uses: [], ...(label !== id.name && { label }) };
    this.declared.set(id, thing);
  }

  /** A node comes before its parts, so it is known by then what is done with them. */
  private visit(node: AnyNode): void {
    const { syntax, assigned } = this;
    const parent = syntax.parentOf(node);
    const isCalled = !!parent && 'callee' in parent && parent.callee === node;
    const declaration = syntax.declarationOf(node);
    const thing = declaration && declaration !== node ? this.declared.get(declaration) : undefined;
    if (thing) {
      if (!isKit(syntax.pageOf(node).file)) thing.uses.push({ verb: this.verbOn(node, thing), node });
    } else if (node.type === 'AssignmentExpression' || node.type === 'ForOfStatement' || node.type === 'ForInStatement')
      for (const it of targetsOf(node.left)) assigned.set(it, true);
    else if (node.type === 'UpdateExpression') assigned.set(node.argument, true);
    else if (node.type === 'CallExpression') this.visitCall(node);
    else if (node.type === 'MemberExpression') {
      const key = keyOf(node);
      // A list's `replace` is a statement. That of a text gives a value, and changes nothing.
      const isText = key === 'replace' && !/^(ExpressionStatement|Arrow)/.test(syntax.parentOf(parent!)?.type ?? '');
      const changes = isCalled && CHANGERS.has(key!) && !isText;
      const verb = assigned.has(node) ? 'writes' : isCalled ? 'calls' : 'reads';
      this.accesses.push({ verb, node, owner: node.object, key });
      if (changes) this.accesses.push({ verb: 'writes', node, owner: node.object, key: '' });
      if (changes || assigned.has(node)) assigned.set(node.object, false);
    } else if (node.type === 'Property' || node.type === 'PropertyDefinition') {
      const owner = node.type === 'Property' ? parent! : syntax.parentOf(parent!)!;
      const verb = owner.type === 'ObjectPattern' ? 'reads' : 'writes';
      if (keyOf(node) !== undefined) this.accesses.push({ verb, node, owner, key: keyOf(node) });
    }
  }

  private verbOn(node: AnyNode, { kind }: Thing): Verb {
    if (this.assigned.has(node)) return 'writes';
    const parent = this.syntax.parentOf(node)!;
    if (kind === 'function' || (parent.type === 'NewExpression' && parent.callee === node)) return 'calls';
    const block = parent.type === 'CallExpression' && parent.arguments[0] === node ? calleeName(parent) : undefined;
    if (block === 'changeVariable' || block === 'forEach') return 'writes';
    const shows = block ? /^(show|hide)Variable$/.test(block) : kind === 'list' && /^(show|hide)$/.test(keyOf(parent)!);
    return shows ? 'shows' : 'reads';
  }

  private visitCall(node: CallExpression): void {
    const { syntax } = this;
    const name = syntax.declarationOf(node.callee) ? undefined : calleeName(node);
    if (name === 'call') {
      const label = stringText(node.arguments[0]);
      const isIt = (it: Thing) => it.kind === 'function' && (it.label ?? it.name) === label && this.isGlobal(it);
      [...this.declared.values()].find(isIt)?.uses.push({ verb: 'calls', node });
    }
    const parent = syntax.parentOf(node)!;
    // Scratch makes a variable or list that nobody declares as soon as a block uses it.
    if (name === 'missing' && parent.type === 'MemberExpression') {
      const { uses } = this.named(keyOf(parent) === 'value' ? 'variable' : 'list', this.textOf(node) ?? '');
      uses.push({ verb: this.assigned.has(node) ? 'writes' : 'reads', node });
    }
    const block = name && syntax.table.byName(name);
    if (!block) return;
    this.named('block', name).uses.push({ verb: 'uses', node });
    block.args.forEach((argument, at) => {
      const given = node.arguments[at];
      if (given && 'names' in argument) this.visitName(node, block, argument.names, given);
    });
  }

  /** Gandi lets any sprite call such a custom block. */
  private isGlobal({ target, name }: Thing): boolean {
    const flags = target && codeOfTarget(this.snapshot, target).scope().functions.get(name)?.flags;
    return String(flags?.isglobal) === 'true';
  }

  private visitName(node: CallExpression, { opcode, shape }: Block, kind: NameKind | undefined, given: AnyNode): void {
    const { units } = this.snapshot.state;
    const [text, own] = [this.textOf(given), this.syntax.pageOf(node).target];
    const sprite = (name?: string) => this.known.get(JSON.stringify(['sprite', name, undefined]));
    if (kind === 'message') {
      const verb = shape === 'hat' ? 'receives' : 'sends';
      if (text !== undefined) this.named(kind, text).uses.push({ verb, node });
      else this.computedSends.push([new RegExp(`^${this.patternOf(given)}$`, 'is'), node]);
    } else if (text === undefined) {
      return;
    } else if (kind === 'sprite') {
      const verb = opcode === 'control_create_clone_of' ? 'clones' : 'uses';
      sprite(text === 'myself' && verb === 'clones' ? own?.name : text)?.uses.push({ verb, node });
    } else if (kind === 'property') {
      const owner = node.arguments[1] && this.textOf(node.arguments[1]);
      const targets =
        owner === 'Stage' || owner === STAGE_ALIAS ? [units[0]!.target] : owner && [sprite(owner)?.target];
      for (const it of this.declared.values())
        if (it.kind === 'variable' && (it.label ?? it.name) === text && (!targets || targets.includes(it.target)))
          it.uses.push({ verb: 'reads', node });
    } else if (kind === 'key') {
      this.named(kind, text).uses.push({ verb: 'uses', node });
    } else if (kind === 'costume' || kind === 'sound' || kind === 'backdrop') {
      // A module's function acts on whichever sprite calls it.
      const owners = kind === 'backdrop' ? [units[0]!.target] : own ? [own] : units.map(({ target }) => target);
      for (const { name } of owners)
        this.known.get(JSON.stringify([kind, text, name]))?.uses.push({ verb: 'uses', node });
    }
  }

  /** The text that an argument always is. */
  private textOf(node: AnyNode): string | undefined {
    if (node.type === 'CallExpression' && /^(missing|exactly)$/.test(calleeName(node)!))
      return stringText(node.arguments[0]);
    const declared = this.syntax.declarationOf(node);
    const isConstant = declared && this.declared.get(declared)?.kind === 'constant';
    return literalText(isConstant ? this.syntax.definitionOf(declared)! : node);
  }

  /** A regular expression for the texts that it can be. */
  private patternOf(node: AnyNode): string {
    const [text, all] = [this.textOf(node), (parts: AnyNode[]) => parts.map((it) => this.patternOf(it))];
    if (text !== undefined) return escaped(text);
    if (node.type === 'ConditionalExpression') return `(${all([node.consequent, node.alternate]).join('|')})`;
    if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => escaped(value.cooked!)).join(ANY_TEXT);
    const isJoin = node.type === 'CallExpression' && calleeName(node) === 'join';
    // One star for each run of unknown parts keeps the search quick.
    return isJoin
      ? all(node.arguments)
          .join('')
          .replace(/(?<!\\)(\.\*)+/g, ANY_TEXT)
      : ANY_TEXT;
  }

  /** Those through a local, a parameter, `this` or another variable. */
  private addIndirectWrites(): void {
    const flow = this.objects();
    const isMaking = ({ node }: Access) => node.type !== 'MemberExpression' || this.assigned.get(node) === false;
    const writes = this.accesses.filter((it) => it.verb === 'writes' && !isMaking(it));
    for (const { declared, uses, kind } of this.declared.values()) {
      const held = kind === 'variable' || kind === 'list' ? flow.within(flow.of(declared)) : new Set<AnyNode>();
      if (held.size) uses.push(...writes.filter(({ owner }) => meet(flow.of(owner), held)));
    }
  }
}

export const mapOf = remembered((snapshot: Snapshot) => new ProjectMap(snapshot));
