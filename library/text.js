// The methods of text. Letters count from 1 here, as in Scratch.

/** An emoji is two of Scratch's letters. The first of them lies between these two. */
export function each(text, visit) {
  'inline';
  for (let place = 1; place <= lengthOf(text); place++) {
    let letter = surely(letterOf(place, text));
    if (letter > '\ud7ff' && letter < '\ue000') letter += surely(letterOf(++place, text));
    visit(letter);
  }
}

/** The letters from one place to another, both included. */
function letters(text, first, last) {
  let part = '';
  for (let place = first; place <= last; place++) part += letterOf(place, text);
  return part;
}

function clamped(index, length) {
  const whole = index < 0 ? Math.ceil(index) : Math.floor(index);
  return whole < 0 ? Math.max(length + whole, 0) : Math.min(whole, length);
}

/** Letter by letter, since Scratch would take "1.0" and "1" for the same. */
function occursAt(text, part, index) {
  for (let place = 1; place <= lengthOf(part); place++)
    if (letterOf(index + place, text) != letterOf(place, part)) return false;
  return true;
}

export function toString(text) {
  return text;
}

export function charAt(text, index = 0) {
  return letterOf(index + 1, text);
}

export function at(text, index) {
  return text[index <= -1 ? lengthOf(text) + Math.ceil(index) : Math.max(index, 0)];
}

export function slice(text, start = 0, end = Infinity) {
  const length = lengthOf(text);
  return letters(text, clamped(start, length) + 1, clamped(end, length));
}

export function restFrom(text, start) {
  return [...text].slice(start);
}

export function substring(text, start = 0, end = Infinity) {
  return slice(text, Math.max(0, Math.min(start, end)), Math.max(0, start, end));
}

export function substr(text, start = 0, count = Infinity) {
  const first = clamped(start, lengthOf(text));
  return slice(text, first, first + Math.max(0, count));
}

export function concat(text, ...others) {
  'inline';
  let whole = text;
  for (const other of others) whole += `${other}`;
  return whole;
}

export function indexOf(text, part, start = 0) {
  if (!contains(text, part)) return -1;
  for (
    let index = Math.min(Math.max(Math.floor(start), 0), lengthOf(text));
    index <= lengthOf(text) - lengthOf(part);
    index++
  )
    if (occursAt(text, part, index)) return index;
  return -1;
}

export function lastIndexOf(text, part, start = Infinity) {
  for (let index = Math.min(Math.max(start, 0), lengthOf(text) - lengthOf(part)); index >= 0; index--)
    if (occursAt(text, part, index)) return index;
  return -1;
}

export function includes(text, part, start) {
  return start === undefined ? contains(text, `${part}`) : indexOf(text, part, start) >= 0;
}

export function startsWith(text, part, start = 0) {
  return occursAt(text, part, start);
}

export function endsWith(text, part, end) {
  return occursAt(text, part, (end === undefined ? lengthOf(text) : Math.min(end, lengthOf(text))) - lengthOf(part));
}

export function split(text, separator, limit) {
  'inline';
  const result = [];
  if (separator === undefined) result.add(text);
  else if (separator === '')
    for (let place = 1; place <= lengthOf(text); place++) result.add(surely(letterOf(place, text)));
  else {
    let part = '';
    for (let place = 1; place <= lengthOf(text); place++) {
      const letter = letterOf(place, text);
      if (letter == letterOf(1, separator) && (lengthOf(separator) == 1 || occursAt(text, separator, place - 1))) {
        result.add(part);
        part = '';
        place += lengthOf(separator) - 1;
      } else part += letter;
    }
    result.add(part);
  }
  if (limit !== undefined) result.length = Math.min(result.length, limit);
  return result;
}

export function replace(text, part, by) {
  const index = indexOf(text, part);
  if (index < 0) return text;
  return letters(text, 1, index) + by + letters(text, index + lengthOf(part) + 1, lengthOf(text));
}

