export * from "./assessor.js";
export { default } from "./assessor.js";
export type * from "./types.js";
