/**
 * The syntax tree of expressions, shared by the native and the JSON syntax. Chains of operators and of steps are
 * flat and nesting is limited, so a recursive walk of a parsed tree cannot overflow the stack.
 */
import type { SourceRange } from "@terrane/diagnostics";
import type { Value } from "@terrane/values";

/** An expression. Switch on `kind`. */
export type Expression =
  | LiteralExpression
  | ReferenceExpression
  | AccessExpression
  | CallExpression
  | TupleExpression
  | ObjectExpression
  | KeyExpression
  | UnaryExpression
  | OperationExpression
  | ConditionalExpression
  | ForExpression
  | TemplateExpression
  | EnclosedExpression
  | JsonString
  | JsonObject
  | InvalidExpression;

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly range: SourceRange;
}

/** A step that is written out: `.name`, `[0]` or `["key"]`. */
export type TraversalStep =
  | { readonly kind: "attribute"; readonly name: string; readonly range: SourceRange }
  | { readonly kind: "index"; readonly key: Value; readonly range: SourceRange };

/** A name and the written-out steps after it. One node gives the same object every time, so it can key a cache. */
export interface Traversal {
  readonly root: string;
  readonly steps: readonly TraversalStep[];
  readonly range: SourceRange;
}

/** Any step: a written-out one, an index to compute, or a splat with the steps that it takes in each element. */
export type Step =
  | TraversalStep
  | { readonly kind: "computed"; readonly key: Expression; readonly range: SourceRange }
  | { readonly kind: "splat"; readonly each: readonly Step[]; readonly range: SourceRange };

/** A number, `true`, `false`, `null`, or a string with nothing interpolated. */
export interface LiteralExpression extends Node<"literal"> {
  readonly value: Value;
}

/** `name.attribute[0]`, as far as the steps are written out. */
export interface ReferenceExpression extends Node<"reference"> {
  readonly traversal: Traversal;
}

/** Steps into the result of another expression: `source[key].name`, `source[*].name`. */
export interface AccessExpression extends Node<"access"> {
  readonly source: Expression;
  readonly steps: readonly Step[];
}

/** `name(a, b)`, or `name(a, rest...)` when `expandLast`. The name includes its namespace, as in `provider::p::f`. */
export interface CallExpression extends Node<"call"> {
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly args: readonly Expression[];
  readonly expandLast: boolean;
}

/** `[a, b]`, in either syntax. */
export interface TupleExpression extends Node<"tuple"> {
  readonly items: readonly Expression[];
}

/** One `key = value` of an object. */
export interface ObjectItem<Key extends Expression = Expression> {
  readonly key: Key;
  readonly value: Expression;
}

/** `{ a = 1 }`. */
export interface ObjectExpression extends Node<"object"> {
  readonly items: readonly ObjectItem[];
}

/** An object's key with neither quotes nor parentheses: it stands for its own name and refers to nothing. */
export interface KeyExpression extends Node<"key"> {
  readonly traversal: Traversal;
}

/** `-a` or `!a`. */
export interface UnaryExpression extends Node<"unary"> {
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

/** An operator between two operands. */
export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

/** `a + b - c`: operators that apply one after another, from the left. */
export interface OperationExpression extends Node<"operation"> {
  readonly first: Expression;
  readonly rest: readonly { readonly operator: BinaryOperator; readonly operand: Expression }[];
}

/** `condition ? whenTrue : whenFalse`, or a template's `%{ if }`. */
export interface ConditionalExpression extends Node<"conditional"> {
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

/** `[for k, v in collection : value if condition]`, or with a `key` the form that makes an object. */
export interface ForExpression extends Node<"for"> {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly condition: Expression | undefined;
  /** Whether `...` gathers the values that share a key. */
  readonly grouped: boolean;
}

/** Parts that join into a string. */
export interface TemplateExpression extends Node<"template"> {
  readonly parts: readonly Expression[];
}

/**
 * One expression inside punctuation: `(inner)`; `"${inner}"`, which keeps the inner type; or a template's `%{ for }`,
 * whose inner `for` expression gives the strings to join.
 */
export interface EnclosedExpression extends Node<"parentheses" | "interpolation" | "repetition"> {
  readonly inner: Expression;
}

/** A JSON string: a template when evaluated with a context, and literal text without one. */
export interface JsonString extends Node<"jsonString"> {
  readonly text: string;
}

/** A JSON object, with its properties as written, repeats included. */
export interface JsonObject extends Node<"jsonObject"> {
  readonly items: readonly ObjectItem<JsonString>[];
}

/** What stands in for source that could not be parsed. It evaluates to an unknown. */
export type InvalidExpression = Node<"invalid">;
