import "../index.js";

test("it works", () => {
  expect(1).toBe(1);
});
