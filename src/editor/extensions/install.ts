// Loading an extension in a live editor, and what is said when the answer does not come.
import { randomUUID } from 'node:crypto';
import { GandiError } from '../../base/errors.ts';
import { upload } from '../assets.ts';
import { isUnanswered, settled, type Basis } from '../requests.ts';

/** Gives the ids of the extensions that the editor gained. */
export async function installInEditor(
  basis: Basis,
  what: { id: string } | { address: string; code: Uint8Array },
): Promise<string[]> {
  const { link, generation, base, signal, timeoutMs } = basis;
  const operationId = randomUUID().slice(0, 8);
  const options = { signal, timeoutMs };
  let isSent = false;
  try {
    if ('code' in what) await upload(link, operationId, new Map([['code', what.code]]), options);
    signal?.throwIfAborted();
    const deadline = Date.now() + timeoutMs;
    const terms = { operationId, generation, base, deadline, cloud: link.rights.cloud, unapproved: [] };
    // An address that holds the code is as long as the code, which has been sent.
    const named = 'id' in what ? what : { address: what.address.startsWith('data:') ? '' : what.address };
    isSent = true;
    return await link.call('installExtension', { ...terms, ...named }, options);
  } catch (thrown) {
    const error = signal?.aborted ? new GandiError('E_CANCELLED', 'The call was cancelled.') : thrown;
    if (!isUnanswered(error)) throw error;
    const outcome = await settled(basis, operationId);
    if (!isSent || outcome?.state === 'cancelled')
      throw new GandiError(error.code, `${error.message} None of the extension's code ran.`, { began: false });
    throw new GandiError(
      error.code,
      `${error.message} The extension's code ${outcome ? 'had' : 'may have'} begun to run in the editor, which cannot be taken back. "extension" with no id lists what is loaded.`,
      { began: outcome ? true : 'unknown' },
    );
  }
}
