import { isUtf8 } from 'node:buffer';
import { GandiError, type ErrorCode } from './errors.ts';

/** UTF-16 starts with a byte order mark, or has a zero beside its first letter. With no mark it can pass for UTF-8. */
const isUtf16 = ([first, second]: Uint8Array) =>
  second !== undefined && (first === 0 || second === 0 || first! * second === 0xff * 0xfe);

const isGbk = (bytes: Uint8Array) => !new TextDecoder('gb18030').decode(bytes).includes('\ufffd');

/** Why these bytes are not UTF-8 text and what to do, if they are not. It follows their name in a sentence. */
export function encodingFault(bytes: Uint8Array): string | undefined {
  if (isUtf16(bytes))
    return `is UTF-16, not UTF-8. Windows PowerShell's ">" writes that. Save it as UTF-8, as "Set-Content -Encoding utf8" does.`;
  if (isUtf8(bytes)) return undefined;
  const guess = isGbk(bytes) ? ' It may be GBK, which Chinese Windows calls ANSI.' : '';
  return `is not UTF-8, so some of its characters would be lost.${guess} Save it as UTF-8.`;
}

/** The text, without a byte order mark. Any other encoding is refused, since a guess could store the wrong characters. */
export function utf8Text(bytes: Uint8Array, label: string, code: ErrorCode = 'E_USAGE'): string {
  const fault = encodingFault(bytes);
  if (fault) throw new GandiError(code, `${label} ${fault}`);
  return new TextDecoder().decode(bytes);
}
