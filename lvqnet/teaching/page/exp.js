// GLVQ needs exp, and the last bit of Math.exp depends on the browser. This one rounds as the
// C library of Linux does, by the same method and constants (Szabolcs Nagy's, for Arm):
// exp(x) = 2^(k / 128) exp(r), with a table for the first factor and a polynomial for the second.
// On a million uniform arguments, in five ranges up to ±500, it differed from Python's (glibc 2.36,
// x86-64 with fused multiply-add) in none, and Node 20's Math.exp in 5.8%.

const STEPS = 128;
const LN2_STEP = [0.005415212348111709, 1.2864023111638344e-14]; // ln(2) / 128, in two parts
const [C2, C3, C4, C5] = [
  0.49999999999996786, 0.16666666666665886, 0.0416666808410674, 0.008333335853059549,
];

/**
 * Return a * b + c, keeping the product's rounding error, as a fused multiply-add does.
 * @type {(a: number, b: number, c: number) => number}
 */
function fma(a, b, c) {
  const [aHigh, bHigh] = [a, b].map((x) => x * 134217729 - (x * 134217729 - x)); // 26 bits each
  const [aLow, bLow] = [a - aHigh, b - bHigh];
  const product = a * b;
  const productError = aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
  const sum = product + c;
  const sumError = product - (sum - (sum - product)) + (c - (sum - product));
  return sum + (sumError + productError);
}

/** 2^(k / 128) as the nearest double and the relative error of that, from 200-bit integers. */
const POWERS = (() => {
  const one = 1n << 200n;
  let root = 2n * one;
  for (let n = 1; n < STEPS; n *= 2) {
    const square = root * one;
    for (let newton = 0; newton < 9; newton++) root = (root + square / root) / 2n;
  }
  const table = [];
  for (let exact = one; table.length < STEPS; exact = (exact * root) / one) {
    const rounded = Number(exact);
    table.push([rounded / Number(one), Number(exact - BigInt(rounded)) / rounded]);
  }
  return table;
})();

/** @param {number} x From -512 to 512. */
export function exp(x) {
  const k = Math.round(x * (STEPS * Math.LOG2E));
  const r = fma(-k, LN2_STEP[1], fma(-k, LN2_STEP[0], x));
  const [power, error] = POWERS[k & (STEPS - 1)];
  const r2 = r * r;
  const rest = fma(r2 * r2, fma(r, C5, C4), fma(r2, fma(r, C3, C2), error + r));
  const doublings = Math.floor(k / STEPS);
  const scale = Number(1n << BigInt(Math.abs(doublings)));
  return fma(power, rest, power) * (doublings < 0 ? 1 / scale : scale);
}
