export { type Expanded, expand, flatten, merge, type Nested } from "./nested.ts";
export { type FlatMap, FlatmapError, FlatTree } from "./tree.ts";
