// Sieves primes, splits numbers into factors, and reduces fractions.
function sieve(limit) {
  const composite = new Array(limit + 1);
  const primes = [];
  for (let n = 2; n <= limit; n++) {
    if (composite[n]) continue;
    primes[primes.length] = n;
    for (let m = n * n; m <= limit; m += n) composite[m] = true;
  }
  return primes;
}

function factors(n) {
  const fs = [];
  for (let d = 2; n > 1; ) n % d ? d++ : (fs.push(d), (n /= d));
  return fs;
}

const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const sumOf = (...terms) => terms.reduce(([a, b], [c, d]) => {
  const g = gcd(a * d + c * b, b * d);
  return [(a * d + c * b) / g, (b * d) / g];
});

onFlag(() => {
  const primes = sieve(120);
  out.push(primes.length);
  out.push(primes.slice(-4).toString());
  out.push(factors(5460).join("*"));
  out.push([...new Set(factors(720))].join("*"));
  out.push(sumOf([1, 2], [1, 3], [1, 12]).join("/"));
});
