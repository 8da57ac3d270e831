// Keeps effects in the bits of one number, and mixes colours.
const POISON = 1 << 0;
const BURN = 1 << 1;
const SHIELD = 0b0100;
const HASTE = 0x8;
const LABELS = ["poison", "burn", "shield", "haste"];

const names = (flags) => LABELS.filter((_, bit) => (flags >> bit) & 1).join("&") || "none";

function mix(a, b, t) {
  let colour = 0;
  for (let shift = 16; shift >= 0; shift -= 8) {
    const from = (a >> shift) & 0xff;
    const to = (b >> shift) & 0xff;
    colour |= Math.round(from + (to - from) * t) << shift;
  }
  return "#" + colour.toString(16).padStart(6, "0");
}

function xorshift(x) {
  x ^= x << 13;
  x ^= x >>> 17;
  x ^= x << 5;
  return x >>> 0;
}

onFlag(() => {
  let flags = POISON | HASTE;
  out.push(names(flags));
  flags ^= BURN | POISON;
  flags |= SHIELD;
  out.push(names(flags));
  if (flags & SHIELD) flags &= ~(BURN | SHIELD);
  out.push(names(flags) + " " + names(flags & POISON));
  for (let t = 0; t <= 1; t += 0.25) out.push(mix(0xff8800, 0x0044ff, t));
  for (let i = 0, x = 12345; i < 3; i++) out.push((x = xorshift(x)));
});
