// A site asks, and only the person answers, on a page of ours that the site can neither read nor frame.
import type { WebSocket } from 'ws';
import { CLOSE, languageOf, type ToAsker } from '../editor/bridge/protocol.ts';
import { outcomePage, questionPage, type Question } from './consent-page.ts';
import type { Grants } from './grants.ts';
import { Refusal, type Incoming, type Route } from './http.ts';
import { isSecret, newSecret } from './secrets.ts';
import { socketRoute, type Caller } from './sockets.ts';

const OPEN_MS = 10 * 60_000;
const MOST_OPEN = 16;
const TITLE_CHARS = 120;

interface Asked extends Question {
  socket: WebSocket;
  /** What the site holds already. A new grant takes its place. */
  credential: string;
}

export function consentRoutes(grants: Grants, revoke: (origin: string, credential: string) => Promise<void>): Route[] {
  const open = new Map<string, Asked>();
  const tell = (socket: WebSocket, message: ToAsker) => socket.send(JSON.stringify(message));

  function ask({ origin, credential, url }: Caller, socket: WebSocket): void {
    const id = newSecret();
    const given = url.searchParams;
    const cloud = /^[\w-]{1,64}$/.exec(given.get('cloud') ?? '')?.[0];
    const title = given.get('title')?.slice(0, TITLE_CHARS);
    open.set(id, { origin, title, cloud, proof: newSecret(), socket, credential });
    const timer = setTimeout(() => socket.close(CLOSE.denied), OPEN_MS).unref();
    socket.on('close', () => (open.delete(id), clearTimeout(timer)));
    tell(socket, { consentUrl: `${url.origin}/consent/${id}?language=${languageOf(given.get('language'))}` });
  }

  async function decide({ url, parts: [id] }: Incoming, body: string) {
    const [asked, form] = [open.get(id!), new URLSearchParams(body)];
    // The site knows this address. It cannot know the proof, which stands only in our page.
    if (!asked || !isSecret(form.get('proof'), asked.proof)) throw new Refusal(403, 'Answer on the consent page.');
    open.delete(id!);
    const { origin, socket, cloud } = asked;
    const isAllowed = form.get('answer') === 'allow';
    if (isAllowed) {
      const rights = { project: true, extensions: form.has('extensions'), network: form.has('network') };
      tell(socket, { credential: await grants.add(origin, form.has('cloud') ? { ...rights, cloud } : rights) });
      await revoke(origin, asked.credential);
    }
    socket.close(isAllowed ? 1000 : CLOSE.denied);
    return outcomePage(languageOf(url.searchParams.get('language')), isAllowed);
  }

  const page = {
    path: /^\/consent\/(\w+)$/,
    pages: 'own',
    // Only a tab of its own may show it, and no script may fetch it, even one of our origin.
    admits: ({ request, parts: [id] }: Incoming) =>
      open.has(id!) && (request.headers['sec-fetch-dest'] ?? 'document') === 'document',
  } as const;
  return [
    // A site that asks has no credential yet. All that it gets is the address of the question.
    socketRoute(
      /^\/ask$/,
      () => open.size < MOST_OPEN,
      (caller) => ({ receive: (socket) => ask(caller, socket) }),
    ),
    {
      ...page,
      method: 'GET',
      answer: ({ url, parts: [id] }) => questionPage(languageOf(url.searchParams.get('language')), open.get(id!)!),
    },
    { ...page, method: 'POST', answer: decide },
  ];
}
