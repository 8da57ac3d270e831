/** Files travel in pieces, so that a message with one stays under a megabyte. */
export const CHUNK_BYTES = 512 * 1024;

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export function fromBase64(pieces: string[]): Uint8Array {
  const binary = pieces.map((piece) => atob(piece)).join('');
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
