// By itself the SDK ends the server, without a word, on a message of over 10 MB. A song in base64 is more.
import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import { LIMITS, pastLimit } from '../project/limits.ts';

const LINE_END = 10;
const EDGE_BYTES = 200;
const ID = String.raw`"id"\s*:\s*(\d+|"[\w-]*")`;
/** A request's id stands ahead of its parameters or after them. */
const [ID_AT_START, ID_AT_END] = [new RegExp(`^\\s*\\{[^{]*?${ID}`), new RegExp(`${ID}[^}]*\\}\\s*$`)];

function faultOf(line: Buffer, size: number): string | undefined {
  if (size > LIMITS.messageBytes)
    return `E_LIMIT: ${pastLimit('messageBytes', size, 'This call').message} Large files can be given by path.`;
  return isUtf8(line) ? undefined : 'E_USAGE: This call is not UTF-8, so characters would be lost. Send it as UTF-8.';
}

/** Whole lines. One that is past the limit, or is not UTF-8, is refused by its id. */
async function* messagesIn(input: Readable, refuse: (message: string, id?: string) => void) {
  let [pieces, size, start, end] = [[] as Buffer[], 0, '', ''];
  for await (let chunk of input as AsyncIterable<Buffer>) {
    while (chunk.length) {
      const piece = chunk.subarray(0, chunk.indexOf(LINE_END) + 1 || chunk.length);
      chunk = chunk.subarray(piece.length);
      size += piece.length;
      start += piece.toString('latin1', 0, EDGE_BYTES - start.length);
      end = (end + piece.subarray(-EDGE_BYTES).toString('latin1')).slice(-EDGE_BYTES);
      if (size <= LIMITS.messageBytes) pieces.push(piece);
      else pieces = [];
      if (piece.at(-1) !== LINE_END) continue;
      const line = Buffer.concat(pieces);
      const fault = faultOf(line, size);
      if (!fault) yield line;
      else refuse(fault, (ID_AT_START.exec(start) ?? ID_AT_END.exec(end))?.[1]);
      [pieces, size, start, end] = [[], 0, '', ''];
    }
  }
}

export function stdioTransport(): StdioServerTransport {
  const refuse = (message: string, id?: string) => {
    const error = { code: ErrorCode.InvalidRequest, message };
    void transport.send({ jsonrpc: '2.0', id: id && (JSON.parse(id) as string | number), error });
  };
  const messages = Readable.from(messagesIn(process.stdin, refuse));
  const transport = new StdioServerTransport(messages, process.stdout, { maxBufferSize: Infinity });
  // Closing cancels the calls in flight, so that no run outlives its host.
  messages.on('close', () => void transport.close());
  return transport;
}
