// JavaScript's global functions, and those of Number and String. Where Node gives NaN, these give 0.

export function parseInt(given, radix = 10) {
  const text = `${given}`.trim();
  let place = contains('+-', letterOf(1, text)) ? 2 : 1;
  let base = radix == 0 ? 10 : radix;
  if (letterOf(place, text) == '0' && letterOf(place + 1, text) == 'x' && (base == 16 || base == 10)) {
    place += 2;
    base = 16;
  }
  let number = 0;
  for (; place <= lengthOf(text); place++) {
    const digit = '0123456789abcdefghijklmnopqrstuvwxyz'.indexOf(letterOf(place, text));
    if (digit < 0 || digit >= base) break;
    number = number * base + digit;
  }
  return letterOf(1, text) == '-' ? -number : number;
}

/** The longest start of the text that is a number. */
export function parseFloat(given) {
  const text = `${given}`.trim();
  let start = '';
  let number = 0;
  for (let place = 1; place <= lengthOf(text) && contains('0123456789+-.e', letterOf(place, text)); place++) {
    start += letterOf(place, text);
    if (start == Number(start)) number = Number(start);
  }
  return number;
}

export function isNaN(given) {
  'inline';
  if (typeof given === 'number')
    refuse(
      'Scratch has no NaN: text that is no number becomes 0. Test the text before you convert it, with isNaN(text).',
    );
  return given === undefined || (given != Number(given) && `${given}`.trim() !== '' && given !== null);
}

export function isFinite(given) {
  return Math.abs(given) < Infinity && given == Number(given);
}

export function Number_isNaN() {
  return refuse(
    'Scratch has no NaN: text that is no number becomes 0. Test the text before you convert it, with isNaN(text).',
  );
}

export function Number_isFinite(given) {
  return typeof given === 'number' && Math.abs(given) < Infinity && given == Number(given);
}

export function Number_isInteger(given) {
  return typeof given === 'number' && given % 1 == 0 && given == Number(given);
}

export function Number_isSafeInteger(given) {
  return Number_isInteger(given) && Math.abs(given) <= Number.MAX_SAFE_INTEGER;
}

export function Number_parseInt(given, radix) {
  return parseInt(given, radix);
}

export function Number_parseFloat(given) {
  return parseFloat(given);
}

export function String_fromCharCode(code) {
  if (code > 126)
    halt('String.fromCharCode knows only English letters, digits and signs. Write other letters as text.');
  return code == 10
    ? '\n'
    : letterOf(
        code - 31,
        ' !"#$%&\'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~',
      );
}
