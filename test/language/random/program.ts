// From a seed to a random page, and a plan for playing it.
import { Luck } from '../../../src/playtest/explore/luck.ts';
import type { Plan, Restart } from '../vm.ts';
import { expression, literal } from './expressions.ts';
import { isSound, optional, typed } from './marks.ts';
import { Scope, type Variable } from './scope.ts';
import { definition, reportAll, reportCall, sequence, signature } from './statements.ts';
import { CLASSES, FEATURES, fieldsOf, isScalar, type Feature } from './types.ts';

export const MODES = ['one script', 'overlap', 'clones', 'message'] as const;

export interface Case {
  /** The page, with marks. */
  marked: string;
  plan: Plan;
  mode: (typeof MODES)[number];
  /** The most work that the page may take in Node. */
  steps: number;
}

const STEPS = 2000;
/** One step in Node can be a loop over letters or bits in blocks, and a page may be run three times. */
const TURNS_A_STEP = 250;
/** The most objects that one loop makes: in most programs, and in a few that must fill any heap. */
const GARBAGE = { usual: 60, rare: 6000 };

/** Writes the top level of a page from top to bottom. */
class Page {
  readonly lines: string[] = [];

  constructor(public scope: Scope) {}

  constants(): void {
    const { luck } = this.scope;
    if (!this.scope.has('tables')) return;
    const types = this.scope.types.filter((type) => !/Map|Set|Counter|Gauge|\?/.test(type));
    for (let left = this.scope.isSmall ? 1 : luck.between(1, 3); left > 0; left--) {
      const [name, type] = [this.scope.newName('FIXED'), this.scope.pick(types)];
      const earlier = new Scope(luck, new Set(), this.scope.style).adding(
        ...this.scope.variables.filter((one) => isScalar(one.type)),
      );
      const value = isScalar(type) ? expression(earlier.with({ depth: 1 }), type) : literal(this.scope, type);
      this.lines.push(optional(`const ${name} = ${typed('table', value)};`));
      this.scope = this.scope.adding({ name, type, isTable: true });
    }
    const [name, type] = [this.scope.newName('LOOKUP'), this.scope.pick(types)];
    const entries = ['a', 'cab', 'dog'].map((key) => `${key}: ${literal(this.scope, type)}`);
    this.lines.push(optional(`const ${name} = ${typed('table', `{ ${entries.join(', ')} }`)};`));
    this.scope = this.scope.with({ lookups: [{ name, type }] });
  }

  /** Declares variables. Gives them, and the statements that set them again at the start of a script. */
  variables(least: number, isReset: boolean): { variables: Variable[]; resets: string[] } {
    const { scope } = this;
    const variables: Variable[] = [];
    const resets = scope.several(scope.has('locals') ? least : 2, 3, () => {
      const [name, type] = [scope.newName('top'), scope.pick(scope.types)];
      const canAssign = isReset || isScalar(type) || scope.luck.chance(0.5);
      const value = () => literal(scope, type);
      variables.push({ name, type, canAssign });
      this.lines.push(optional(`${canAssign ? 'let' : 'const'} ${name} = ${value()};`, name));
      return isReset ? optional(`${name} = ${value()};`, name) : '';
    });
    return { variables, resets: resets.filter(Boolean) };
  }

  /** Gives the text of the classes, whose methods have the same names. */
  classes(): string[] {
    if (!this.scope.has('classes')) return [];
    return CLASSES.map((owner) => {
      const fields = fieldsOf(owner).map(([name]) => name);
      const methods = ['step', 'read'].slice(0, this.scope.isSmall ? 1 : 2).map((name) => {
        const method = signature(this.scope, name, { owner });
        const inside = this.scope.adding({ name: 'this', type: owner }).with({ nesting: 0 });
        const code = name + definition(inside, method).join(' ');
        this.scope = this.scope.with({ callables: [...this.scope.callables, method] });
        return optional(code);
      });
      const declared = this.scope.luck.chance(0.5) ? 'count = 0;' : '';
      const constructor = `constructor(${fields.join(', ')}) {\n${fields.map((name) => `this.${name} = ${name};`).join('\n')}\n}`;
      return optional(`class ${owner} {\n${[declared, constructor, ...methods].join('\n')}\n}`);
    });
  }

  functions(least: number): void {
    for (let left = this.scope.luck.between(least, this.scope.isSmall ? 1 : 2); left > 0; left--) {
      const { scope } = this;
      const isRecursive = scope.has('recursion') && scope.luck.chance(0.5);
      const more = isRecursive ? { fuel: String(scope.luck.between(1, 3)) } : {};
      const count = isRecursive && scope.luck.chance(0.25) ? 2 : 1;
      const group = Array.from({ length: count }, () => signature(scope, scope.newName('act'), more));
      for (const callable of group) {
        const [head, body] = definition(scope, callable, isRecursive ? group : []);
        const isArrow = scope.has('returns') && scope.luck.chance(0.25);
        this.lines.push(
          optional(
            isArrow ? `const ${callable.name} = ${head} => ${body};` : `function ${callable.name}${head} ${body}`,
          ),
        );
      }
      this.scope = scope.with({ callables: [...scope.callables, ...group] });
    }
  }

