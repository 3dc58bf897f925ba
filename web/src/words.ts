// Values as people read them.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One of the engine's messages, with a capital and a full stop. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

export function whole(value: bigint | number): string {
  return value.toLocaleString("en");
}

/** To three digits, as in `31.9`, `1.05M` or `1.13×10¹⁵`. */
export function rounded(value: number): string {
  const notation = value < 1e15 ? "compact" : "scientific";
  const text = value.toLocaleString("en", { notation, maximumSignificantDigits: 3 });
  return text.replace(/E(\d+)/, (_, exponent) => `×10${raised(exponent)}`);
}

export function powerOfTwo(exponent: number): string {
  return exponent <= 13 ? whole(2 ** exponent) : `2${raised(String(exponent))}`;
}

function raised(digits: string): string {
  return [...digits].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");
}
