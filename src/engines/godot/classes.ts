// The installed Godot's own account of its classes.
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { withLock } from '../../workspace/lock.ts';
import type { Step } from '../engine.ts';
import { jsonOf } from '../files.ts';
import { Job, unchecked } from '../job.ts';
import { thisSystem } from '../locate.ts';
import { findGodot } from './locate.ts';
import { homeIn } from './session.ts';

/** A class, or a member of one. Global functions and constants are members of `@GlobalScope`. */
export interface Entry {
  owner?: string;
  name: string;
  /** As GDScript would declare it. */
  usage: string;
  description: string;
  /** Of a class. */
  inherits?: string;
}

type Described = { name: string; description?: string };
type Method = Described & {
  is_static?: boolean;
  is_vararg?: boolean;
  return_type?: string;
  return_value?: { type: string };
  arguments?: { name: string; type: string; default_value?: string }[];
};
type Dumped = Described & {
  inherits?: string;
  methods?: Method[];
  signals?: Method[];
  enums?: { name: string; values: (Described & { value: number })[] }[];
  constants?: (Described & { value: unknown })[];
} & Partial<Record<'properties' | 'members', (Described & { type: string })[]>>;

interface Dump {
  header: { version_full_name: string };
  classes: Dumped[];
  builtin_classes: Dumped[];
  utility_functions: Method[];
  global_enums: Dumped['enums'];
}

const typeOf = (type: string) =>
  type.replace(/^(enum|bitfield)::/, '').replace(/^typedarray::(?:.*:)?(.*)/, 'Array[$1]');

/** Godot marks its text up as BBCode. */
const plain = (text = '') =>
  text
    .replace(/\[csharp\][^]*?\[\/csharp\]|\[\/?(codeblocks?|gdscript|b|i|url)\b[^\]]*\]/g, '')
    .replace(/\[\/?(code|kbd)\b[^\]]*\]/g, '`')
    .replace(/\[(?:(?:method|member|param|constant|signal|enum|annotation) ([^\]]+)|([A-Z]\w+))\]/g, '$1$2')
    .replace(/\n{2,}/g, '\n')
    .trim();

function inputsOf({ arguments: given = [], is_vararg }: Method): string {
  const inputs = given.map(
    ({ name, type, default_value: value }) => `${name}: ${typeOf(type)}${value ? ` = ${value}` : ''}`,
  );
  return `(${[...inputs, ...(is_vararg ? ['...'] : [])].join(', ')})`;
}

function entriesOf(dumped: Dumped): Entry[] {
  const { name: owner, inherits, methods = [], signals = [], enums = [], constants = [] } = dumped;
  const entry = ({ name, description }: Described, usage: string) => ({
    owner,
    name,
    usage,
    description: plain(description),
  });
  const result = (it: Method) => typeOf(it.return_value?.type ?? it.return_type ?? 'void');
  return [
    { ...entry(dumped, `class ${owner}${inherits ? ` extends ${inherits}` : ''}`), owner: undefined, inherits },
    ...(dumped.properties ?? dumped.members ?? []).map((it) => entry(it, `var ${it.name}: ${typeOf(it.type)}`)),
    ...methods.map((it) =>
      entry(it, `${it.is_static ? 'static ' : ''}func ${it.name}${inputsOf(it)} -> ${result(it)}`),
    ),
    ...signals.map((it) => entry(it, `signal ${it.name}${inputsOf(it)}`)),
    ...enums.flatMap(({ name, values }) => values.map((it) => entry(it, `const ${it.name}: ${name} = ${it.value}`))),
    ...constants.map((it) => entry(it, `const ${it.name} = ${String(it.value)}`)),
  ];
}

/** Godot writes it once for each version, into the step's folder. */
export async function classesOf(step: Step): Promise<{ version: string; entries: Entry[] }> {
  let file = '';
  const job = new Job(step, 'classes');
  const { outcome, digest } = await withLock(step.folder, () =>
    job.perform(async () => {
      job.root = step.folder;
      const { major, minor, headless } = await findGodot(job, thisSystem());
      file = job.file(`${major}.${minor}.json`);
      if (major < 4 || minor < 2) throw unchecked('Looking up classes needs Godot 4.2 or later.');
      if (existsSync(file)) return { summary: 'Known.' };
      await job.run([...headless, '--dump-extension-api-with-docs'], { env: homeIn(join(step.folder, 'home')) });
      if (!existsSync(job.file('extension_api.json')))
        throw unchecked(`Godot did not list its classes. See ${job.logPath}.`);
      renameSync(job.file('extension_api.json'), file);
      return { summary: 'Listed.' };
    }),
  );
  const dump = outcome === 'passed' && (jsonOf<Dump>(file) as Dump | undefined);
  if (!dump)
    throw new GandiError('E_NO_ENGINE', outcome === 'passed' ? `${file} is damaged. Delete it.` : digest.summary);
  const globals = { name: '@GlobalScope', methods: dump.utility_functions, enums: dump.global_enums };
  return {
    version: dump.header.version_full_name,
    entries: [globals, ...dump.builtin_classes, ...dump.classes].flatMap(entriesOf),
  };
}
