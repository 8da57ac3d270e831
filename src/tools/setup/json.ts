// Puts our server into a host's JSON, or takes it out, and leaves the rest alone.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  parse,
  parseTree,
  type Node,
  type ParseError,
} from 'jsonc-parser/lib/esm/main.js';
import { entryFor, SERVER_NAME, unreadable, type Server } from './server.ts';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** The library's own removal also takes the comments on either side, which are about other servers. */
function withoutServer(text: string, table: string): string {
  const entry = findNodeAtLocation(parseTree(text, [], LENIENT)!, [table, SERVER_NAME])!.parent!;
  const entries = entry.parent!.children!;
  const endOf = ({ offset, length }: Node) => offset + length;
  const commaAfter = (node: Node | undefined) => {
    if (!node) return undefined;
    const scanner = createScanner(text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  };
  const comma = commaAfter(entry) ?? commaAfter(entries[entries.indexOf(entry) - 1]);
  const rest = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  const [before, after] = [rest.slice(0, entry.offset), rest.slice(endOf(entry))].map((part) => part.replace('\0', ''));
  return (/^\r?\n/.test(after!) ? before!.trimEnd() : before!) + after!;
}

/** JSON with comments, where `table` holds the servers by name. Keys that the user added to ours stay. */
export function withJsonServer(file: string, text: string, table: string, wanted: Server | undefined): string {
  const errors: ParseError[] = [];
  const config = parse(text, errors, LENIENT) as Record<string, Record<string, Server>> | undefined;
  if (errors.length || Array.isArray(config) || Array.isArray(config?.[table])) throw unreadable(file);
  const present = config?.[table]?.[SERVER_NAME];
  const server = entryFor(file, present, wanted);
  if (!server) return present ? withoutServer(text, table) : text;
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +/m.exec(text)?.[0].length ?? 2 };
  const set = (json: string, keys: string[], value: unknown) =>
    applyEdits(json, modify(json, [table, SERVER_NAME, ...keys], value, { formattingOptions }));
  if (!present) return set(text, [], { type: 'stdio', ...server });
  return set(set(text, ['command'], server.command), ['args'], server.args);
}
