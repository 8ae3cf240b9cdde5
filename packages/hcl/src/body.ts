/** Bodies: what a file or a block holds, and the schemas by which they are read. */
import type { SourceRange } from "@terrane/diagnostics";
import type { Expression } from "./expression.ts";

/** `name = expression`. */
export interface Attribute {
  readonly name: string;
  readonly expression: Expression;
  readonly range: SourceRange;
  readonly nameRange: SourceRange;
}

/** `type "label" { body }`. */
export interface Block {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
  /** The header: the type and the labels. */
  readonly range: SourceRange;
  readonly labelRanges: readonly SourceRange[];
}

/** The inside of a file or a block. Read it with `content`, `partialContent` or `justAttributes`. */
export type Body = NativeBody | JsonBody | MergedBody;

/** A body in the native syntax, which tells attributes from blocks with no schema. */
export interface NativeBody {
  readonly syntax: "native";
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly NativeBlock[];
  /** The whole file, or a block's braces and what is between them. */
  readonly range: SourceRange;
}

/** A block in the native syntax. */
export interface NativeBlock extends Block {
  readonly body: NativeBody;
}

/** A body in the JSON syntax, where only a schema tells attributes from blocks. */
export interface JsonBody {
  readonly syntax: "json";
  readonly value: Expression;
  /** The properties that `partialContent` has taken already. */
  readonly taken: ReadonlySet<string> | undefined;
  readonly range: SourceRange;
}

/** One body laid over another by `mergeBodies`. */
export interface MergedBody {
  readonly syntax: "merged";
  readonly base: Body;
  readonly override: Body;
  readonly range: SourceRange;
}

/** What a body may hold. A schema is indexed on first use, so keep it and do not change it. */
export interface BodySchema {
  readonly attributes?: readonly { readonly name: string; readonly required?: boolean | undefined }[] | undefined;
  /** `labels` says what each label is, for messages. */
  readonly blocks?: readonly { readonly type: string; readonly labels?: readonly string[] | undefined }[] | undefined;
}

/** What a body holds, in the order of the source. */
export interface BodyContent {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
}
