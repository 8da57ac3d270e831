// `import` and `export`. A module is a file under lib/ or of the kit, and its variables exist once, on the stage.
import type { AnyNode, Identifier, Literal } from 'acorn';
import { posix } from 'node:path';
import { isKit, KIT } from '../../../base/kit.ts';
import { suggest } from '../../../base/nearest.ts';
import { quote } from '../../syntax.ts';
import type { Program } from '../program.ts';
import { attempt, Refusal, type Source } from '../source.ts';
import { checkKitCalls } from './kit-calls.ts';
import { adoptKit, exportsAdvice, kitModules, kitNames, kitSource } from './kit.ts';
import { Names, type Binding } from './names.ts';
import { FLAG_MODULE, Restarts } from './kit-restarts.ts';
import { namesIn } from './scan.ts';
import { bindFile, bindName, type File } from './top-level.ts';

export const MODULES = 'lib/';

/** The project's modules, by path. They are parsed when they are first imported. */
export type ModuleSources = ReadonlyMap<string, () => Source>;

type Exports = Map<string, Binding>;

const nameOf = (node: Identifier | Literal) => (node.type === 'Identifier' ? node.name : String(node.value));

export class Modules {
  /** In the order in which their top levels run. */
  readonly files: File[] = [];
  private readonly exports = new Map<string, Exports>();
  private readonly restarts: Restarts;

  constructor(
    private readonly program: Program,
    private readonly sources: ModuleSources,
    private readonly globals: Names,
  ) {
    this.restarts = new Restarts(program, () => this.read(FLAG_MODULE).get('begin')!);
  }

  bindImports(file: File): void {
    for (const node of file.source.body) {
      if (node.type !== 'ImportDeclaration') continue;
      this.program.beyondCore.add(file.home);
      const exports = attempt(() => this.load(file, node.source));
      for (const it of node.specifiers) {
        const wanted = it.type === 'ImportSpecifier' ? nameOf(it.imported) : 'default';
        const whole: Binding | undefined = exports && { kind: 'module', exports };
        const found = it.type === 'ImportNamespaceSpecifier' ? whole : exports && this.find(file, it, exports, wanted);
        const binding = found?.kind === 'variable' ? this.readOnly(found) : found;
        file.names.imported.add(it.local.name);
        if (file.names.own.get(it.local.name)?.kind !== 'module')
          bindName(file, it, it.local.name, binding ?? { kind: 'broken' });
      }
    }
    if (!file.isModule) this.restarts.addPage(file);
    if (this.restarts.usesKit && !isKit(file.source.file)) checkKitCalls(file, (it) => this.restarts.reaches(it));
  }

  private readonly views = new Map<Binding, Binding>();

  /** As in JavaScript, only a module itself may assign its variables. */
  private readOnly(binding: Binding & { kind: 'variable' }): Binding {
    if (!this.views.has(binding)) this.views.set(binding, { ...binding, isConst: true });
    return this.views.get(binding)!;
  }

  private find({ source }: File, node: AnyNode, exports: Exports, name: string): Binding | undefined {
    if (!exports.has(name) && !this.program.unparsedNames.has(name)) {
      const [path] = [...this.exports].find(([, it]) => it === exports) ?? [];
      const advice = isKit(path) ? exportsAdvice(name, exports) : suggest(name, exports.keys());
      source.report('error', node, 'unknown-name', `This module exports no ${name}. ${advice}`);
    }
    return exports.get(name);
  }

  private pathOf({ source }: File, node: Literal): string {
    const given = String(node.value);
    if (`${given}/`.startsWith(KIT)) {
      if (kitModules().includes(given) || isKit(source.file)) return given;
      source.refuse(node, 'unknown-module', `The kit has no ${quote(given)}. It has ${kitModules().join(', ')}.`);
    }
    const path = given.startsWith('.') ? posix.join(posix.dirname(source.file ?? ''), given) : given;
    const paths = [...this.sources.keys()];
    const found = this.sources.has(path) ? path : paths.find((it) => it.toLowerCase() === path.toLowerCase());
    if (found) return found;
    if (path.startsWith('stage/'))
      source.refuse(
        node,
        'unknown-module',
        "The stage's variables, constants and classes need no import. Remove this line.",
      );
    const meant = paths.find((it) => posix.parse(it).name === posix.parse(path).name);
    const right = posix.relative(posix.dirname(source.file ?? ''), meant ?? `${MODULES}name.js`).replace(/^\w/, './$&');
    const advice = meant ? `Write ${quote(right)}.` : `Modules are files in the project's lib/, as in ${quote(right)}.`;
    return source.refuse(node, 'unknown-module', `There is no module ${quote(given)}. ${advice}`);
  }

  private load(importer: File, node: Literal): Exports {
    const path = this.pathOf(importer, node);
    this.restarts.addImport(importer, isKit(path) ? `${path}.js` : path);
    return this.read(path);
  }

  private read(path: string): Exports {
    if (this.exports.has(path)) return this.exports.get(path)!;
    const source = isKit(path) ? kitSource(path) : this.sources.get(path)!();
    const [exports, names] = [new Map() as Exports, new Names(isKit(path) ? kitNames(path) : this.globals)];
    const file: File = { source, names, home: this.program.stage, isModule: true, statics: new Map() };
    this.exports.set(path, exports);
    this.program.moduleNames.set(path, names);
    bindFile(this.program, file);
    const note = (name: string, binding: Binding | undefined) => binding && exports.set(name, binding);
    // Its own names come first, for a module that imports this one in turn.
    for (const it of source.body) {
      const declared = it.type === 'ExportNamedDeclaration' ? it.declaration : undefined;
      if (!declared) continue;
      const ids = declared.type === 'VariableDeclaration' ? declared.declarations.map(({ id }) => id) : [declared.id];
      for (const name of ids.flatMap(namesIn)) note(name, names.own.get(name));
    }
    if (isKit(path)) {
      this.program.moduleNames.set(path, adoptKit(path, file, exports));
      this.program.kitNames.set(path, names);
      this.restarts.addModule(file);
    }
    this.bindImports(file);
    for (const it of source.body) {
      attempt(() => {
        if (it.type !== 'ExportAllDeclaration' && it.type !== 'ExportNamedDeclaration') throw new Refusal();
        const from = it.source ? this.load(file, it.source) : names.own;
        if (it.type === 'ExportNamedDeclaration')
          for (const one of it.specifiers) note(nameOf(one.exported), this.find(file, one, from, nameOf(one.local)));
        else if (it.exported) note(nameOf(it.exported), { kind: 'module', exports: from });
        else for (const entry of from) note(...entry);
      });
    }
    this.files.push(file);
    return exports;
  }
}
