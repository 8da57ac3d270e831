// The one adapter: every call to DeepSeek Harness is here, since its interfaces change from release to release.
import { randomUUID } from 'node:crypto';
import { GandiError } from '../base/errors.ts';
import type { Approve, Picture } from '../tools/core/tool.ts';
import type {
  Agent,
  Block,
  CommandResult,
  Context,
  Decision,
  Dispose,
  Execution,
  JobOutcome,
  Model,
  Services,
} from './api.ts';

export interface Answer {
  content: Block[];
  /** For a model that calls tools from code. */
  data?: object;
  failed?: boolean;
}

export interface HostTool {
  name: string;
  description: string;
  parameters: object;
  answer(input: unknown, execution: Execution): Promise<Answer>;
}

export interface Hire {
  label: string;
  persona: string;
  prompt: Block[];
  /** Names that this host does not have are passed over. */
  tools: { only: string[] } | { without: string[] };
  model?: string;
  replySchema: object;
  signal: AbortSignal;
}

export type Moment = 'start' | 'end' | 'turn' | 'compaction';

type Switch = () => boolean;

const SHELLS = ['bash', 'pwsh'];
const WRITERS = ['write', 'edit', 'str_replace_editor'];
const SESSION_MOMENTS = new Map<string, Moment>([
  ['turn/start', 'turn'],
  ['compaction/start', 'compaction'],
]);
/** After the host's advice on its own tools. */
const PROMPT_ORDER = 180;

export const textBlock = (text: string): Block => ({ type: 'text', text });

export const textOf = (content: Block[]): string =>
  content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');

/** DSH refuses a value that JSON would change, such as -0, NaN or undefined. */
const asJson = <Value>(value: Value) => JSON.parse(JSON.stringify(value)) as Value;

