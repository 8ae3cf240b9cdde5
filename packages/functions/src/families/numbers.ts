/** Functions on numbers. */
import {
  addNumbers,
  ceilNumber,
  compareNumbers,
  dynamicType,
  floorNumber,
  fromFloat,
  fromInt,
  isInfinite,
  listType,
  listValue,
  negateNumber,
  type Num,
  numberEquals,
  numberType,
  numberValue,
  toBigInt,
  toFloat,
  unknownValue,
  type Value,
} from "@terrane/values";
import {
  define,
  type EagerBuiltin,
  type Family,
  markedOnceKnown,
  integer,
  number,
  numberOf,
  refuse,
  textOf,
  value,
} from "../internal/definition.ts";
import { converted, isSequence, itemsOf } from "../internal/shapes.ts";

const MAX_RANGE_LENGTH = 1024;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const signOf = (n: Num): number => compareNumbers(n, fromInt(0));
const add = (a: Num, b: Num): Num => addNumbers(a, b) ?? refuse("the sum is not a number");

function unary(description: string, operation: (n: Num) => Num): EagerBuiltin {
  return define({
    description,
    parameters: [number("num")],
    returns: numberType,
    call: ([n]) => numberValue(operation(n)),
  });
}

function onDoubles(description: string, second: string, operation: (x: number, y: number) => number): EagerBuiltin {
  const double = (n: Num, index: number): number =>
    Number.isFinite(toFloat(n)) || isInfinite(n) ? toFloat(n) : refuse("it is too large for a 64-bit float", index);
  return define({
    description,
    parameters: [number("num"), number(second)],
    returns: numberType,
    call([x, y]) {
      const result = operation(double(x, 0), double(y, 1));
      return Number.isNaN(result) ? refuse("the result is not a real number") : numberValue(fromFloat(result));
    },
  });
}

function extreme(description: string, sign: number): EagerBuiltin {
  return define({
    description,
    parameters: [],
    variadic: { ...number("numbers"), allowDynamic: true },
    returns: numberType,
    call(numbers) {
      if (numbers.length === 0) refuse("it needs at least one number");
      return numberValue(numbers.reduce((best, n) => (compareNumbers(n, best) === sign ? n : best)));
    },
  });
}

/** x to the power y by repeated squaring, which rounds as OpenTofu does: `**` differs in the last digit of 10^23. */
function power(x: number, y: number): number {
  if (x === 1 || (x === -1 && !Number.isFinite(y))) return 1;
  const estimate = x ** y;
  if (!(Math.abs(estimate) > 1e-307 && Math.abs(estimate) < Infinity) || !Number.isFinite(x * y)) return estimate;
  if (Math.abs(y) === 0.5) return y > 0 ? Math.sqrt(x) : 1 / Math.sqrt(x);
  let whole = Math.floor(Math.abs(y));
  if (Math.abs(y) - whole > 0.5) whole++;
  const fraction = Math.abs(y) - whole;
  let result = fraction === 0 ? 1 : Math.exp(fraction * Math.log(x));
  for (let square = x; whole > 0; whole = Math.floor(whole / 2), square *= square) {
    if (whole % 2 === 1) result *= square;
  }
  if (result === 0 || !Number.isFinite(result)) return estimate;
  return y < 0 ? 1 / result : result;
}

function parseInteger(text: string, base: number): bigint | undefined {
  const digits = Array.from(text.replace(/^[+-]/, ""), (digit) =>
    DIGITS.indexOf(base <= 36 && digit <= "Z" ? digit.toLowerCase() : digit),
  );
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base)) return undefined;
  // Halving keeps a very long numeral from taking quadratic time.
  const read = (from: number, to: number): bigint => {
    if (to - from === 1) return BigInt(digits[from]!);
    const middle = (from + to) >> 1;
    return read(from, middle) * BigInt(base) ** BigInt(to - middle) + read(middle, to);
  };
  return read(0, digits.length) * (text.startsWith("-") ? -1n : 1n);
}

function range(numbers: readonly Num[]): Value {
  if (numbers.length < 1 || numbers.length > 3) refuse("it takes one, two or three numbers");
  const [start, end] = numbers.length === 1 ? [fromInt(0), numbers[0]!] : [numbers[0]!, numbers[1]!];
  const step = numbers[2] ?? fromInt(compareNumbers(end, start) < 0 ? -1 : 1);
  const direction = signOf(step) < 0 ? -1 : 1;
  if (compareNumbers(start, end) === direction && !numberEquals(start, end)) {
    refuse("the step leads away from the end", 2);
  }
  const items: Value[] = [];
  for (let n = start; compareNumbers(end, n) === direction && !numberEquals(n, end); n = add(n, step)) {
    if (items.push(numberValue(n)) > MAX_RANGE_LENGTH) refuse(`it gives at most ${MAX_RANGE_LENGTH} numbers`);
  }
  return listValue(items, numberType);
}

/** The functions on numbers. */
export const numberFunctions = (): Family => ({
  abs: markedOnceKnown(
    define({
      description: "Gives a number without its sign.",
      parameters: [{ ...number("num"), allowDynamic: true }],
      returns: numberType,
      call: ([n]) => numberValue(signOf(n) < 0 || Object.is(toFloat(n), -0) ? negateNumber(n) : n),
    }),
  ),
  ceil: unary("Rounds a number up to a whole one.", ceilNumber),
  floor: unary("Rounds a number down to a whole one.", floorNumber),
  log: onDoubles("Gives the logarithm of a number to a base.", "base", (x, base) => Math.log(x) / Math.log(base)),
  max: extreme("Gives the greatest of its arguments.", 1),
  min: extreme("Gives the least of its arguments.", -1),
  parseint: define({
    description: "Reads a whole number written in a base from 2 to 62.",
    parameters: [value("number"), integer("base")],
    returns: ([numeral]) => (numeral!.type.kind === "string" ? numberType : refuse("it must be a string", 0)),
    call([numeral, base]) {
      if (base < 2 || base > 62) refuse("it must be from 2 to 62", 1);
      return numberValue(
        fromInt(parseInteger(textOf(numeral), base) ?? refuse("it is not a whole number in that base", 0)),
      );
    },
  }),
  pow: onDoubles("Raises a number to a power.", "power", power),
  range: define({
    description: "Lists the numbers from a start up to, but without, an end, in equal steps.",
    parameters: [],
    variadic: number("params"),
    returns: listType(numberType),
    call: range,
  }),
  signum: unary("Gives -1, 0 or 1 for the sign of a whole number.", (n) => {
    const whole = toBigInt(n);
    if (whole === undefined || BigInt.asIntN(64, whole) !== whole) refuse("it must be a whole number of 64 bits", 0);
    return fromInt(signOf(n));
  }),
  sum: define({
    description: "Adds up a list or set of numbers.",
    parameters: [value("list", dynamicType)],
    returns: numberType,
    call([list]) {
      if (!isSequence(list.type)) refuse("it must be a list, a set or a tuple of numbers", 0);
      if (itemsOf(list).length === 0) refuse("it is empty; concat() with [0] allows for that", 0);
      if (list.hasUnknowns) return unknownValue(numberType);
      return numberValue(
        itemsOf(list)
          .map((item) => numberOf(converted(item, numberType, 0), 0))
          .reduce(add),
      );
    },
  }),
});
