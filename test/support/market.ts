import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** An extension of our own, with one block of each shape. */
export const TALLY = `(function (Scratch) {
  if (!Scratch.extensions.unsandboxed) throw new Error('Tally needs the VM.');
  const { BlockType, ArgumentType } = Scratch;
  let total = 0;
  Scratch.vm.runtime.on('PROJECT_START', () => (total = 0));
  Scratch.extensions.register({
    getInfo: () => ({
      id: 'someoneTally',
      name: 'Tally',
      menus: { signs: { acceptReporters: true, items: ['plus', 'minus'] }, bases: ['2', '10'] },
      blocks: [
        { blockType: BlockType.LABEL, text: 'Counting' },
        { opcode: 'count', text: 'count [SIGN] [N]', arguments: { SIGN: { menu: 'signs' }, N: { type: ArgumentType.NUMBER, defaultValue: 1 } } },
        '---',
        { opcode: 'total', blockType: BlockType.REPORTER, text: 'total in base [BASE]', arguments: { BASE: { menu: 'bases', defaultValue: '10' } } },
        { opcode: 'when_over', blockType: BlockType.HAT, text: 'when over [N]', arguments: { N: { type: ArgumentType.NUMBER } } },
        { opcode: 'unless', blockType: BlockType.CONDITIONAL, text: 'unless [IF]', arguments: { IF: { type: ArgumentType.BOOLEAN } } },
        { opcode: 'get', blockType: BlockType.REPORTER, text: 'get [URL]', arguments: { URL: { type: ArgumentType.STRING } } },
      ],
    }),
    count: ({ SIGN, N }) => void (total += SIGN === 'minus' ? -N : +N),
    total: ({ BASE }) => total.toString(+BASE),
    when_over: ({ N }) => total > N,
    unless: ({ IF }) => (IF ? 0 : 1),
    get: ({ URL }) => Scratch.fetch(URL).then((answer) => answer.text(), () => 'no network'),
  });
})(Scratch);`;

/** 7 - 2 + 1 is 6, or 110 in base 2. */
export const TALLY_PAGE = `onFlag(() => {
  tallyCount("plus", 7);
  tallyCount("minus", 2);
  tallyUnless(1 > 2, () => {
    tallyCount("plus", 1);
  });
});

tallyWhenOver(5, () => {
  say(tallyTotal(2));
});
`;

/** A market on loopback, for one test. Each id in `code` is listed, and its code is served at `/code/ID.js`. */
export async function mockMarket(code: Record<string, string> = { someoneTally: TALLY }) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    const [, route, id = ''] = /^\/(\w+)\/(.*?)(?:\.js)?$/.exec(url) ?? [];
    response.setHeader('access-control-allow-origin', '*');
    if (id === 'outage') return void response.writeHead(503).end('<h1>Try later</h1>');
    if (route === 'code') return void response.writeHead(id in code ? 200 : 404).end(code[id]);
    const versions = [{ version: '1.2.0', license: 'MIT', assetUri: `${marketUrl}/code/${id}.js` }];
    const body = id in code ? { eid: id, name: 'Tally', publisher: { nickname: 'Someone' }, versions } : null;
    response.end(JSON.stringify({ status: 200, msg: body ? null : 'Extension not found', body }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const marketUrl: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { marketUrl, requests, code };
}
