// Checks card and book numbers.
const digitsOf = (text) => [...text].filter((c) => c !== ' ' && c !== '-');

const luhn = (text) => {
  const digits = digitsOf(text);
  if (digits.length <= 1) return false;
  const sum = digits
    .map((d) => parseInt(d, 10))
    .reverse()
    .map((d, i) => (i % 2 ? d * 2 : d))
    .map((d) => (d > 9 ? d - 9 : d))
    .reduce((acc, d) => acc + d, 0);
  return sum % 10 === 0;
};

const isbn = (text) => {
  const digits = digitsOf(text);
  return digits.length === 10 && digits.reduce((acc, d, i) => acc + (d === 'X' ? 10 : +d) * (10 - i), 0) % 11 === 0;
};

const armstrong = (n) => [...`${n}`].reduce((acc, d, _, { length }) => acc + Number(d) ** length, 0) === n;

onFlag(() => {
  ['059', '055 444 285', '055 444 286', '0'].forEach((text) => out.push(luhn(text)));
  ['3-598-21508-8', '3-598-21507-X', '3-598-21508-9'].forEach((text) => out.push(isbn(text)));
  out.push([9, 10, 153, 9474, 9475].filter(armstrong).join());
});
