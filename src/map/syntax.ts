// A project's pages and modules as syntax, and what each name in them stands for.
import type { AnyNode, Identifier, Literal } from 'acorn';
import { posix } from 'node:path';
import { isKit } from '../base/kit.ts';
import { remembered } from '../base/lazy.ts';
import { kitSource } from '../pages/compile/bind/kit.ts';
import { isFunctionNode, type FunctionNode } from '../pages/compile/bind/names.ts';
import { targetsOf, varsIn, visitSyntax } from '../pages/compile/bind/scan.ts';
import { declarationIn } from '../pages/compile/bind/top-level.ts';
import type { Source } from '../pages/compile/source.ts';
import type { BlockTable } from '../pages/scope.ts';
import { sourceOf } from '../playtest/scripts.ts';
import type { Target } from '../project/model.ts';
import { folded, pagesIn } from '../workspace/files/paths.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';

/** A page, or with no target a module. */
export interface Page {
  file: string;
  source: Source;
  target?: Target;
  /** Shared by all pages of a target. */
  names: Map<string, Identifier>;
}

export const isFunction = (node: AnyNode | null | undefined): node is FunctionNode =>
  node?.type === 'FunctionDeclaration' || isFunctionNode(node);

const nameOf = (node: Identifier | Literal) => (node.type === 'Identifier' ? node.name : String(node.value));

/** The key of a member or a property, unless the game works it out. */
export function keyOf(node: AnyNode): string | undefined {
  const key = 'property' in node ? node.property : 'key' in node ? node.key : undefined;
  if (key?.type === 'Literal') return typeof key.value === 'string' ? key.value : undefined;
  if (key?.type === 'PrivateIdentifier') return `#${key.name}`;
  return key?.type === 'Identifier' && !('computed' in node && node.computed) ? key.name : undefined;
}

/** The names that a statement declares. */
export function declaredBy(statement: AnyNode): Identifier[] {
  const node = declarationIn(statement);
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => targetsOf(id) as Identifier[]);
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local);
  return (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id ? [node.id] : [];
}

const localsOf = remembered((node: AnyNode): Identifier[] => {
  if (isFunction(node))
    return [...node.params, ...varsIn(node.body).map(({ id }) => id)].flatMap(targetsOf) as Identifier[];
  if (node.type === 'BlockStatement') return node.body.flatMap(declaredBy);
  if (node.type === 'SwitchStatement') return node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredBy));
  if (node.type === 'ForStatement') return node.init ? declaredBy(node.init) : [];
  return node.type === 'ForOfStatement' || node.type === 'ForInStatement' ? declaredBy(node.left) : [];
});

export class Syntax {
  readonly pages: Page[];
  readonly table: BlockTable;
  /** In the order in which they stand, each before its parts. */
  readonly nodes: AnyNode[] = [];
  private readonly parents = new Map<AnyNode, AnyNode>();
  private readonly roots = new Map<AnyNode, Page>();
  private readonly globals = new Map<string, Identifier>();

  constructor(snapshot: Snapshot) {
    const { units } = snapshot.state;
    const page = (file: string, names: Page['names'], target?: Target): Page => ({
      file,
      source: sourceOf(snapshot, file),
      names,
      target,
    });
    this.table = units[0]!.code.scope().table;
    this.pages = [
      ...units.flatMap(({ folder, code, target }) => {
        const names = target.isStage ? this.globals : new Map<string, Identifier>();
        return pagesIn(code.files).map((path) => page(`${folder}/${path}`, names, target));
      }),
      ...snapshot.state.imported.map((file) => page(file, new Map())),
    ];
    for (const it of this.pages) {
      for (const statement of it.source.body) {
        for (const id of declaredBy(statement)) it.names.set(id.name, id);
        this.roots.set(statement, it);
        const from = 'source' in statement ? String(statement.source?.value) : '';
        if (isKit(from) && !this.pages.some(({ file }) => file === `${from}.js`))
          this.pages.push({ file: `${from}.js`, source: kitSource(from), names: new Map() });
        visitSyntax(statement, (node) => this.add(node));
      }
    }
  }

  private add(node: AnyNode): void {
    this.nodes.push(node);
    visitSyntax(node, (part) => part === node || !this.parents.set(part, node));
  }

  parentOf = (node: AnyNode): AnyNode | undefined => this.parents.get(node);

