/** Is given each piece of a file in turn, and may keep it. */
type Receiver = (piece: Uint8Array<ArrayBuffer>) => void;

/** What the module writes to. Nothing may be thrown through it, so `take` says when to stop. */
interface Output {
  take(piece: Uint8Array): boolean;
}

/** Lets `write` give its pieces to `receive`, and throws whatever either of them throws. */
export function pipe(write: (output: Output) => void, receive: Receiver): void {
  const thrown: unknown[] = [];
  const take = (piece: Uint8Array): boolean => {
    try {
      receive(piece.slice());
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  try {
    write({ take });
  } catch (error) {
    thrown.push(error);
  }
  if (thrown.length > 0) throw thrown[0];
}

export function joined(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const file = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let end = 0;
  for (const piece of pieces) {
    file.set(piece, end);
    end += piece.length;
  }
  return file;
}
