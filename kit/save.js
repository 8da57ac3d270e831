// Whole numbers as a code that a player can write down. A change to this format would lose people's saved games.
//
// A number is letters of four bits each, lowest first. A fifth bit says that more follow. Each letter is shifted by a
// sum of those before it, and the last two letters are that sum.

/** Without I, O, 0 and 1, which look alike. */
const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';
const LARGEST = 1e15;

let code = '';
let sum = 0;
const digits = [];
const numbers = [];

const summed = (digit) => (sum * 37 + digit + 1) % 1021;

function writeNumber(number) {
  if (Math.round(number) != number || Math.abs(number) > LARGEST)
    fail(`A code holds only whole numbers of up to 15 digits. It was given "${number}".`);
  // Odd stands for below 0.
  for (let left = Math.abs(number) * 2 + (number < 0); ; left = Math.floor(left / 16)) {
    const digit = (left % 16) + (left > 15) * 16;
    code += letterOf(((digit + sum) % 32) + 1, LETTERS);
    sum = summed(digit);
    if (left < 16) return;
  }
}

export const makeCode = (values) => {
  [code, sum] = ['', 7];
  for (const value of values) writeNumber(value);
  return `${code}${letterOf(Math.floor(sum / 32) + 1, LETTERS)}${letterOf((sum % 32) + 1, LETTERS)}`;
};

function readNumbers(text) {
  digits.length = numbers.length = 0;
  for (const letter of text) if (letter != ' ' && letter != '-') digits.push(LETTERS.indexOf(letter));
  if (digits.length < 3 || digits.includes(-1)) return false;
  let [number, worth] = [0, 1];
  sum = 7;
  for (let at = 0; at < digits.length - 2; at++) {
    const digit = (digits[at] - sum) % 32;
    sum = summed(digit);
    number += (digit % 16) * worth;
    worth *= 16;
    if (digit < 16) {
      numbers.push(number % 2 == 1 ? (1 - number) / 2 : number / 2);
      [number, worth] = [0, 1];
    }
  }
  return worth == 1 && digits.at(-2) * 32 + digits.at(-1) == sum;
}

/** null for a code that is mistyped. */
export const readCode = (text) => (readNumbers(`${text}`) ? [...numbers] : null);
