/** Reading and setting the attributes of a block's value. */
import { nullValue, type Value, zipObject } from "@terrane/values";

/** One attribute; null if the object itself is null. */
export function attributeOf(object: Value, name: string): Value {
  return (object.kind === "object" ? object.entries.get(name) : undefined) ?? nullValue();
}

/** The object with these attributes in place of its own. */
export function withAttributes(object: Value, changed: Readonly<Record<string, Value>>): Value {
  if (object.kind !== "object") return object;
  const values: Value[] = [];
  object.entries.forEach((value, name) => values.push(changed[name] ?? value));
  return zipObject([...object.entries.keys()], values);
}

/** The text of an attribute that is a known string. */
export function textOf(object: Value, name: string): string | undefined {
  const value = attributeOf(object, name);
  return value.kind === "string" ? value.value : undefined;
}
