export function shares(total, people) {
  const even = Math.floor(total / people);
  return Array.from({ length: people }, (_, index) => even + (index < total % people ? 1 : 0));
}

export function settle(paid) {
  const total = paid.reduce((sum, person) => sum + person.cents, 0);
  const owed = shares(total, paid.length);
  const balances = paid.map((person, index) => ({ name: person.name, cents: person.cents - owed[index] }));
  const payments = [];
  for (const debtor of balances) {
    for (const creditor of balances) {
      const cents = Math.min(-debtor.cents, creditor.cents);
      if (cents > 0) {
        payments.push({ from: debtor.name, to: creditor.name, cents });
        debtor.cents += cents;
        creditor.cents -= cents;
      }
    }
  }
  return payments;
}
