// The CCW market. It answers for one exact id, and no way is known to list or search it.
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { download } from './download.ts';

const words = z.string().optional().catch(undefined);
const ENTRY = z.object({
  name: words,
  description: words,
  publisher: z.object({ nickname: words }).optional().catch(undefined),
  versions: z.array(z.object({ version: words, license: words, assetUri: z.url({ protocol: /^https?$/ }) })),
});

export interface Listing {
  title?: string;
  description?: string;
  publisher?: string;
  version?: string;
  license?: string;
  /** Of the newest version's code. */
  address: string;
  /** Of every version's. */
  addresses: string[];
}

function jsonOf(bytes: Buffer): { body?: unknown } | undefined {
  try {
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

export async function lookUp(marketUrl: string, id: string, signal?: AbortSignal): Promise<Listing> {
  const otherWays = 'Give the address of its code, or a file.';
  if (marketUrl === 'off')
    throw new GandiError(
      'E_NOT_FOUND',
      `${JSON.stringify(id)} is not known here, and the setting marketUrl is off. ${otherWays}`,
    );
  const url = `${marketUrl.replace(/\/+$/, '')}/extensions/${encodeURIComponent(id)}`;
  const { status, bytes } = await download(url, signal);
  const answer = jsonOf(bytes);
  const entry = ENTRY.safeParse(answer?.body).data;
  const [newest] = entry?.versions ?? [];
  if (entry && newest) {
    const { version, license, assetUri: address } = newest;
    const addresses = entry.versions.map(({ assetUri }) => assetUri);
    const { name: title, description, publisher } = entry;
    return { title, description, publisher: publisher?.nickname, version, license, address, addresses };
  }
  if (status === 404 || (status === 200 && answer && (entry || !answer.body))) {
    throw new GandiError(
      'E_NOT_FOUND',
      `The market gave nothing for the exact id ${JSON.stringify(id)}. It cannot be searched, so this is no proof that there is no such extension. Check the id's letter case. ${otherWays}`,
    );
  }
  throw new GandiError(
    'E_NETWORK',
    `${url} gave an answer that cannot be read (status ${status}). Try again later. ${otherWays}`,
  );
}
