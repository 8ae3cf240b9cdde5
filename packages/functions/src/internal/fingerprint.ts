/** Keys for finding equal values in constant time. */
import { formatNumber, type Value } from "@terrane/values";

/** Text that two wholly known values of one type share exactly when they are equal. */
export function fingerprint(value: Value): string {
  switch (value.kind) {
    case "null":
    case "unknown":
      return value.kind;
    case "string":
    case "bool":
      return JSON.stringify(value.value);
    case "number":
      return formatNumber(value.value).replace(/^-0$/, "0");
    case "map":
    case "object":
      return `{${Array.from(value.entries, ([key, item]) => JSON.stringify(key) + fingerprint(item))}}`;
    default:
      return `[${value.items.map(fingerprint)}]`;
  }
}