  /** From the node itself out to its top-level statement. */
  around(node: AnyNode): AnyNode[] {
    const chain = [node];
    for (let outer = this.parentOf(node); outer; outer = this.parentOf(outer)) chain.push(outer);
    return chain;
  }

  pageOf = (node: AnyNode): Page => this.roots.get(this.around(node).at(-1)!)!;

  /** The function, class or first value that a declared name is given. */
  definitionOf(id: Identifier): AnyNode | undefined {
    const parent = this.parentOf(id)!;
    if (parent.type === 'VariableDeclarator') return parent.init ?? undefined;
    return 'id' in parent && parent.id === id ? parent : undefined;
  }

  /** The declaration that a name, or a member of a whole imported module, stands for. */
  declarationOf(node: AnyNode): Identifier | undefined {
    const meant = this.meaningOf(node);
    return meant && 'type' in meant ? meant : undefined;
  }

  private readonly meaningOf = remembered((node: AnyNode): Identifier | Page | undefined => {
    if (node.type === 'MemberExpression') {
      const module = node.object.type === 'Identifier' ? this.meaningOf(node.object) : undefined;
      return module && 'file' in module ? this.exported(module, keyOf(node)) : undefined;
    }
    if (node.type !== 'Identifier') return undefined;
    const [parent, around] = [this.parentOf(node)!, this.around(node)];
    if (('key' in parent && parent.key === node) || ('property' in parent && parent.property === node))
      if (keyOf(parent) !== undefined) return undefined;
    if (/^(Import|Export)\w*Specifier$|^(Labeled|Break|Continue)Statement$/.test(parent.type)) return undefined;
    const { name } = node;
    const { names, file } = this.roots.get(around.at(-1)!)!;
    const isCustomBlock = (id?: Identifier) => !!id && this.parentOf(id)!.type === 'FunctionDeclaration';
    const [own, ofStage] = [names.get(name), this.globals.get(name)];
    const global = isKit(file) || isCustomBlock(ofStage) ? undefined : ofStage;
    const locals = around.flatMap((it) => localsOf(it).filter((id) => id.name === name));
    const visible = [...locals, own, global].flatMap((id) => (id ? (this.followed(id) ?? []) : []));
    if (own === node) return node;
    // A variable may share its name with a block or a custom block, and only a call means those.
    if (parent.type !== 'CallExpression' || parent.callee !== node)
      return !locals.length && isCustomBlock(own) ? (global ?? own) : visible[0];
    const callable = visible.find((it) => 'type' in it && isFunction(this.definitionOf(it)));
    return callable ?? (this.table.byName(name) ? undefined : locals[0]);
  });

  private moduleAt(from: AnyNode, { value }: Literal): Page | undefined {
    const given = String(value);
    const path = given.startsWith('.') ? posix.join(posix.dirname(this.pageOf(from).file), given) : given;
    return this.pages.find(({ file }) => folded(file) === folded(isKit(path) ? `${path}.js` : path));
  }

  /** What a declared name stands for, if it is imported. */
  private followed(id: Identifier, seen?: Set<string>): Identifier | Page | undefined {
    const specifier = this.parentOf(id)!;
    const statement = this.parentOf(specifier);
    const module = statement?.type === 'ImportDeclaration' && this.moduleAt(id, statement.source);
    if (!module) return id;
    return specifier.type === 'ImportSpecifier' ? this.exported(module, nameOf(specifier.imported), seen) : module;
  }

  private exported(module: Page, name = '', seen = new Set<string>()): Identifier | Page | undefined {
    if (seen.has(`${module.file} ${name}`)) return undefined;
    seen.add(`${module.file} ${name}`);
    for (const node of module.source.body) {
      if (node.type !== 'ExportNamedDeclaration' && node.type !== 'ExportAllDeclaration') continue;
      const from = node.source && this.moduleAt(node, node.source);
      const inner = (it: string) =>
        from ? this.exported(from, it, seen) : module.names.has(it) && this.followed(module.names.get(it)!, seen);
      const given = 'specifiers' in node && node.specifiers.find(({ exported }) => nameOf(exported) === name);
      const found =
        node.type === 'ExportAllDeclaration'
          ? from && (node.exported ? nameOf(node.exported) === name && from : inner(name))
          : given
            ? inner(nameOf(given.local))
            : declaredBy(node).find((id) => id.name === name);
      if (found) return found;
    }
    return undefined;
  }
}

export const syntaxOf = remembered((snapshot: Snapshot) => new Syntax(snapshot));
