export type {
  Attribute,
  Block,
  Body,
  BodyContent,
  BodySchema,
  JsonBody,
  MergedBody,
  NativeBlock,
  NativeBody,
} from "./body.ts";
export { childContext, type EvalContext, type Named, type Resolution, simpleContext } from "./context.ts";
export type * from "./expression.ts";
export {
  callFunction,
  type EagerFunction,
  FunctionError,
  type HclFunction,
  type LazyFunction,
  type Parameter,
} from "./function.ts";
