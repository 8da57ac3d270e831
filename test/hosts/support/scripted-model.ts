// Answers DSH's model requests on loopback, from a script.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export type Step = [tool: string, input: object];
type Speaker = 'agent' | 'specialist' | 'verifier' | 'summariser';

interface Message {
  role: string;
  content: string | { type: string; text?: string }[] | null;
}

export interface Heard {
  speaker: Speaker;
  model: string;
  tools: string[];
  /** The whole conversation, and each tool's result in it. */
  text: string;
  results: string[];
  pictures: number;
}

const partsOf = ({ content }: Message) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
const textOf = (message: Message) =>
  partsOf(message)
    .map(({ text = '' }) => text)
    .join('');

export async function scriptedModel() {
  let script: Partial<Record<Speaker, Step[]>> = {};
  const heard: Heard[] = [];
  let calls = 0;
  const server = createServer(async (request, response) => {
    const {
      model,
      messages,
      tools: offered = [],
    } = (await json(request)) as {
      model: string;
      messages: Message[];
      tools?: { function: { name: string } }[];
    };
    const tools = offered.map((tool) => tool.function.name);
    const child = tools.includes('structured_output') && (tools.includes('write') ? 'specialist' : 'verifier');
    const speaker = request.headers['x-deepseek-harness-compact'] ? 'summariser' : child || 'agent';
    heard.push({
      speaker,
      model,
      tools,
      text: messages.map(textOf).join('\n'),
      results: messages.filter(({ role }) => role === 'tool').map(textOf),
      pictures: messages.flatMap(partsOf).filter(({ type }) => type === 'image_url').length,
    });
    const [name, input] = script[speaker]?.shift() ?? [];
    const call = {
      index: 0,
      id: `call-${++calls}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    };
    const choice = name
      ? { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' }
      : { delta: { content: 'All done.' }, finish_reason: 'stop' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    heard,
    /** Each speaker makes these calls, one a request, and then says that it is done. */
    follow(next: typeof script) {
      script = next;
      heard.length = 0;
    },
    lastBy: (speaker: Speaker) => heard.findLast((request) => request.speaker === speaker)!,
    close: () => server.close().closeAllConnections(),
  };
}
