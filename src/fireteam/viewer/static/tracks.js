// Arrays as packing.py writes them.

class Track {
  constructor(values, { shape, scale }) {
    this.values = values;
    this.scale = scale;
    this.length = shape[0];
    this.width = shape[1] ?? 1;
    this.depth = shape[2] ?? 1;
  }

  at(row, column = 0, layer = 0) {
    return this.values[(column * this.depth + layer) * this.length + row] / this.scale;
  }
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

export async function unpack(packed) {
  const stream = new Response(bytesOf(packed.bytes)).body.pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = planes.length / 4;
  const values = new Int32Array(count);
  for (let at = 0; at < count; at++) {
    const word =
      planes[at] |
      (planes[count + at] << 8) |
      (planes[2 * count + at] << 16) |
      (planes[3 * count + at] << 24);
    values[at] = (word >>> 1) ^ -(word & 1);
  }
  const rows = packed.shape[0];
  for (let pass = 0; pass < packed.order; pass++) {
    for (let first = 0; first < count; first += rows) {
      for (let at = first + 1; at < first + rows; at++) values[at] += values[at - 1];
    }
  }
  return new Track(values, packed);
}

export async function unpackAll(tracks) {
  const entries = Object.entries(tracks).map(async ([name, packed]) => [name, await unpack(packed)]);
  return Object.fromEntries(await Promise.all(entries));
}
