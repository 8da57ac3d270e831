// A plugin that lets a test do inside DSH what a person's terminal or page would do.
import { randomUUID } from 'node:crypto';

export const name = 'test-driver';

export function apply(ctx) {
  const handles = new Map();
  const agentOf = (id) => handles.get(id).agent;
  const never = new globalThis.AbortController().signal;
  const asked = [];
  let consent;
  ctx.on('approval/request', ({ reason }, next) => (asked.push(reason), consent ?? next()), { prepend: true });

  const actions = {
    async start(cwd, { model, mode }) {
      const sessionId = `session-${randomUUID()}`;
      const handle = await ctx.get('agents').create({
        sessionId,
        meta: { cwd },
        agentOptions: { provider: 'deepseek-official', model },
        setup: async (agentCtx) => void (await ctx.get('agentPresets')?.mount(agentCtx, 'standard')),
      });
      if (mode) handle.agent.session.append('sandbox/mode', { mode });
      handles.set(sessionId, handle);
      return sessionId;
    },
    async say(id, text) {
      const agent = agentOf(id);
      agent.followup({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } });
      await agent.whenIdle();
      return agent.session.events.findLast(({ type }) => type === 'turn/end').data.reason.kind;
    },
    command: async (id, line) => (await ctx.get('commands').execute(agentOf(id), line, [], never))?.result,
    tool: (id, name, input) =>
      ctx.get('tools').execute({ callId: randomUUID(), name, arguments: input, agent: agentOf(id), signal: never }),
    async job(id, job) {
      const [jobs, agent] = [ctx.get('jobs'), agentOf(id)];
      while (['running', 'stopping'].includes(jobs.get(job, agent).status))
        await new Promise((resolve) => globalThis.setTimeout(resolve, 50));
      await agent.whenIdle();
      const { text, snapshot } = jobs.read(job, agent);
      return { text, status: snapshot.status };
    },
    approvals: (answer) => ((consent = answer), asked.splice(0)),
    configure: (section) => ctx.get('settings').replace('gandi', section),
    load: (on) =>
      [...ctx.get('loader').entries()].find(({ options }) => options.id === 'gandi').update({ disabled: !on }),
    offered: async (id) => ({
      tools: ctx
        .get('tools')
        .schemas()
        .map(({ name }) => name),
      commands: ctx
        .get('commands')
        .list(agentOf(id))
        .map(({ name }) => name),
      skills: (await ctx.get('skills').list({})).map(({ name }) => name),
      settings: ctx
        .get('settings')
        .describe()
        .map(({ ns }) => ns),
    }),
    programs: () => process.getActiveResourcesInfo().filter((kind) => kind === 'ProcessWrap').length,
    threads: () => process.report.getReport().workers.length,
  };

  process.on('message', async ({ id, action, given }) => {
    try {
      process.send({ id, value: await actions[action](...given) });
    } catch (error) {
      process.send({ id, error: error.stack });
    }
  });
  ctx
    .get('loader')
    .await()
    .then(() => process.send({ id: 0 }));
}
