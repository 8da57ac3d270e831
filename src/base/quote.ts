/** A string literal, with characters that no one could see written as escapes. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u007f-\u00a0\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
