import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { APPLES, under } from './apples.ts';

/** The code of an extension whose blocks are reporters, each given as the text of a function. `start` runs as it loads. */
export const extensionCode = (id: string, blocks: Record<string, string>, start = '') => `${start};
Scratch.extensions.register({
  getInfo: () => ({
    id: '${id}',
    blocks: ${JSON.stringify(Object.keys(blocks).map((opcode) => ({ opcode, blockType: 'reporter', text: opcode })))},
  }),
  ${Object.entries(blocks)
    .map(([opcode, code]) => `${opcode}: ${code}`)
    .join(',\n')}
});`;

export const inside = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;

export const PAGE = 'sprites/Box/main.js';

/** The files of a project in the folder `game`, which names these extensions and has never been told their blocks. */
export const gameWith = (extensionURLs: Record<string, string>, page: string, extra: object = {}) =>
  under('game', {
    'gandi.json': JSON.stringify({
      format: 2,
      editor: 'gandi' in extra ? 'gandi' : 'turbowarp',
      extensions: Object.keys(extensionURLs),
      extra: { extensionURLs, ...extra },
    }),
    'sprites/Box/costumes/box.svg': APPLES['sprites/Basket/costumes/basket.svg'],
    [PAGE]: page,
  });

/** A page that says what each of these reporters gives. */
export const saying = (...opcodes: string[]) =>
  `onFlag(() => {\n${opcodes.map((opcode) => `  say(block("${opcode}", {}));\n`).join('')}});\n`;

/** A gallery on loopback, for one test. */
export async function mockGallery(files: Record<string, string>) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    const file = files[url.replace('/mirror/', '')];
    response.writeHead(file === undefined ? 404 : 200).end(file);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { galleryUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mirror`, requests, files };
}
