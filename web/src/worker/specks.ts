// Finds the live dots of a picture that have so few near them that the eye would miss them.

/** A column and a row of a picture. */
export type Speck = readonly [x: number, y: number];

/**
 * The picture is cut into squares of `side` dots. One gives a speck if it and its neighbours have
 * fewer live dots between them than a line across it would.
 */
export function specksOf({ data, width, height }: ImageData, side: number): Speck[] {
  const dots = new Uint32Array(data.buffer);
  // A spare square at each end of a row keeps the rows apart.
  const stride = Math.ceil(width / side) + 2;
  const counts = new Uint16Array(stride * Math.ceil(height / side));
  const samples = new Uint32Array(counts.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0, square = Math.floor(y / side) * stride + 1; x < width; x += side, square++) {
      // A square that is too full for a speck need not be counted further.
      const end = y * width + Math.min(x + side, width);
      for (let dot = y * width + x; dot < end && (counts[square] ?? 0) < side; dot++) {
        if (!dots[dot]) continue;
        counts[square] = (counts[square] ?? 0) + 1;
        samples[square] = dot;
      }
    }
  }
  const around = [-stride, 0, stride].flatMap((row) => [row - 1, row, row + 1]);
  const specks: Speck[] = [];
  counts.forEach((count, square) => {
    if (count === 0 || count >= side) return;
    const near = around.reduce((sum, offset) => sum + (counts[square + offset] ?? 0), 0);
    const dot = samples[square] ?? 0;
    if (near < side) specks.push([dot % width, Math.floor(dot / width)]);
  });
  return specks;
}
