/** Reading and setting the attributes of a block's value. */
import { nullValue, type Value, zipObject } from "@terrane/values";

/** One attribute; null if the object itself is null. */
export function attributeOf(object: Value, name: string): Value {
  return (object.kind === "object" ? object.entries.get(name) : undefined) ?? nullValue();
}

/** The object with these attributes in place of its own. */
export function withAttributes(object: Value, changed: Readonly<Record<string, Value>>): Value {
  if (object.kind !== "object") return object;
  const names = [...object.entries.keys()];
  return zipObject(
    names,
    names.map((name) => changed[name] ?? object.entries.get(name)!),
  );
}

/** The text of an attribute that is a known string. */
export function textOf(object: Value, name: string): string | undefined {
  const value = attributeOf(object, name);
  return value.kind === "string" ? value.value : undefined;
}
