// The code of a project's extensions, got with no question: from the project, this computer, the gallery or the market.
import { GandiError } from '../../base/errors.ts';
import { remembered } from '../../base/lazy.ts';
import type { Pin } from '../../blocks/described.ts';
import { downloadCode } from '../../editor/extensions/download.ts';
import { galleryFile, galleryPath } from '../../editor/extensions/gallery.ts';
import { sha256, showAddress } from '../../editor/extensions/kept-code.ts';
import { lookUp } from '../../editor/extensions/market.ts';
import { admitScript } from '../../editor/extensions/script.ts';
import { toPlayed } from '../../project/dialects/index.ts';
import { forTurboWarp } from '../../project/gandi-extension.ts';
import type { Extension } from '../../runner/host.ts';
import { stubAdvice } from '../../vm/stubs.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { unlessUnwritable } from '../core/memory.ts';
import type { Call } from '../core/tool.ts';
import { addressOf, isOfGandi } from './addresses.ts';

export interface Source {
  address: string;
  code: Uint8Array;
}

export const pinOf = ({ address, code }: Source): Pin => ({
  ...(!address.startsWith('data:') && { address }),
  sha256: sha256(code),
});

/** A pin holds while the project names the same address. Gandi's market gives the address where the project has none. */
export function pinFor(snapshot: Snapshot, id: string): Pin | undefined {
  const pin = snapshot.state.extensions.described.find((it) => it.id === id)?.pin;
  const address = addressOf(snapshot, id);
  return pin?.address !== undefined && (address ?? pin.address) === pin.address ? pin : undefined;
}

/** The address to download, if it is the gallery's or the market's. A project must not make us contact any other. */
async function trusted({ session: { settings }, signal }: Call, id: string, address: string, mayBeListed: boolean) {
  const path = galleryPath(address);
  if (path) return galleryFile(settings.galleryUrl, path);
  const listing = mayBeListed ? await lookUp(settings.marketUrl, id, signal).catch(() => undefined) : undefined;
  if (listing?.addresses.includes(address)) return address;
  throw new GandiError(
    'E_APPROVAL',
    `Its code is ${showAddress(address)}, which is not known to be in TurboWarp's gallery or the CCW market, so it was not contacted. Call "extension" with this id and install, which asks the person.`,
  );
}

async function findSource(call: Call, snapshot: Snapshot, id: string, pin: Pin | undefined): Promise<Source> {
  const { session, signal } = call;
  const { approvedCode, fetchedCode, settings } = session;
  const named = addressOf(snapshot, id) ?? pin?.address;
  if (named?.startsWith('data:')) return { address: named, code: await downloadCode(named, signal) };
  if (named === undefined && !isOfGandi(snapshot))
    throw new GandiError(
      'E_UNSUPPORTED',
      'The project gives no address for its code. Install it from an address or a file, or play it with runner "host-stage" in the editor that made it.',
    );
  const address = named ?? (await lookUp(settings.marketUrl, id, signal)).address;
  const kept = pin
    ? (fetchedCode.withHash(pin.sha256) ?? approvedCode.withHash(pin.sha256))
    : (approvedCode.at(address) ?? fetchedCode.at(address));
  if (kept) return { address, code: kept };

  const from = named === undefined ? address : await trusted(call, id, address, isOfGandi(snapshot));
  const code = await downloadCode(from, signal);
  if (pin && sha256(code) !== pin.sha256)
    throw new GandiError(
      'E_EXTENSION_CHANGED',
      `The code ${showAddress(from)} has changed, and was not run: the project pins SHA-256 ${pin.sha256}, and it is now ${sha256(code)}. To take the new code, call "extension" with this id and install.`,
    );
  admitScript(code, { mayImport: true });
  await fetchedCode.keep(address, code).catch(unlessUnwritable);
  return { address, code };
}

/** One call tries each once, however many runs it plays. */
const triedBy = remembered<Call, Map<string, Promise<Source>>>(() => new Map());

export function sourceOf(call: Call, snapshot: Snapshot, id: string): Promise<Source> {
  const [pin, tried] = [pinFor(snapshot, id), triedBy(call)];
  const key = [id, addressOf(snapshot, id), isOfGandi(snapshot), pin?.sha256].join(' ');
  if (!tried.has(key)) tried.set(key, findSource(call, snapshot, id, pin));
  return tried.get(key)!;
}

/** One error names every extension whose code cannot be had. */
async function sourcesOf(call: Call, snapshot: Snapshot, ids: string[]): Promise<Source[]> {
  const ends = await Promise.allSettled(ids.map((id) => sourceOf(call, snapshot, id)));
  const failures = ends.flatMap((end, at) => {
    if (end.status === 'fulfilled') return [];
    if (!(end.reason instanceof GandiError) || end.reason.code === 'E_CANCELLED') throw end.reason;
    return { id: ids[at]!, error: end.reason };
  });
  if (failures.length === 0) return ends.map((end) => (end as PromiseFulfilledResult<Source>).value);
  const extensions = failures.map(({ id }) => id);
  const causes = failures.map(({ id, error }) => `The extension ${JSON.stringify(id)} cannot be had. ${error.message}`);
  const { code } = (failures.find(({ error }) => error.code === 'E_EXTENSION_CHANGED') ?? failures[0]!).error;
  // To a caller, an id that the market lacks is no missing file.
  throw new GandiError(
    code === 'E_NOT_FOUND' ? 'E_UNSUPPORTED' : code,
    [...causes, stubAdvice(extensions)].join('\n'),
    { extensions },
  );
}

export const textToRun = ({ code }: Source, snapshot: Snapshot): string =>
  forTurboWarp(new TextDecoder().decode(code), isOfGandi(snapshot));

export const toExtension = ({ session }: Call, snapshot: Snapshot, source: Source, ids: string[]): Extension => ({
  ids,
  ...(!source.address.startsWith('data:') && { address: source.address }),
  base64: Buffer.from(textToRun(source, snapshot)).toString('base64'),
  isApproved: session.approvedCode.has(source.code),
});

/** Code that registers several extensions runs once. */
export async function extensionsToPlay(call: Call, snapshot: Snapshot, ids: string[]): Promise<Extension[]> {
  // What no code could make up for is refused first.
  toPlayed(snapshot.project, snapshot.playedIn);
  const sources = await sourcesOf(call, snapshot, ids);
  return sources.flatMap((source, at) => {
    const sharing = ids.filter((_, other) => sources[other]!.address === source.address);
    return sharing[0] === ids[at] ? toExtension(call, snapshot, source, sharing) : [];
  });
}
