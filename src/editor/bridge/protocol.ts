// What a page and the bridge say to each other over a WebSocket.
import type { Answer } from '../link.ts';

export const PAIR_PORT = 17394;

/** A browser sets no header on a WebSocket but its list of protocols, so the credential is the second of those. */
export const SOCKET_PROTOCOL = 'gandi-studio';

/** The query of `/editor`. */
export interface Introduction {
  /** Lasts through a reload. */
  tab: string;
  /** New with each load of the page. */
  visit: string;
  version: string;
}

/** The query of `/ask`. */
export interface Asking {
  language: Language;
  title?: string;
  /** The cloud project that the tab has open. */
  cloud?: string;
}

export type Language = 'en' | 'zh';

export const languageOf = (locale: string | null | undefined): Language => (/^zh/i.test(locale ?? '') ? 'zh' : 'en');

export type ToPage =
  /** With the path that agents know the tab by. */
  | { welcome: string }
  | { request: number; method: string; params: unknown }
  /** Nobody waits for that request any more. */
  | { cancel: number };

export interface FromPage {
  request: number;
  answer: Answer;
}

export type ToAsker = { consentUrl: string } | { credential: string };

/** A page cannot see why a handshake failed, so it is refused with one of these once the socket is open. */
export const CLOSE = {
  /** From the page: the person has disconnected it for good. */
  forgotten: 4000,
  unknown: 4401,
  denied: 4403,
  taken: 4409,
  outdated: 4426,
} as const;
