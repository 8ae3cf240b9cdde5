/** Cautious reading of the JSON documents that registries, mirrors and other programs write. Only their strings are used. */

/** The parsed text, or undefined if it is not JSON. */
export function parseDocument(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The properties of an object; none for anything else. */
export function propertiesOf(json: unknown): [string, unknown][] {
  return typeof json === "object" && json !== null && !Array.isArray(json) ? Object.entries(json) : [];
}

/** What stands at a path of property names. */
export function at(json: unknown, ...path: string[]): unknown {
  return path.reduce((found, name) => propertiesOf(found).find(([key]) => key === name)?.[1], json);
}

/** The string at a path, unless it is missing or empty. */
export function stringAt(json: unknown, ...path: string[]): string | undefined {
  const found = at(json, ...path);
  return typeof found === "string" && found !== "" ? found : undefined;
}

/** The items of the array at a path; none for anything else. */
export function itemsAt(json: unknown, ...path: string[]): unknown[] {
  const found = at(json, ...path);
  return Array.isArray(found) ? found : [];
}

/** The strings in the array at a path. */
export function stringsAt(json: unknown, ...path: string[]): string[] {
  return itemsAt(json, ...path).filter((item) => typeof item === "string");
}
