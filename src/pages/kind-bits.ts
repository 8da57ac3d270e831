// The kinds of value, as bits. A browser page reads them too.

export const NUMBER = 1;
/** Text that is not empty. */
export const LETTERS = 2;
export const EMPTY = 4;
export const BOOLEAN = 8;
export const NULL = 16;
export const UNDEFINED = 32;
export const RECORD = 64;
export const ARRAY = 128;
/** No kind of value: it marks a place that stores undefined as a word, although it holds no empty text. */
export const SPELLED = 256;

export const TEXT = LETTERS | EMPTY;
export const NOTHING = NULL | UNDEFINED;
export const OBJECT = RECORD | ARRAY;
export const ANY = NUMBER | TEXT | BOOLEAN | NOTHING | OBJECT;
