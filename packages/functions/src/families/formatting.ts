/** Functions that fill format strings. */
import {
  dynamicType,
  listType,
  listValue,
  safePrefix,
  stringType,
  stringValue,
  originOf,
  unknownValue,
} from "@terrane/values";
import { define, type Family, refuse, text, value } from "../internal/definition.ts";
import { checkTextLength } from "../internal/limits.ts";
import { printf } from "../internal/printf.ts";
import { hasUnknownLength, isSequence, itemsOf } from "../internal/shapes.ts";

/** `format` and `formatlist`. */
export const formattingFunctions = (): Family => ({
  format: define({
    description: "Fills the % directives of a format string with values.",
    parameters: [text("format")],
    variadic: value("args", dynamicType, { allowNull: true, allowUnknown: true, allowDynamic: true }),
    returns: stringType,
    call([format, ...values]) {
      if (!values.some((one) => one.hasUnknowns)) return stringValue(printf(format, values));
      return unknownValue(stringType, { prefix: safePrefix(format.slice(0, Math.max(0, format.indexOf("%")))) });
    },
  }),
  formatlist: define({
    description: "Fills a format string once for each position of its list arguments; other arguments repeat.",
    parameters: [text("format")],
    variadic: value("args", dynamicType, { allowNull: true, allowUnknown: true, allowDynamic: true }),
    returns: listType(stringType),
    call([format, ...values], type) {
      let count: number | undefined;
      let undecided = false;
      for (const [at, one] of values.entries()) {
        if (one.kind === "null") continue;
        if (!isSequence(one.type)) undecided ||= one.type.kind === "dynamic";
        else if (hasUnknownLength(one)) undecided = true;
        else if (itemsOf(one).length !== (count ??= itemsOf(one).length)) {
          refuse("it is not as long as the lists before it", at + 1);
        }
      }
      if (undecided) return unknownValue(type);
      let length = 0;
      const lines = Array.from({ length: count ?? 1 }, (_, row) => {
        const cells = values.map((one) => itemsOf(one)[row] ?? one);
        if (cells.some((cell) => cell.hasUnknowns))
          return unknownValue(stringType, { notNull: true }, originOf(...cells));
        const line = printf(format, cells);
        checkTextLength((length += line.length));
        return stringValue(line);
      });
      return listValue(lines, stringType);
    },
  }),
});
