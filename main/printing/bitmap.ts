/** One byte a dot, row by row: 1 for ink and 0 for paper. */
export interface Bitmap {
  width: number;
  height: number;
  dots: Uint8Array;
}

function drawn(width: number, height: number, inkAt: (x: number, y: number) => number): Bitmap {
  const dots = new Uint8Array(width * height);
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) dots[y * width + x] = inkAt(x, y);
  }
  return { width, height, dots };
}

const MID_GREY = 128;

/** A dot is inked if its square of `factor` by `factor` grey pixels is more dark than light. */
export function fromGreys(
  greys: Uint8Array,
  width: number,
  height: number,
  factor: number,
): Bitmap {
  return drawn(width, height, (x, y) => {
    let sum = 0;
    for (let row = y * factor; row < (y + 1) * factor; row += 1) {
      const start = (row * width + x) * factor;
      for (let index = start; index < start + factor; index += 1) sum += greys[index] ?? 0;
    }
    return sum < MID_GREY * factor * factor ? 1 : 0;
  });
}

export function rowOf({ width, dots }: Bitmap, y: number): Uint8Array {
  return dots.subarray(y * width, (y + 1) * width);
}

export function croppedToInk(bitmap: Bitmap): Bitmap {
  const { width, height, dots } = bitmap;
  if (!dots.includes(1)) return drawn(0, 0, () => 0);
  const rows = Array.from({ length: height }, (_, y) => rowOf(bitmap, y));
  const inked = rows.filter((row) => row.includes(1));
  const left = Math.min(...inked.map((row) => row.indexOf(1)));
  const right = Math.max(...inked.map((row) => row.lastIndexOf(1)));
  const top = Math.floor(dots.indexOf(1) / width);
  const bottom = Math.floor(dots.lastIndexOf(1) / width);
  return drawn(right - left + 1, bottom - top + 1, (x, y) => rows[top + y]?.[left + x] ?? 0);
}

export function turned({ width, height, dots }: Bitmap): Bitmap {
  return drawn(height, width, (x, y) => dots[(height - 1 - x) * width + y] ?? 0);
}

export function centredOn(bitmap: Bitmap, width: number, height: number): Bitmap {
  const dots = new Uint8Array(width * height);
  const left = Math.floor((width - bitmap.width) / 2);
  const top = Math.floor((height - bitmap.height) / 2);
  for (let y = 0; y < bitmap.height; y += 1) dots.set(rowOf(bitmap, y), (top + y) * width + left);
  return { width, height, dots };
}
