// Getting an extension's code, and the person's approval of it.
import { readFileSync, statSync } from 'node:fs';
import { GandiError } from '../../base/errors.ts';
import { utf8Text } from '../../base/utf8.ts';
import { downloadCode } from '../../editor/extensions/download.ts';
import { galleryFile, galleryPath } from '../../editor/extensions/gallery.ts';
import { sha256, showAddress } from '../../editor/extensions/kept-code.ts';
import { lookUp } from '../../editor/extensions/market.ts';
import { admitScript } from '../../editor/extensions/script.ts';
import { withinLimit } from '../../project/limits.ts';
import { requireApproval, type Request } from '../core/approval.ts';
import { plural } from '../core/text.ts';
import type { Call } from '../core/tool.ts';
import type { Source } from './code.ts';
import { isId } from './find.ts';

/** A site that the person has given the `right` needs no question. */
export async function approveExtension(
  call: Call,
  question: string,
  editor: Request['editor'],
  right: 'extensions' | 'network' = 'extensions',
): Promise<void> {
  if (editor?.link.rights[right]) return;
  await requireApproval(call, {
    // Others wrote parts of it, and must not be able to redraw it.
    question: question.replace(/[\p{Cc}\p{Cf}]/gu, '?'),
    otherwise:
      'Nothing was run. Ask the person to run "gandi extension … --install" in a terminal, with the same id and path.',
    editor,
  });
}

async function fetchSource(call: Call, given: string, editor: Request['editor']): Promise<Source> {
  const { session, signal } = call;
  if (isId(given)) {
    const { address } = await lookUp(session.settings.marketUrl, given, signal);
    return { address, code: await downloadCode(address, signal) };
  }
  const path = galleryPath(given);
  if (path) return { address: given, code: await downloadCode(galleryFile(session.settings.galleryUrl, path), signal) };
  if (/^https?:/i.test(given)) {
    // An address can carry data out, and can name something on the person's own network.
    if (!session.settings.allowNetwork && !session.approvedCode.at(given) && !session.fetchedCode.at(given))
      await approveExtension(
        call,
        `Download an extension from ${JSON.stringify(given)}? It is not run yet.`,
        editor,
        'network',
      );
    return { address: given, code: await downloadCode(given, signal) };
  }
  if (given.startsWith('data:')) return { address: given, code: await downloadCode(given, signal) };
  const file = session.resolve(given);
  withinLimit('extensionBytes', statSync(file).size, given);
  const code = readFileSync(file);
  // The address says that it is UTF-8.
  utf8Text(code, given);
  return { address: `data:text/javascript;charset=utf-8;base64,${code.toString('base64')}`, code };
}

/**
 * `given` is an id in the market, an address or a file. A project's own address for an id takes its place.
 * Code that will run only where it `isSealed` needs no approval.
 */
export async function approvedSource(
  call: Call,
  given: string,
  address: string | undefined,
  editor: Request['editor'],
  isSealed?: () => Promise<boolean>,
): Promise<Source> {
  const { approvedCode, fetchedCode } = call.session;
  if (address !== undefined && !/^(https?|data):/.test(address))
    throw new GandiError(
      'E_EXTENSION',
      `The project's code for ${given} is ${showAddress(address)}, which is no web address. Install it from a file.`,
    );
  const source = await fetchSource(call, address ?? given, editor);
  const { code } = source;
  admitScript(code, { mayImport: true });
  const isApproved = approvedCode.has(code);
  if (!isApproved && (await isSealed?.())) {
    if (!source.address.startsWith('data:')) await fetchedCode.keep(source.address, code);
    return source;
  }
  admitScript(code);
  if (!isApproved) {
    const isPlace = address === undefined && !isId(given);
    const what = `${JSON.stringify(given.slice(0, 300))}${isPlace ? '' : `, whose code is ${showAddress(source.address)}`}`;
    await approveExtension(
      call,
      `Run the third-party extension ${what} (${plural(code.length, 'byte')}, SHA-256 ${sha256(code)})? ` +
        'From now on this code may run in the browser runner, and in an editor, where it can act as you on that site.',
      editor,
    );
  }
  // A site's right, or an answer in its page, speaks for that editor alone.
  if (isApproved || (call.approve && !editor?.link.rights.extensions)) await approvedCode.keep(source.address, code);
  return source;
}
