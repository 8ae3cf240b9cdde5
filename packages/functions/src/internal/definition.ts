/** How a built-in function is written down: typed parameters that hand `call` plain JavaScript values. */
import { type EagerFunction, FunctionError, type LazyFunction, type Parameter } from "@terrane/hcl";
import {
  deepMarks,
  dynamicType,
  type Num,
  numberType,
  stringType,
  stringValue,
  toBigInt,
  toInteger,
  type Type,
  unmarkDeep,
  type Value,
  withMarks,
} from "@terrane/values";

/** A parameter, and how to get at the content of its argument. */
export interface TypedParameter<A> extends Parameter {
  read(argument: Value, index: number): A;
}

/** A function of values, with its description. */
export type EagerBuiltin = EagerFunction & { readonly description: string };

/** A function of expressions, with the signature that it shows to tools. */
export type LazyBuiltin = LazyFunction &
  Pick<EagerFunction, "parameters" | "variadic" | "returnType"> & { readonly description: string };

/** Functions by name. */
export type Family = Readonly<Record<string, EagerBuiltin | LazyBuiltin>>;

type Allowances = Pick<Parameter, "allowNull" | "allowUnknown" | "allowDynamic" | "allowMarked">;

/** Hands a function its argument whatever that is. */
export const ANYTHING: Allowances = { allowNull: true, allowUnknown: true, allowDynamic: true, allowMarked: true };

/** Fails with a message that quotes no argument, so it can be shown beside sensitive ones. */
export function refuse(message: string, index?: number): never {
  throw new FunctionError(message, index, { safe: true });
}

/** Fails with a message that quotes an argument; the evaluator withholds it if one is sensitive. */
export function refuseQuoting(message: string, index?: number): never {
  throw new FunctionError(message, index);
}

/** The content of a string; a null is refused. */
export function textOf(value: Value, index?: number): string {
  return value.kind === "string" ? value.value : refuse("a string is needed where there is a null", index);
}

/** The content of a number; a null is refused. */
export function numberOf(value: Value, index?: number): Num {
  return value.kind === "number" ? value.value : refuse("a number is needed where there is a null", index);
}

/** A parameter read as a string. */
export function text(name: string): TypedParameter<string> {
  return { name, type: stringType, read: textOf };
}

/** A parameter read as an exact number. */
export function number(name: string): TypedParameter<Num> {
  return { name, type: numberType, read: numberOf };
}

/** A parameter read as a whole number. One beyond 2^53 is rounded, which suits a size or an offset. */
export function integer(name: string): TypedParameter<number> {
  const read = (argument: Value, index: number): number => {
    const given = numberOf(argument, index);
    const whole = toInteger(given) ?? Number(toBigInt(given));
    return Math.abs(whole) <= 2 ** 63 ? whole : refuse("it must be a whole number that fits in 64 bits", index);
  };
  return { name, type: numberType, read };
}

/** A parameter whose argument is passed as it is. */
export function value(name: string, type: Type = dynamicType, allowances?: Allowances): TypedParameter<Value> {
  return { name, type, ...allowances, read: (argument) => argument };
}

type Parameters = readonly TypedParameter<unknown>[];
type Arguments<P extends Parameters, R> = [
  ...{ [K in keyof P]: P[K] extends TypedParameter<infer A> ? A : never },
  ...R[],
];

interface Definition<P extends Parameters, R> {
  readonly description: string;
  readonly parameters: P;
  readonly variadic?: TypedParameter<R>;
  readonly returns: Type | ((args: readonly Value[]) => Type);
  /** Whether an unknown result may turn out to be null. */
  readonly nullable?: boolean;
  call(args: Arguments<P, R>, returnType: Type): Value;
}

const NOT_NULL = { notNull: true };

/** Makes a function from its definition. */
export function define<const P extends Parameters, R = never>(definition: Definition<P, R>): EagerBuiltin {
  const { description, parameters, variadic, returns } = definition;
  return {
    description,
    parameters,
    variadic,
    returnType: typeof returns === "function" ? returns : () => returns,
    refineResult: definition.nullable ? undefined : NOT_NULL,
    call(args, returnType) {
      const read: unknown[] = [];
      for (let at = 0; at < args.length; at++) read.push((parameters[at] ?? variadic!).read(args[at]!, at));
      try {
        return definition.call(read as Arguments<P, R>, returnType);
      } catch (cause) {
        // The runtime's own limits on the length of a string and the depth of the stack.
        if (cause instanceof RangeError) refuse("the result is too large, or nested too deeply");
        throw cause;
      }
    },
  };
}

/**
 * The same function, but an unknown result has none of its arguments' marks. So it is in OpenTofu for some functions,
 * and a plan shows the difference. Nothing leaks: the marks arrive with the value.
 */
export function markedOnceKnown(fn: EagerBuiltin): EagerBuiltin {
  return {
    ...fn,
    parameters: fn.parameters.map((parameter) => ({ ...parameter, allowMarked: true })),
    call: (args, type) => withMarks(fn.call(args.map(unmarkDeep), type), ...args.map(deepMarks)),
  };
}

/** Makes a function from strings to a string. */
export function defineText(
  description: string,
  names: readonly string[],
  call: (...args: string[]) => string,
): EagerBuiltin {
  return define({
    description,
    parameters: names.map(text),
    returns: stringType,
    call: (args) => stringValue(call(...args)),
  });
}