/** In a prompt, DSH takes {{ for the start of a variable, and has no way to escape it. */
const literal = (text: string) => text.replace(/\{(?=\{)/g, '{ ');

export const idOf = (agent: Agent): string => agent.session.id;

export const folderOf = (agent: Agent | undefined): string => agent?.session.header.cwd ?? process.cwd();

export const isSubagent = (agent: Agent): boolean => agent.session.header.origin === 'subagent';

function modelOf(agent: Agent, other?: string): Model {
  const { provider, model } = agent.session.requestHeader()?.config ?? agent.options;
  return asJson({ provider, model: other ?? model });
}

export class Dsh {
  readonly #switches = new Set<() => void>();

  constructor(private readonly context: Context) {}

  /** The headless profile shows nothing of the log. */
  warn(text: string): void {
    this.context.logger.warn('%s', text);
    console.error(`gandi-studio: ${text}`);
  }

  onUnload(tidy: () => Promise<void>): void {
    this.context.effect(() => tidy);
  }

  /** Has the settings page lay its own values over `base`. `read` throws on a bad one, which is then not saved. */
  offerSettings<Value>(
    name: string,
    base: object,
    read: (given: unknown) => Value,
    adopt: (value: Value) => void,
  ): void {
    const schema = Object.assign((given: unknown) => asJson(read(given)), {
      toJSON: () => ({ uid: 0, refs: { 0: { type: 'any', meta: {} } } }),
    });
    const changed = (value: Value) => {
      adopt(value);
      for (const follow of this.#switches) follow();
    };
    this.#using('settings', (settings) => {
      const scope = settings.register(name, schema, { base });
      scope.watch(changed);
      changed(scope.get());
    });
  }

  offerTools(isOn: Switch, list: () => HostTool[]): void {
    // A failure is thrown, and would lose its picture on the way.
    const failures = new Map<string, Block[]>();
    this.#offer('tools', isOn, (tools) =>
      list().map(({ name, description, parameters, answer }) =>
        tools.register({
          name,
          description,
          parameters: asJson(parameters),
          output: { schema: {}, render: (_input, { content }) => content },
          async execute(input, execution) {
            const { failed, ...value } = asJson(await answer(input, execution));
            if (!failed) return value;
            failures.set(execution.callId, value.content);
            throw new Error(textOf(value.content));
          },
          finalizeContent({ callId }) {
            const content = failures.get(callId);
            failures.delete(callId);
            return content;
          },
        }),
      ),
    );
  }

  offerCommand(
    isOn: Switch,
    { hint, ...command }: { name: string; description: string; hint: string },
    answer: (line: string, agent: Agent, signal: AbortSignal) => Promise<Answer>,
  ): void {
    const result = ({ failed, content }: Answer): CommandResult => ({
      kind: failed ? 'error' : 'success',
      text: textOf(content),
    });
    this.#offer('commands', isOn, (commands) => [
      commands.register({
        ...command,
        input: { hint },
        handler: async ({ rawInput, agent, signal }) => result(await answer(rawInput, agent, signal)),
      }),
    ]);
  }

  offerSkill(isOn: Switch, skill: () => { name: string; description: string; content: string }): void {
    this.#offer('skills', isOn, (skills) => [skills.register({ ...skill(), source: 'runtime' })]);
  }

  offerPrompt(isOn: Switch, name: string, text: string): void {
    this.#offer('systemPrompt', isOn, (prompt) => [prompt.section({ name, order: PROMPT_ORDER, text: literal(text) })]);
  }

  /** DSH tells the model this whenever it has changed, and again after compaction. */
  keepTelling(name: string, news: (agent: Agent) => Promise<string | undefined>): void {
    this.context.on('system-prompt/assemble', async (_assembly, { agent }, next) => {
      const [assembly, text] = [await next(), agent && (await news(agent))];
      return text ? { ...assembly, contexts: [...assembly.contexts, { name, text: literal(text) }] } : assembly;
    });
  }

  onMoment(listener: (moment: Moment, agent: Agent) => void): void {
    this.context.on('agent/created', ({ agent }) => listener('start', agent));
    this.context.on('agent/disposed', ({ agent }) => listener('end', agent));
    this.context.on('session/event', ({ id }, { type }) => {
      const moment = SESSION_MOMENTS.get(type);
      const agent = moment && this.context.get('agents')?.get(id);
      if (moment && agent) listener(moment, agent);
    });
  }

  beforeShell(judge: (line: string, agent: Agent) => Promise<{ deny?: string; ask?: string }>): void {
    this.context.on('tools/pre-execute', async ({ name, agent, arguments: input }, next): Promise<Decision> => {
      const [decision, { command }] = [await next(), Object(input) as { command?: unknown }];
      if (decision.kind === 'deny' || !agent || !SHELLS.includes(name) || typeof command !== 'string') return decision;
      const { deny, ask } = await judge(command, agent);
      if (deny) return { kind: 'deny', reason: deny };
      // With full access the person has chosen not to be asked, and DSH would refuse in their name.
      const unasked = this.sandbox(agent)?.mode === 'danger-full-access' && !isSubagent(agent);
      return ask && !unasked ? { kind: 'ask', reason: ask } : decision;
    });
  }

  /** After one of the host's own tools has written a file. */
  afterWrite(remark: (file: string, agent: Agent) => Promise<string | undefined>): void {
    this.context.on('tools/post-execute', async ({ name, agent, arguments: input }, { isError }, next) => {
      const decision = await next();
      const { file_path, path = file_path, command } = Object(input) as Record<string, unknown>;
      if (isError || !agent || !WRITERS.includes(name) || command === 'view' || typeof path !== 'string')
        return decision;
      const text = await remark(path, agent);
      if (!text) return decision;
      const message = { id: randomUUID(), role: 'user', content: [textBlock(text)], source: { kind: 'gandi-studio' } };
      return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), message] };
    });
  }

  /** The agent that the person talks to. */
  rootOf(agent: Agent): Agent {
    const parent = isSubagent(agent) && this.context.get('agents')?.get(agent.session.header.parentSession ?? '');
    return parent ? this.rootOf(parent) : agent;
  }

  sandbox(agent: Agent | undefined): ReturnType<Services['sandboxPolicy']['resolve']> | undefined {
    return this.context.get('sandboxPolicy')?.resolve({ session: agent?.session });
  }

  /** Absent where DSH would refuse without asking anyone, as it does for a subagent. */
  approver({ agent, name, callId }: Execution): Approve | undefined {
    const approval = this.context.get('approval');
    if (!agent || approval?.effectivePolicy(agent.session) !== 'ask') return undefined;
    return async (reason, signal) => {
      const outcome = await approval.request({ agent, toolName: name, callId, reason, signal });
      if (outcome !== 'unavailable') return outcome === 'allowed-once';
      throw new GandiError(
        'E_APPROVAL',
        "This needs a person's approval, and this profile of DSH cannot ask for it. Use one that can, such as web.",
      );
    };
  }

  /** The picture as the agent's model, or else `otherModel`, can take it. One that cannot see would fail its turn. */
  async attach(agent: Agent, { bytes, mimeType }: Picture, otherModel?: string): Promise<Block | undefined> {
    const [attachments, { provider, model }] = [this.context.get('attachments'), modelOf(agent, otherModel)];
    if (!attachments || !provider || !model) return undefined;
    try {
      const { inputModalities } = (await this.context.get('llm')?.resolveModelInfo(provider, model)) ?? {};
      if (!inputModalities?.includes('image')) return undefined;
      return { type: 'image', attachment: await attachments.saveImage({ data: bytes, mediaType: mimeType }) };
    } catch {
      // The model is unknown, or the picture is past DSH's limits.
      return undefined;
    }
  }

  /** Lists work that is under way as a background job, and gives its id. An agent may have no jobs, or no room for one. */
  asJob(owner: Agent, label: string, done: Promise<JobOutcome>, cancel: () => void): string | undefined {
    try {
      return this.context.get('jobs')?.start({ kind: 'game', label, owner, run: () => ({ cancel, done }) });
    } catch {
      return undefined;
    }
  }

  hasSubagents = (): boolean => !!this.context.get('subagents')?.getProvider('spawn');

  async hire(
    parent: Agent,
    { label, persona, prompt, tools, model, replySchema, signal }: Hire,
  ): Promise<{ answer: unknown; ending: string }> {
    const known = (names: string[]) => names.filter((name) => this.context.get('tools')?.get(name, parent));
    const run = await this.context.get('subagents')!.start('spawn', {
      parent,
      signal,
      label,
      prompt,
      persona: literal(persona),
      toolFilter: 'only' in tools ? { allow: known(tools.only) } : { deny: known(tools.without) },
      agentOptions: modelOf(parent, model),
      outputSchema: asJson(replySchema),
    });
    try {
      const { structured, diagnostic, stopReason } = await run.result;
      return { answer: structured, ending: diagnostic ?? stopReason };
    } finally {
      await run.dispose();
    }
  }

  #using<Name extends keyof Services>(name: Name, use: (service: Services[Name], context: Context) => void): void {
    this.context.inject([name], (context) => {
      try {
        use(context.get(name)!, context);
      } catch (error) {
        // DSH would say nothing.
        this.warn(`Could not register with DSH's ${name}: ${(error as Error).message}`);
      }
    });
  }

  /** Keeps things registered while the service is there and the switch is on. */
  #offer<Name extends keyof Services>(
    name: Name,
    isOn: Switch,
    register: (service: Services[Name]) => Dispose[],
  ): void {
    this.#using(name, (service, context) => {
      let registered: Dispose[] = [];
      const follow = () => {
        if (!isOn()) for (const dispose of registered.splice(0)) dispose();
        else if (registered.length === 0) registered = register(service);
      };
      follow();
      context.effect(() => {
        this.#switches.add(follow);
        return () => this.#switches.delete(follow);
      });
    });
  }
}
