export { CycleError, type DotOptions, Graph } from "./graph.ts";
export { type WalkOptions, type WalkResult, walk } from "./walk.ts";
