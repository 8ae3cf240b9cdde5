export { apply, destroy, init, outputs, plan, readState, validate } from "./run.ts";
export * from "./shared.ts";