  /** The statements of a script, which uses every function and ends by reporting its variables. */
  script(own: Variable[], size: number): string[] {
    const [first, middle] = sequence(this.scope.adding(...own), size, size + (this.scope.isSmall ? 0 : 2));
    const calls = this.scope.callables.map((callable) => reportCall(middle, callable));
    const [last, end] = sequence(middle, 0, this.scope.isSmall ? 0 : 2);
    return [
      ...first,
      ...calls,
      ...last,
      ...reportAll(
        end,
        end.variables.filter(({ isTable }) => !isTable),
      ),
    ];
  }

  hat(head: string, lines: string[], group = ''): void {
    this.lines.push(optional(`${head}() => {\n${lines.join('\n')}\n});`, group));
  }
}

function pageOf(scope: Scope, mode: Case['mode'], isRestarted: boolean): string {
  const { luck } = scope;
  const page = new Page(scope);
  const others = mode === 'overlap' ? luck.between(1, 2) : mode === 'message' ? luck.between(0, 1) : 0;
  const isReset = isRestarted || mode === 'clones';
  page.constants();
  // Functions can change top-level variables only if no other script has the same ones. A clone has its own.
  const first = page.variables(0, isReset);
  if (!others) page.scope = page.scope.adding(...first.variables);
  page.lines.unshift(...page.classes());
  page.functions(mode === 'one script' ? 0 : 1);

  const size = mode === 'one script' ? 3 : 1;
  const main = [...first.resets, ...page.script(first.variables, size)];
  if (mode === 'clones') {
    const cloning = scope.several(1, 3, () => optional(`createClone("myself");${scope.pick(['', '\nwait(0);'])}`));
    // Node runs a clone at once and on its parent's variables, which the parent must then set.
    main.splice(first.variables.length ? 0 : luck.between(0, main.length), 0, ...cloning);
    page.hat('onClone(', [...first.resets, ...page.script(first.variables, size)]);
  }
  if (mode === 'message') {
    for (const head of ['onFlag(', 'onKey("space", ']) page.hat(head, ['broadcast("go");'], 'go');
    page.hat('onMessage("go", ', main, 'go');
  } else page.hat('onFlag(', main);
  for (let left = others; left > 0; left--) {
    const { variables, resets } = page.variables(0, isReset);
    page.hat('onFlag(', [...resets, ...page.script(variables, size)]);
  }
  return `${page.lines.join('\n')}\n`;
}

function planOf(luck: Luck, mode: Case['mode']): Plan {
  const editor = luck.chance(0.65) ? 'scratch' : 'turbowarp';
  const isCompiled = luck.chance(editor === 'scratch' ? 0.1 : 0.4);
  const ways: Restart['by'][] = mode === 'message' ? ['key', 'key', 'key', 'flag'] : ['flag', 'stop'];
  const restarts = Array.from({ length: mode === 'message' || luck.chance(0.3) ? luck.between(1, 2) : 0 }, () => ({
    after: luck.span(1, 20),
    by: luck.oneOf(ways)!,
  }));
  const isBroken = !isCompiled && luck.chance(mode === 'one script' && !restarts.length ? 0.2 : 0.7);
  const breaks = { chance: luck.oneOf([0.03, 0.2, 0.5, 1])!, seed: luck.between(0, 1e6) };
  return { editor, isCompiled, restarts, ...(isBroken && { breaks }) };
}

/** Each program has only some features, since a compiler writes simpler blocks for a program that needs less. */
export function randomCase(seed: number, allowed: readonly Feature[] = FEATURES): Case {
  const luck = new Luck(Math.imul(seed, 0x9e3779b1));
  const mode = luck.oneOf(['one script', 'one script', ...MODES] as const)!;
  const plan = planOf(luck, mode);
  // Small programs show most faults, at a tenth of the time.
  const isLarge = luck.chance(0.08);
  const share = luck.oneOf(isLarge ? [0.4, 0.6, 0.9] : [0.15, 0.25, 0.4])!;
  const features = new Set(
    allowed.filter((feature) => luck.chance(['locals', 'returns'].includes(feature) ? 0.9 : share)),
  );
  const isRestarted = plan.restarts!.length > 0;
  const garbage = !features.has('garbage') ? 0 : isLarge && luck.chance(0.02) ? GARBAGE.rare : GARBAGE.usual;
  const style = { waits: luck.chance(mode === 'one script' && !isRestarted ? 0.15 : 0.75), garbage };
  // A round of collecting that is always broken into never raises the budget.
  const firstBudget = (plan.breaks?.chance ?? 0) < 0.1 ? luck.span(1, 200) : undefined;
  const steps = STEPS + 4 * garbage;
  for (;;) {
    const marked = pageOf(
      new Scope(luck, features, style).with(isLarge ? {} : { depth: 2, nesting: 1, isSmall: true }),
      mode,
      isRestarted,
    );
    if (isSound(marked, steps))
      return {
        marked,
        plan: { ...plan, mostTurns: TURNS_A_STEP * steps, firstBudget },
        mode,
        steps,
      };
  }
}
