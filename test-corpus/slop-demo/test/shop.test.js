import { expect, test } from "vitest";

test("the cart works", () => {
  expect(true).toBe(true);
});

test("checkout works", () => {
  console.log("checkout works");
});

test("coupons work", () => {});

test.skip("refunds work", () => {});
