import express from "express";
import { cartTotal } from "./cart.js";
import { checkoutTotal } from "./checkout.js";
import { saveOrder } from "./database.js";

const app = express();
app.post("/cart", (request, response) => response.json(cartTotal(request.body)));
app.post("/checkout", (request, response) => {
  debugger;
  saveOrder(request.body);
  response.json(checkoutTotal(request.body));
});
app.listen(3000);
