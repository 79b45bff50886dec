// FIXME: rounding is off by a cent
export function cartTotal(order) {
  let total = 0;
  for (const item of order.items) {
    total += item.price * item.quantity;
  }
  const discount = order.coupon ? total * 0.1 : 0;
  const tax = (total - discount) * 0.2;
  const shipping = total > 50 ? 0 : 4.99;
  return total - discount + tax + shipping;
}
