// The page's files are the same for everyone. A key, which stands after the # of its address, opens one project.
import { readFileSync } from 'node:fs';
import { dependencyFile, packageFile } from '../../base/package.ts';
import { asGandiError } from '../../tools/core/call.ts';
import type { Settings } from '../../tools/core/settings.ts';
import { json, Refusal, type Incoming, type Reply, type Route } from '../http.ts';
import { isSecret, newSecret } from '../secrets.ts';
import type { Preview } from './preview.ts';

const scaffolding = (kind: string) => dependencyFile(`@turbowarp/packager/dist/scaffolding/scaffolding-${kind}.js`);

const FILES = new Map([
  ['app.js', () => packageFile('dist', 'preview', 'app.js')],
  ['app.css', () => packageFile('dist', 'preview', 'app.css')],
  ['player.js', () => packageFile('dist', 'preview', 'player.js')],
  // Only the full bundle has the instruments. A recording takes the one that the browser runner plays on.
  ['play.js', () => scaffolding('full')],
  ['record.js', () => scaffolding('min')],
]);

/** The game plays under this server's other name: another origin, which has no key. */
const otherName = ({ hostname, port }: URL) => `http://${hostname === 'localhost' ? '127.0.0.1' : 'localhost'}:${port}`;

const html = (policy: string, body: string): Reply => ({
  type: 'text/html',
  headers: { 'content-security-policy': `default-src 'none'; base-uri 'none'; form-action 'none'; ${policy}` },
  body: `<!doctype html><html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>gandi-studio</title><link rel="icon" href="data:,">${body}</html>`,
});

function fileReply({ url, parts: [name] }: Incoming): Reply {
  if (name === '')
    return html(
      `script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src data:; connect-src 'self'; frame-src ${otherName(url)}; frame-ancestors 'none'`,
      `<link rel="stylesheet" href="app.css"><body data-player="${otherName(url)}"><script src="app.js"></script>`,
    );
  // TurboWarp compiles scripts to JavaScript.
  if (name === 'play' || name === 'record')
    return html(
      `script-src 'self' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:; font-src data: blob:; media-src data: blob:; worker-src blob:; frame-ancestors ${otherName(url)}`,
      `<body style="margin:0;height:100vh;overflow:hidden" data-page="${otherName(url)}"><script src="player.js"></script><script src="${name}.js"></script>`,
    );
  const file = FILES.get(name!);
  if (!file) throw new Refusal(404, 'There is nothing here.');
  return { type: name!.endsWith('.css') ? 'text/css' : 'text/javascript', body: readFileSync(file(), 'utf8') };
}

export class Previews {
  readonly #open = new Map<string, { key: string; preview: Preview }>();

  readonly routes: Route[] = [
    { method: 'GET', path: /^\/preview\/([\w.]*)$/, pages: 'own', admits: () => true, answer: fileReply },
    {
      method: 'POST',
      path: /^\/preview\/(\w+)$/,
      pages: 'own',
      admits: (incoming) => this.#named(incoming) !== undefined,
      answer: (incoming, body, left) =>
        this.#named(incoming)!
          .act(incoming.parts[0]!, body, left)
          .then(
            (value) => json({ value }),
            (error: unknown) => json({ error: asGandiError(error).message }),
          ),
    },
  ];

  constructor(private readonly settings: Settings) {}

  /** Gives the key to the project at an absolute path. */
  async open(path: string): Promise<string> {
    const { Preview } = await import('./preview.ts');
    if (!this.#open.has(path)) this.#open.set(path, { key: newSecret(), preview: new Preview(path, this.settings) });
    return this.#open.get(path)!.key;
  }

  #named = ({ request }: Incoming) =>
    [...this.#open.values()].find(({ key }) => isSecret(request.headers.authorization, `Bearer ${key}`))?.preview;
}
