// The Mersenne Twister as `rng(0)` starts it, so that the page draws the samples that `train` does.

const SIZE = 624;
const words = new Uint32Array(SIZE);
let used = Infinity;

function nextWord() {
  const i = used++ % SIZE;
  const mixed = (words[i] & 0x80000000) | (words[(i + 1) % SIZE] & 0x7fffffff);
  let y = (words[i] = words[(i + 397) % SIZE] ^ (mixed >>> 1) ^ (mixed & 1 ? 0x9908b0df : 0));
  y ^= y >>> 11;
  y ^= (y << 7) & 0x9d2c5680;
  y ^= (y << 15) & 0xefc60000;
  return (y ^ (y >>> 18)) >>> 0;
}

let latest = 0;

/**
 * Return the stream's number at a position. Undo goes back, and then the stream starts over.
 * @param {number} position
 */
export function draw(position) {
  if (used > 2 * position + 2) {
    words[0] = 5489;
    for (let i = 1; i < SIZE; i++) {
      words[i] = Math.imul(1812433253, words[i - 1] ^ (words[i - 1] >>> 30)) + i;
    }
    used = 0;
  }
  while (used <= 2 * position) {
    latest = ((nextWord() >>> 5) * 0x4000000 + (nextWord() >>> 6)) / 0x20000000000000;
  }
  return latest;
}
