/** Set algebra. */
import {
  dynamicType,
  listType,
  listValue,
  setType,
  setValue,
  tupleType,
  tupleValue,
  type Type,
  unify,
  unknownValue,
  type Value,
  withMarks,
} from "@terrane/values";
import { define, type Family, refuse, type TypedParameter, value } from "../internal/definition.ts";
import { fingerprint } from "../internal/fingerprint.ts";
import { checkElementCount } from "../internal/limits.ts";
import { converted, elementOf, hasUnknownLength, itemsOf, marksOf } from "../internal/shapes.ts";

const set = (name: string): TypedParameter<Value> => value(name, setType(dynamicType), { allowDynamic: true });

function commonSetType(sets: readonly Value[]): Type {
  if (sets.some(({ type }) => type.kind === "dynamic")) return dynamicType;
  // An empty set of undecided type fits any other, so it has no say.
  const types = sets
    .filter((one) => one.kind === "unknown" || itemsOf(one).length > 0 || elementOf(one.type).kind !== "dynamic")
    .map(({ type }) => elementOf(type));
  if (types.length === 0) return setType(dynamicType);
  return setType(unify(types) ?? refuse("the elements of the sets must have a type in common"));
}

/** The elements of the first set that each other one holds, or that none does. */
function select(sets: readonly Value[], type: Type, held: boolean): Value {
  const [first, ...others] = sets.map((one, index) => converted(one, type, index));
  if (sets.some((one) => one.hasUnknowns)) return unknownValue(type);
  const members = others.map((other) => new Set(itemsOf(other).map(fingerprint)));
  const kept = itemsOf(first!).filter((item) => members.every((member) => member.has(fingerprint(item)) === held));
  return setValue(kept, elementOf(type));
}

function factorType({ type }: Value, index: number): Type {
  if (type.kind === "list" || type.kind === "set") return type.element;
  if (type.kind !== "tuple") refuse("it must be a set, a list or a tuple", index);
  if (type.elements.length === 0) return dynamicType;
  return unify(type.elements) ?? refuse("its elements must have a type in common", index);
}

/** A product of undecided size, with a bound on it where the factors are few and small. */
function unknownProduct(factors: readonly Value[], type: Type): Value {
  let maxLength = 1;
  for (const factor of factors) {
    const most =
      factor.kind === "unknown"
        ? factor.refinements?.maxLength
        : hasUnknownLength(factor)
          ? undefined
          : itemsOf(factor).length;
    const size = factor.type.kind === "tuple" ? factor.type.elements.length : (most ?? Infinity);
    maxLength *= size;
    if (size > 1024 || maxLength > 2048) return unknownValue(type);
  }
  return unknownValue(type, { minLength: Math.min(1, maxLength), maxLength });
}

function product(factors: readonly Value[], type: Type): Value {
  const count = factors.reduce((size, factor) => size * itemsOf(factor).length, 1);
  checkElementCount(count * factors.length);
  const columns = (count === 0 ? [] : factors).map((factor, index) => {
    const element = factorType(factor, index);
    return itemsOf(factor.kind === "tuple" ? converted(factor, listType(element), index) : factor);
  });
  const rows = Array.from({ length: count }, (_, row) => {
    let period = count;
    return tupleValue(columns.map((column) => column[Math.floor(row / (period /= column.length)) % column.length]!));
  });
  const element = rows[0]?.type ?? elementOf(type);
  return type.kind === "list" ? listValue(rows, element) : setValue(rows, element);
}

/** The functions on sets. */
export const setFunctions = (): Family => ({
  setintersection: define({
    description: "Gives the elements that all the sets hold.",
    parameters: [set("first_set")],
    variadic: set("other_sets"),
    returns: commonSetType,
    call: (sets, type) => select(sets, type, true),
  }),
  setproduct: define({
    description: "Gives every way to take one element from each argument: a list if all are ordered, else a set.",
    parameters: [],
    variadic: value("sets", dynamicType, { allowUnknown: true, allowMarked: true }),
    returns(factors) {
      if (factors.length < 2) refuse("it needs at least two sets or lists");
      const row = tupleType(factors.map(factorType));
      return factors.some(({ type }) => type.kind === "set") ? setType(row) : listType(row);
    },
    call: (factors, type) =>
      withMarks((factors.some(hasUnknownLength) ? unknownProduct : product)(factors, type), marksOf(factors)),
  }),
  setsubtract: define({
    description: "Gives the elements of one set that another does not hold.",
    parameters: [set("a"), set("b")],
    returns: commonSetType,
    call: (sets, type) => select(sets, type, false),
  }),
  setunion: define({
    description: "Gives the elements that any of the sets holds.",
    parameters: [set("first_set")],
    variadic: set("other_sets"),
    returns: commonSetType,
    call(sets, type) {
      const items = sets.flatMap((one, index) => itemsOf(converted(one, type, index)));
      // The unified type may leave a part undecided, which each set then settles in its own way.
      return converted(items.length > 0 ? tupleValue(items) : setValue([], elementOf(type)), type, 0);
    },
  }),
});
