#!/usr/bin/env node
import { formatCents, parseCents } from "./money.js";
import { settle } from "./settle.js";

const paid = process.argv.slice(2).map((argument) => {
  const [name, amount] = argument.split("=");
  return { name, cents: parseCents(amount) };
});
for (const { from, to, cents } of settle(paid)) {
  console.log(`${from} pays ${to} ${formatCents(cents)}`);
}
