// Chooses by the traits in each role's and skill's front matter, so a project's own are chosen in the same way.
import { GandiError } from '../../base/errors.ts';
import type { GameProject } from '../../engines/engine.ts';
import type { Entry, Knowledge } from '../knowledge/index.ts';
import type { Contract } from '../state/task.ts';
import { commits, gatesFor, type Category, type Duty, type Mode, type Subsystem, type Workflow } from '../terms.ts';
import { contractFor } from './contracts.ts';
import { mentions, subsystemOf } from './words.ts';

export interface Request {
  category?: Category;
  subsystem?: Subsystem;
  workflow?: Workflow;
  goal?: string;
  /** Files or globs that the task is about. */
  files?: string[];
  /** Those whom the caller chose. With none, the words of the goal choose. */
  specialists?: string[];
}

export interface Route {
  category: Category;
  subsystem?: Subsystem;
  workflow: Workflow;
  /** At most six. */
  team: { duty: Duty; role: string }[];
  /** The other specialists who could be chosen. */
  choices: Pick<Entry, 'name' | 'description'>[];
  skills: string[];
  contract: Contract;
}

const WORKFLOW_OF: Record<Category, Workflow> = {
  feature: 'build',
  bug: 'debug',
  design: 'design',
  test: 'test',
  perf: 'perf',
  release: 'ship',
  other: 'build',
};
const SPECIALISTS: Record<Mode, number> = { solo: 1, lean: 2, studio: 3 };
const FURTHER_SKILLS = 2;
const EXTENSIONS: Record<string, RegExp> = {
  gdscript: /\.gd$/,
  csharp: /\.cs$/,
  cpp: /\.(cpp|h|hpp)$/,
  blueprint: /\.uasset$/,
};
/** Who leads the work where that is not the engine's own programmer. */
const USUAL: Partial<Record<Workflow, string>> = {
  design: 'game-designer',
  ship: 'release-manager',
  test: 'qa-tester',
};

export function route(
  request: Request,
  project: Pick<GameProject, 'engine' | 'languages' | 'version'>,
  mode: Mode,
  knowledge: Knowledge,
): Route {
  const { goal = '', files = [] } = request;
  const workflow = request.workflow ?? WORKFLOW_OF[request.category ?? 'other'];
  const category =
    request.category ??
    (Object.keys(WORKFLOW_OF) as Category[]).find((each) => WORKFLOW_OF[each] === workflow) ??
    'other';
  const subsystem = request.subsystem ?? subsystemOf(goal);
  const touched = (language: string) => Number(files.some((file) => EXTENSIONS[language]?.test(file)));
  const languages: string[] = project.languages.toSorted((a, b) => touched(b) - touched(a));

  const suitsProject = (entry: Entry) =>
    (entry.engines?.includes(project.engine) ?? true) &&
    (entry.versions?.some((major) => !project.version || parseInt(project.version) === major) ?? true) &&
    (entry.languages?.some((language) => languages.includes(language)) ?? true);
  const fits = (entry: Entry) => suitsProject(entry) && ((entry.workflows ?? entry.always)?.includes(workflow) ?? true);
  const relevance = ({ name, aliases, keywords = [], subsystems, workflows, engines }: Entry) => {
    const points =
      4 * Number([name, ...aliases].some((known) => known.includes('-') && mentions(goal, known))) +
      3 * Number(keywords.some((keyword) => mentions(goal, keyword))) +
      2 * Number(!!subsystem && !!subsystems?.includes(subsystem)) +
      // A role that exists for one workflow alone belongs in it.
      2 * Number(workflows?.length === 1 && !keywords.length && !subsystems);
    return points && points + Number(!!engines);
  };
  const ranked = (entries: Entry[]) => entries.filter(fits).sort((a, b) => relevance(b) - relevance(a));
  const relevant = (entries: Entry[]) => ranked(entries).filter((entry) => relevance(entry) > 0);
  const withDuty = (duty: Duty) => knowledge.roles.filter((role) => (role.duty ?? 'specialist') === duty);
  const isGeneral = ({ subsystems, keywords }: Entry) => !subsystems && !keywords;
  const one = (duty: Duty) => [...relevant(withDuty(duty)), ...ranked(withDuty(duty)).filter(isGeneral)].slice(0, 1);

  const choices = withDuty('specialist').filter(fits);

  function named(name: string): Entry {
    const role = knowledge.role(name);
    if (withDuty('specialist').includes(role) && suitsProject(role)) return role;
    const names = choices.map((choice) => choice.name).join(', ');
    throw new GandiError('E_USAGE', `${role.name} is no specialist for this project. Choose from ${names}.`);
  }

  function specialists(): Entry[] {
    const all = withDuty('specialist');
    const programmers = languages.flatMap((language) =>
      all.filter((role) => fits(role) && role.languages?.includes(language)),
    );
    const usual = USUAL[workflow] ? [knowledge.role(USUAL[workflow])] : [];
    const engineOwn = [...programmers, ...all.filter((role) => role.name === `${project.engine}-specialist`)].slice(
      0,
      1,
    );
    const first = workflow === 'design' ? [...relevant(all), ...usual] : usual.length ? usual : engineOwn;
    const room = commits(workflow) ? SPECIALISTS[mode] : 1;
    const chosen = [...new Set(request.specialists?.map(named))];
    if (chosen.length >= room) return chosen;
    return [...new Set([...first.slice(0, 1), ...(chosen.length ? chosen : relevant(all))])].slice(0, room);
  }

  const gates = gatesFor(workflow, mode);
  const members: [Duty, Entry[]][] = [
    ['lead', mode === 'studio' && commits(workflow) ? one('lead') : []],
    ['specialist', workflow === 'review' ? [] : specialists()],
    ['verifier', gates.includes('verifier-pass') ? one('verifier') : []],
    ['director', gates.includes('director-pass') ? one('director') : []],
  ];
  const core = knowledge.skills.filter((skill) => suitsProject(skill) && skill.always?.includes(workflow));
  const further = relevant(knowledge.skills).filter((skill) => !core.includes(skill));
  return {
    category,
    subsystem,
    workflow,
    team: members.flatMap(([duty, roles]) => roles.map(({ name }) => ({ duty, role: name }))),
    choices: choices
      .filter((choice) => !members.some(([, roles]) => roles.includes(choice)))
      .map(({ name, description }) => ({ name, description })),
    skills: [...core, ...further.slice(0, FURTHER_SKILLS)].map(({ name }) => name),
    contract: contractFor(workflow, goal),
  };
}
