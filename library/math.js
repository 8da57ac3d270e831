// The functions of Math that no one block stands for. Scratch's angles are in degrees.

export function maxOfTwo(a, b) {
  'inline';
  let most = Number(a);
  if (b > most) most = Number(b);
  return most;
}

export function minOfTwo(a, b) {
  'inline';
  let least = Number(a);
  if (b < least) least = Number(b);
  return least;
}

export function Math_max(...numbers) {
  'inline';
  let most = -Infinity;
  for (const number of numbers) if (number > most) most = Number(number);
  return most;
}

export function Math_min(...numbers) {
  'inline';
  let least = Infinity;
  for (const number of numbers) if (number < least) least = Number(number);
  return least;
}

export function hypotOfTwo(a, b) {
  return Math.sqrt(a * a + b * b);
}

export function Math_hypot(...numbers) {
  'inline';
  let sum = 0;
  for (const number of numbers) sum += number * number;
  return Math.sqrt(sum);
}

export function Math_sign(x) {
  return (Number(x) > 0) - (Number(x) < 0);
}

export function Math_trunc(x) {
  return x < 0 ? Math.ceil(x) : Math.floor(x);
}

/** What rounding takes from a product. The halves of the two numbers multiply exactly. */
function lostIn(a, b) {
  const highA = a * 134217729 - (a * 134217729 - a);
  const highB = b * 134217729 - (b * 134217729 - b);
  return highA * highB - a * b + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
}

/** By squaring. For a fraction, it carries what each product loses, so that the last digit is right. */
export function Math_pow(base, exponent) {
  if (exponent == 0.5) return Math.sqrt(base);
  if (exponent % 1 > 0) return tidied(Math.exp(exponent * Math.log(base)));
  let power = 1;
  let square = Number(base);
  let lost = 0;
  let lostInSquare = 0;
  for (let left = Math.abs(exponent); left > 0 && left < Infinity; left = Math.floor(left / 2)) {
    if (base % 1 > 0 && square < 1e150) {
      if (left % 2 == 1) lost = lostIn(power, square) + power * lostInSquare + lost * square;
      lostInSquare = lostIn(square, square) + 2 * square * lostInSquare;
    }
    if (left % 2 == 1) power *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / (power + lost) : power + lost;
}

/** Logarithms miss whole results by a hair, which Math.floor would then make a whole step. */
function tidied(x) {
  const whole = Math.round(x);
  return Math.abs(x - whole) < Math.abs(x) * 1e-15 ? whole : x;
}

export function Math_cbrt(x) {
  const root = tidied(Math.exp(Math.log(Math.abs(x)) / 3));
  return x < 0 ? -root : root;
}

export function Math_log2(x) {
  return tidied(Math.log(x) / Math.LN2);
}

export function Math_log10(x) {
  return tidied(Math.log(x) / Math.LN10);
}

export function Math_sin(x) {
  return sin(x * 57.29577951308232);
}

export function Math_cos(x) {
  return cos(x * 57.29577951308232);
}

export function Math_tan(x) {
  return tan(x * 57.29577951308232);
}

export function Math_asin(x) {
  return asin(x) / 57.29577951308232;
}

export function Math_acos(x) {
  return acos(x) / 57.29577951308232;
}

export function Math_atan(x) {
  return atan(x) / 57.29577951308232;
}

export function Math_atan2(y, x) {
  if (x == 0) return (Math.sign(y) * Math.PI) / 2;
  return (atan(y / x) + (x > 0 ? 0 : y < 0 ? -180 : 180)) / 57.29577951308232;
}

export function Math_sinh(x) {
  return (Math.exp(x) - Math.exp(-x)) / 2;
}

export function Math_cosh(x) {
  return (Math.exp(x) + Math.exp(-x)) / 2;
}

export function Math_tanh(x) {
  return 1 - 2 / (Math.exp(2 * x) + 1);
}

/** In two halves, since the whole product is too large to be exact. */
export function Math_imul(a, b) {
  const low = (a >>> 0) % 65536;
  return ((((((a >>> 0) - low) / 65536) * (b >>> 0)) % 65536) * 65536 + low * (b >>> 0)) | 0;
}
