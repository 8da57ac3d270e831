import { WebSocketServer, type WebSocket } from 'ws';
import type { Incoming, Route } from './http.ts';

export interface Caller extends Incoming {
  origin: string;
  /** Empty if it gave none. */
  credential: string;
}

const callerOf = (incoming: Incoming): Caller => {
  const { origin, 'sec-websocket-protocol': protocols } = incoming.request.headers;
  return { ...incoming, origin: origin!, credential: protocols?.split(',')[1]?.trim() ?? '' };
};

/** What to do with a caller's socket, and the largest message that it may send. */
export interface Reception {
  maxBytes?: number;
  receive(socket: WebSocket): void;
}

export const turnAway = (code: number): Reception => ({ receive: (socket) => socket.close(code) });

/** A WebSocket for editors' pages. */
export const socketRoute = (
  path: RegExp,
  admits: (caller: Caller) => boolean,
  meet: (caller: Caller) => Reception,
): Route => ({
  method: 'UPGRADE',
  path,
  pages: 'editors',
  admits: (incoming) => admits(callerOf(incoming)),
  take(incoming, stream, head) {
    const { maxBytes = 1024, receive } = meet(callerOf(incoming));
    new WebSocketServer({ noServer: true, maxPayload: maxBytes }).handleUpgrade(
      incoming.request,
      stream,
      head,
      (socket) =>
        // The library closes a socket that errs, and the close is what counts.
        receive(socket.on('error', () => {})),
    );
  },
});
