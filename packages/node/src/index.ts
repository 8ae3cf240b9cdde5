export { apply, destroy, init, outputs, plan, readState, test, validate } from "./run.ts";
export * from "./shared.ts";
