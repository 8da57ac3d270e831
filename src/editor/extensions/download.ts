import { GandiError } from '../../base/errors.ts';
import { withinLimit } from '../../project/limits.ts';

const DOWNLOAD_MS = 30_000;

/** An answer of any status, with its body. */
export async function download(url: string, cancel?: AbortSignal): Promise<{ status: number; bytes: Buffer }> {
  const signal = AbortSignal.any([AbortSignal.timeout(DOWNLOAD_MS), ...(cancel ? [cancel] : [])]);
  try {
    const { status, body } = await fetch(url, { signal });
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
      withinLimit('extensionBytes', (size += piece.length), 'The download');
      pieces.push(piece);
    }
    return { status, bytes: Buffer.concat(pieces) };
  } catch (error) {
    if (error instanceof GandiError) throw error;
    if (cancel?.aborted) throw new GandiError('E_CANCELLED', 'The call was cancelled before any code ran.');
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new GandiError(
      'E_NETWORK',
      `${url.slice(0, 300)} could not be read (${message}). Check the address and the network.`,
    );
  }
}

export async function downloadCode(url: string, cancel?: AbortSignal): Promise<Uint8Array> {
  const { status, bytes } = await download(url, cancel);
  if (status === 200) return bytes;
  throw new GandiError(
    'E_NETWORK',
    `${url} answered with status ${status}. Check the address, or install from a file.`,
  );
}
