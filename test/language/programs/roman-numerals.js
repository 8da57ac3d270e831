// Writes numbers as Roman numerals and reads them back.
const NUMERALS = [
  [1000, 'M'], [900, 'CM'], [500, 'D'], [400, 'CD'], [100, 'C'], [90, 'XC'],
  [50, 'L'], [40, 'XL'], [10, 'X'], [9, 'IX'], [5, 'V'], [4, 'IV'], [1, 'I'],
]
const WORTH = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 }

const toRoman = n => {
  let result = ''
  for (const [value, letters] of NUMERALS) {
    result += letters.repeat(Math.floor(n / value))
    n %= value
  }
  return result
}

const fromRoman = roman =>
  [...roman].map(c => WORTH[c]).reduce((sum, v, i, all) => (v < (all[i + 1] ?? 0) ? sum - v : sum + v), 0)

onFlag(() => {
  for (const year of [4, 49, 944, 1987, 2024, 3999]) {
    const roman = toRoman(year)
    out.push(roman)
    out.push(fromRoman(roman) === year)
  }
})
