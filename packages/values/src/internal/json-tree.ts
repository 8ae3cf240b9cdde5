/** The nodes of an exact JSON tree. */

/** A JSON number as it was written. */
export class JsonNumber {
  readonly text: string;
  /** Tells the type checker this from `RawJson`. */
  declare protected readonly number: never;

  constructor(text: string) {
    this.text = text;
  }
}

/** Well-formed JSON that is kept as text. */
export class RawJson {
  readonly text: string;
  /** Tells the type checker this from `JsonNumber`. */
  declare protected readonly raw: never;

  constructor(text: string) {
    this.text = text;
  }
}

/** A JSON document. */
export type Json = null | boolean | string | JsonNumber | Json[] | Map<string, Json>;

/** A JSON document of which some members are kept as text. */
export type PartlyRawJson =
  null | boolean | string | JsonNumber | RawJson | PartlyRawJson[] | Map<string, PartlyRawJson>;

/** A document that was read exactly, or by `JSON.parse`. */
export type AnyJson = Json | number | readonly AnyJson[] | { readonly [key: string]: AnyJson };

/** The members of a JSON object. */
export interface Members {
  readonly names: readonly string[];
  readonly items: readonly AnyJson[];
}

/** The members of an object; undefined for anything else. */
export function membersOf(json: AnyJson): Members | undefined {
  if (typeof json !== "object" || json === null || Array.isArray(json) || json instanceof JsonNumber) return undefined;
  if (json instanceof Map) return { names: [...json.keys()], items: [...json.values()] };
  return { names: Object.keys(json), items: Object.values(json) };
}
