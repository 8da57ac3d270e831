// Spells numbers in English.
const SMALL = ('zero one two three four five six seven eight nine ten eleven twelve thirteen ' +
  'fourteen fifteen sixteen seventeen eighteen nineteen').split(' ');
const TENS = ['', '', 'twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
const SCALES = [{ size: 1e9, word: 'billion' }, { size: 1e6, word: 'million' }, { size: 1e3, word: 'thousand' }, { size: 100, word: 'hundred' }];

function spell(n) {
  if (n < 0) return `minus ${spell(-n)}`;
  if (n < 20) return SMALL[n];
  if (n < 100) return TENS[Math.trunc(n / 10)] + (n % 10 ? '-' + SMALL[n % 10] : '');
  const { size, word } = SCALES.find((scale) => n >= scale.size);
  return [spell(Math.floor(n / size)), word, n % size > 0 ? spell(n % size) : ''].join(' ').trim();
}

function ordinal(n) {
  switch (true) {
    case n % 100 >= 11 && n % 100 <= 13: return n + 'th';
    case n % 10 === 1: return n + 'st';
    case n % 10 === 2: return n + 'nd';
    case n % 10 === 3: return n + 'rd';
  }
  return n + 'th';
}

onFlag(() => {
  for (const n of [0, 14, -42, 100, 1002, 987654321]) out.push(spell(n));
  out.push([1, 2, 11, 23, 112, 40].map((n) => ordinal(n)).join(' '));
});
