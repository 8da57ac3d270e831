// The parts of DeepSeek Harness that the plugin uses, as they are in 0.1.0-rc.8. Only host.ts calls them.

export type Dispose = () => void;

export interface Model {
  provider?: string;
  model?: string;
}

export interface HostSession {
  id: string;
  header: { cwd?: string; parentSession?: string; origin?: 'subagent' };
  requestHeader(): { config: Model } | undefined;
}

export interface Agent {
  session: HostSession;
  options: Model;
}

export type Block = { type: 'text'; text: string } | { type: 'image'; attachment: object };

export interface Execution {
  callId: string;
  name: string;
  arguments: unknown;
  agent?: Agent;
  signal: AbortSignal;
}

export interface JobOutcome {
  status: 'completed' | 'killed' | 'failed';
  detail?: string;
  output: string;
}

export interface CommandResult {
  kind: 'success' | 'error';
  text: string;
}

export interface Services {
  tools: {
    register(tool: {
      name: string;
      description: string;
      parameters: object;
      output: { schema: object; render(input: unknown, value: { content: Block[] }): Block[] };
      execute(input: unknown, execution: Execution): Promise<{ content: Block[] }>;
      finalizeContent(execution: Execution): Block[] | undefined;
    }): Dispose;
    get(name: string, agent: Agent): object | undefined;
  };
  commands: {
    register(command: {
      name: string;
      description: string;
      input: { hint: string };
      handler(given: { agent: Agent; rawInput: string; signal: AbortSignal }): Promise<CommandResult>;
    }): Dispose;
  };
  skills: { register(skill: { name: string; description: string; source: 'runtime'; content: string }): Dispose };
  systemPrompt: { section(section: { name: string; order: number; text: string }): Dispose };
  settings: {
    register<Value>(
      namespace: string,
      schema: ((given: unknown) => Value) & { toJSON(): object },
      options: { base: object },
    ): { get(): Value; watch(listener: (value: Value) => void): Dispose };
  };
  agents: { get(id: string): Agent | undefined };
  sandboxPolicy: {
    resolve(request: { session?: HostSession }): {
      mode: 'read-only' | 'workspace-write' | 'danger-full-access';
      workspaceRoot: string;
    };
  };
  approval: {
    effectivePolicy(session: HostSession): 'ask' | 'never';
    request(request: {
      agent: Agent;
      toolName: string;
      callId: string;
      reason: string;
      signal: AbortSignal;
    }): Promise<'allowed-once' | 'rejected' | 'cancelled' | 'unavailable'>;
  };
  llm: { resolveModelInfo(provider: string, model: string): Promise<{ inputModalities?: string[] }> };
  attachments: { saveImage(image: { data: Uint8Array; mediaType: string }): Promise<object> };
  jobs: {
    start(job: {
      kind: string;
      label: string;
      owner: Agent;
      run(): { cancel(): void; done: Promise<JobOutcome> };
    }): string;
  };
  subagents: {
    getProvider(name: string): object | undefined;
    start(
      provider: string,
      request: {
        parent: Agent;
        signal: AbortSignal;
        label: string;
        persona: string;
        prompt: Block[];
        toolFilter: { allow: string[] } | { deny: string[] };
        agentOptions: Model;
        outputSchema: object;
      },
    ): Promise<{
      result: Promise<{ stopReason: string; structured?: unknown; diagnostic?: string }>;
      dispose(): Promise<void>;
    }>;
  };
}

export type Decision = { kind: 'allow' } | { kind: 'deny' | 'ask'; reason: string };

type Next<Value> = () => Promise<Value>;
type Assembly = { contexts: { name: string; text: string }[] };
type Afterthought = { additionalContexts?: object[] };

export interface Events {
  'agent/created'(event: { agent: Agent }): void;
  'agent/disposed'(event: { agent: Agent }): void;
  'session/event'(session: HostSession, event: { type: string }): void;
  'system-prompt/assemble'(assembly: Assembly, context: { agent?: Agent }, next: Next<Assembly>): Promise<Assembly>;
  'tools/pre-execute'(execution: Execution, next: Next<Decision>): Promise<Decision>;
  'tools/post-execute'(
    execution: Execution,
    result: { isError: boolean },
    next: Next<Afterthought>,
  ): Promise<Afterthought>;
}

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  /** Runs `use` whenever the services are there, and takes back what it registered when they go. */
  inject(names: (keyof Services)[], use: (context: Context) => void): void;
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): Dispose;
  effect(start: () => () => unknown): void;
  logger: { warn(format: string, text: string): void };
}
