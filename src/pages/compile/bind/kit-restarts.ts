// The green flag resets the kit. A module with state has a function `restart`, and kit/shared/flag.js calls each once.
import { KIT } from '../../../base/kit.ts';
import type { Scope } from '../../scope.ts';
import { procedure, type Procedure } from '../ir/index.ts';
import { calleeName } from '../literals.ts';
import { lowerFile } from '../lower/scripts.ts';
import type { Program } from '../program.ts';
import { Source } from '../source.ts';
import { Names, type Binding } from './names.ts';
import type { File } from './top-level.ts';

export const FLAG_MODULE = `${KIT}shared/flag`;

const hasFlagScript = ({ source }: File) =>
  source.body.some((it) => it.type === 'ExpressionStatement' && calleeName(it.expression) === 'onFlag');

export class Restarts {
  usesKit = false;
  /** By file. */
  private readonly functions = new Map<string, Binding>();
  private readonly imports: [from: string | undefined, to: string][] = [];
  private readonly pages: File[] = [];

  constructor(
    private readonly program: Program,
    private readonly loadBegin: () => Binding,
  ) {}

  addPage(page: File): void {
    this.pages.push(page);
  }

  addImport({ source }: File, file: string): void {
    this.imports.push([source.file, file]);
  }

  addModule({ source, names }: File): void {
    this.usesKit = true;
    const restart = names.own.get('restart');
    if (restart?.kind !== 'function') return;
    this.functions.set(source.file!, Object.assign(restart, { isInline: true }));
    if (this.functions.size > 1) return;
    // The scripts are written once every page has imported its modules.
    const [begin, setup] = [this.loadBegin(), procedure('setup', 'setup', this.program.stage, { source, start: 0 })];
    this.program.add(setup, () => this.homes().forEach((home) => this.addScript(home, begin, setup)));
  }

  /** Whether a file is, or imports, a module with state. */
  reaches(file: string | undefined): boolean {
    const reached = new Set([file]);
    for (const one of reached) for (const [from, to] of this.imports) if (from === one) reached.add(to);
    return [...this.functions.keys()].some((it) => reached.has(it));
  }

  /** The stage, and each sprite that may call the kit before the stage's flag scripts start. */
  private homes(): Set<Scope> {
    const { stage, beyondCore } = this.program;
    const users = this.pages.filter(({ source }) => this.reaches(source.file));
    const sharesClass = users.some(
      ({ home, source }) => home === stage && source.body.some(({ type }) => type === 'ClassDeclaration'),
    );
    const uses = (home: Scope) => users.some((it) => it.home === home) || (sharesClass && beyondCore.has(home));
    return new Set(
      [stage, ...this.pages.filter(hasFlagScript).map(({ home }) => home)].filter((it) => it === stage || uses(it)),
    );
  }

  private addScript(home: Scope, begin: Binding, setup: Procedure): void {
    const names = new Names();
    const calls = [...this.functions.values()].map((it, at) => (names.own.set(`restart${at}`, it), `restart${at}();`));
    names.own.set('begin', begin);
    const text = `onFlag(() => { begin(${home === this.program.stage}, () => { ${calls.join(' ')} }); });`;
    this.program.beyondCore.add(home);
    lowerFile(this.program, { source: new Source(text, `${FLAG_MODULE}.js`), names, home, statics: new Map() }, setup);
  }
}
