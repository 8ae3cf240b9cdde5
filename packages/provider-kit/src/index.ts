export { defineProvider, type ProviderDefinition } from "./definition.ts";
export { ArgumentError } from "./error.ts";
export {
  block,
  computed,
  type Field,
  type Fields,
  group,
  optional,
  type Patch,
  type Planned,
  required,
  type State,
} from "./fields.ts";
export type { Context, DataSourceDefinition, FunctionDefinition, Outcome, ResourceDefinition } from "./handlers.ts";
export * as t from "./shapes.ts";
export { Spellings } from "./spellings.ts";
