// A GIF89a writer: one palette, and in each frame only the pixels that changed.

const COLOURS = 255;
const UNCHANGED = 255; // The transparent index.
const [CLEAR, END, LAST_CODE] = [256, 257, 4095];
const BLOCK_BYTES = 255;

const word = (number) => [number & 255, number >> 8];
const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));
// Six bits of each channel.
const keyOf = (pixels, at) =>
  ((pixels[at] >> 2) << 12) | ((pixels[at + 1] >> 2) << 6) | (pixels[at + 2] >> 2);
const colourOf = (key) => [key >> 12, (key >> 6) & 63, key & 63].map((level) => 4 * level + 2);
const gap = (one, other) => (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2;

/** Each next colour is the one that is worst served so far, weighing how common it is. */
function choosePalette(samples) {
  const counts = new Map();
  for (const pixels of samples) {
    for (let at = 0; at < pixels.length; at += 4) {
      const key = keyOf(pixels, at);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const seen = [...counts].map(([key, count]) => ({
    colour: colourOf(key),
    weight: count ** 0.7,
    error: 1e6,
  }));
  return Array.from({ length: COLOURS }, () => {
    const { colour } = seen.reduce((one, other) =>
      one.error * one.weight >= other.error * other.weight ? one : other,
    );
    for (const entry of seen) entry.error = Math.min(entry.error, gap(entry.colour, colour));
    return colour;
  });
}

function compress(indices) {
  const bytes = [];
  const codes = new Map();
  let [bits, bitCount, width, next] = [0, 0, 9, END + 1];
  const put = (code) => {
    bits |= code << bitCount;
    for (bitCount += width; bitCount >= 8; bitCount -= 8, bits >>= 8) bytes.push(bits & 255);
  };
  put(CLEAR);
  let run = indices[0];
  for (let at = 1; at < indices.length; at++) {
    const longer = (run << 8) | indices[at];
    const known = codes.get(longer);
    if (known !== undefined) {
      run = known;
      continue;
    }
    put(run);
    run = indices[at];
    if (next > LAST_CODE) {
      put(CLEAR);
      codes.clear();
      [width, next] = [9, END + 1];
    } else {
      if (next === 1 << width) width++;
      codes.set(longer, next++);
    }
  }
  put(run);
  if (next === 1 << width && next <= LAST_CODE) width++;
  put(END);
  return [...bytes, bits];
}

export class Gif {
  /** `samples` are some frames' RGBA pixels, from which the palette is chosen. */
  constructor(width, height, samples) {
    this.size = [...word(width), ...word(height)];
    this.palette = choosePalette(samples);
    this.nearest = new Int16Array(1 << 18).fill(-1);
    this.shown = new Uint8Array(width * height).fill(UNCHANGED);
    const forever = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
    this.parts = [[...ascii("GIF89a"), ...this.size, 0xf7, 0, 0], [...this.palette.flat(), 0, 0, 0], forever];
  }

  indexOf(key) {
    if (this.nearest[key] < 0) {
      const gaps = this.palette.map((colour) => gap(colour, colourOf(key)));
      this.nearest[key] = gaps.indexOf(Math.min(...gaps));
    }
    return this.nearest[key];
  }

  add(pixels, hundredths) {
    const changes = new Uint8Array(this.shown.length);
    for (let at = 0; at < changes.length; at++) {
      const index = this.indexOf(keyOf(pixels, 4 * at));
      changes[at] = index === this.shown[at] ? UNCHANGED : index;
      this.shown[at] = index;
    }
    const overTheLast = [0x21, 0xf9, 4, 0x05, ...word(hundredths), UNCHANGED, 0];
    this.parts.push(overTheLast, [0x2c, 0, 0, 0, 0, ...this.size, 0, 8]);
    const bytes = compress(changes);
    for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
      const block = bytes.slice(at, at + BLOCK_BYTES);
      this.parts.push([block.length, ...block]);
    }
    this.parts.push([0]);
  }

  finish() {
    return new Blob([Uint8Array.from([...this.parts.flat(), 0x3b])], { type: "image/gif" });
  }
}
