/** Whether the bytes from `at` spell `mark`, one character to a byte. */
export function hasMark(bytes: Uint8Array, at: number, mark: string): boolean {
  return String.fromCharCode(...bytes.subarray(at, at + mark.length)) === mark;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
