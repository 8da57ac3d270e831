// The methods of numbers, and the operators on bits.

export function toString(number, base) {
  return base === undefined ? `${number}` : inBase(number, base);
}

function inBase(number, base) {
  let text = '';
  let whole = Math.floor(Math.abs(number));
  do {
    text = letterOf((whole % base) + 1, '0123456789abcdefghijklmnopqrstuvwxyz') + text;
    whole = Math.floor(whole / base);
  } while (whole > 0 && whole < Infinity);
  let rest = Math.abs(number) % 1;
  if (rest > 0) text += '.';
  for (let left = 52; left > 0 && rest > 0; left--) {
    text += letterOf(Math.floor(rest * base) + 1, '0123456789abcdefghijklmnopqrstuvwxyz');
    rest = (rest * base) % 1;
  }
  return number < 0 ? '-' + text : text;
}

export function toFixed(number, places = 0) {
  if (Math.abs(number) >= 1e21) return `${number}`;
  const scale = Math.round(pow10(places));
  let whole = Math.floor(Math.abs(number));
  const rest = Math.abs(number) - whole;
  let digits = Math.round(rest * scale);
  // The product may have been rounded up to a half. Its two halves multiply exactly, and tell.
  const high = rest * 134217729 - (rest * 134217729 - rest);
  if (digits - rest * scale == 0.5 && high * scale - rest * scale + (rest - high) * scale < 0) digits--;
  if (digits == scale) {
    whole++;
    digits = 0;
  }
  let text = '';
  for (let left = places; left > 0; left--) {
    text = `${digits % 10}` + text;
    digits = Math.floor(digits / 10);
  }
  return `${number < 0 ? '-' : ''}${whole}${places > 0 ? '.' : ''}${text}`;
}

export function toLocaleString(number, language, ...options) {
  'inline';
  if (options.length === 0 ? language === 'en-US' : false) return withCommas(number);
  else return refuse('Only toLocaleString("en-US") is the same on every computer. Write that, or use toFixed.');
}

/** With three decimal places at most. */
function withCommas(number) {
  const sign = number < 0 ? '-' : '';
  const size = Math.abs(number);
  if (size == Infinity) return sign + '∞';
  let whole = Math.floor(size);
  let thousandths = Math.floor((size - whole) * 1000);
  if (size > whole && size >= (whole * 2000 + thousandths * 2 + 1) / 2000) thousandths++;
  if (thousandths == 1000) {
    whole++;
    thousandths = 0;
  }
  const spelled = `${whole}`;
  const e = spelled.indexOf('e');
  const digits =
    e < 0 ? spelled : (letterOf(1, spelled) + spelled.slice(2, e)).padEnd(Number(spelled.slice(e + 1)) + 1, '0');
  let text = sign;
  for (let place = 1; place <= lengthOf(digits); place++)
    text += letterOf(place, digits) + (place < lengthOf(digits) && (lengthOf(digits) - place) % 3 == 0 ? ',' : '');
  return text + `${thousandths / 1000}`.slice(1);
}

function toUnsigned(number) {
  return Math.trunc(number) % 4294967296;
}

export function toInt32(number) {
  return signed(toUnsigned(number));
}

/** `number & (size - 1)`, where size is a power of two. */
export function lowBits(number, size) {
  return Math.trunc(number) % size;
}

/** The bits that both have, with no sign. */
function sharedBits(first, second) {
  let a = toUnsigned(first);
  let b = toUnsigned(second);
  let shared = 0;
  for (let bit = 1; a * b > 0; bit += bit) {
    shared += (a % 2) * (b % 2) * bit;
    a = Math.floor(a / 2);
    b = Math.floor(b / 2);
  }
  return shared;
}

function signed(bits) {
  return ((bits + 2147483648) % 4294967296) - 2147483648;
}

export function bitAnd(a, b) {
  return signed(sharedBits(a, b));
}

export function bitOr(a, b) {
  const shared = sharedBits(a, b);
  return signed(toUnsigned(a) + toUnsigned(b) - shared);
}

export function bitXor(a, b) {
  const shared = sharedBits(a, b);
  return signed(toUnsigned(a) + toUnsigned(b) - 2 * shared);
}

export function bitNot(number) {
  return -1 - toInt32(number);
}

function powerOfTwo(count) {
  return Math.round(Math.exp((Math.trunc(count) % 32) * Math.LN2));
}

export function shiftLeft(number, count) {
  return signed((Math.trunc(number) * powerOfTwo(count)) % 4294967296);
}

export function shiftRight(number, count) {
  return Math.floor(toInt32(number) / powerOfTwo(count));
}

export function shiftRightUnsigned(number, count) {
  return Math.floor(toUnsigned(number) / powerOfTwo(count));
}