export function replaceAll(text, part, by) {
  let whole = '';
  for (let index = 0; index <= lengthOf(text); index++) {
    const isHere = occursAt(text, part, index);
    if (isHere) whole += by;
    if (isHere && lengthOf(part) > 0) index += lengthOf(part) - 1;
    else whole += letterOf(index + 1, text);
  }
  return whole;
}

export function repeat(text, count) {
  let whole = '';
  for (let turn = 1; turn <= count; turn++) whole += text;
  return whole;
}

function padding(count, filler) {
  let whole = '';
  for (let index = 0; index <= count - 1; index++) whole += letterOf((index % lengthOf(filler)) + 1, filler);
  return whole;
}

function padded(count, filler) {
  return lengthOf(filler) == 1 ? repeat(filler, count) : padding(count, filler);
}

export function padStart(text, length, filler = ' ') {
  return padded(length - lengthOf(text), filler) + text;
}

export function padEnd(text, length, filler = ' ') {
  return text + padded(length - lengthOf(text), filler);
}

function isSpace(letter) {
  return contains(' \t\n\r\v\f\u00a0\u3000\ufeff', letter);
}

export function trimStart(text) {
  let first = 1;
  while (first <= lengthOf(text) && isSpace(letterOf(first, text))) first++;
  return letters(text, first, lengthOf(text));
}

export function trimEnd(text) {
  let last = lengthOf(text);
  while (last > 0 && isSpace(letterOf(last, text))) last--;
  return letters(text, 1, last);
}

export function trim(text) {
  return trimStart(trimEnd(text));
}

/** Scratch's comparing ignores case, so each letter finds itself in either alphabet. */
function inAlphabet(text, alphabet) {
  let whole = '';
  for (let place = 1; place <= lengthOf(text); place++) {
    let letter = letterOf(place, text);
    if (contains(alphabet, letter)) {
      let found = 1;
      while (found < lengthOf(alphabet) && letterOf(found, alphabet) != letter) found++;
      letter = letterOf(found, alphabet);
    }
    whole += letter;
  }
  return whole;
}

function upperCase(text) {
  return inAlphabet(
    text,
    'ETAOINSRHLDCUMFPGWYBVKXJQZÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝĀĒĪŌŪǍĚǏǑǓАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ',
  );
}

function lowerCase(text) {
  return inAlphabet(
    text,
    'etaoinsrhldcumfpgwybvkxjqzàáâãäåæçèéêëìíîïñòóôõöøùúûüýāēīōūǎěǐǒǔабвгдеёжзийклмнопрстуфхцчшщъыьэюя',
  );
}

export function toUpperCase(text) {
  return inCapitals(upperCase(text), text);
}

export function toLowerCase(text) {
  return inSmallLetters(lowerCase(text), text);
}

export function toLocaleUpperCase(text) {
  return toUpperCase(text);
}

export function toLocaleLowerCase(text) {
  return toLowerCase(text);
}

/** The search finds the capital for either case. */
function codeOf(letter, isCapital) {
  const signs = ' !"#$%&\'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~';
  if (lengthOf(letter) == 0) return 0;
  if (!contains(signs, letter)) return 10;
  let code = 32;
  while (letterOf(code - 31, signs) != letter) code++;
  return !isCapital && code >= 65 && code <= 90 ? code + 32 : code;
}

export function charCodeAt(text, index = 0) {
  return codeOf(letterOf(index + 1, text), areCapitals(text));
}

export function codePointAt(text, index = 0) {
  return text[index] === undefined ? undefined : charCodeAt(text, index);
}

export function localeCompare(text, other, ...options) {
  'inline';
  if (options.length === 0) return inOrder(text, other);
  else return refuse('localeCompare knows no languages or options. Give it only the other text.');
}

function inOrder(text, other) {
  return `x${text}` < `x${other}` ? -1 : `x${text}` > `x${other}` ? 1 : 0;
}
