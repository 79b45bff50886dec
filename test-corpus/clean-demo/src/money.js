export function parseCents(text) {
  const match = /^(\d+)(?:\.(\d\d))?$/.exec(text);
  if (!match) {
    throw new RangeError(`${text} is not an amount such as 12.50`);
  }
  return Number(match[1]) * 100 + Number(match[2] ?? 0);
}

export function formatCents(cents) {
  return `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, "0")}`;
}
