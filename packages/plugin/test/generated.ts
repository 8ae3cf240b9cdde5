/** Seeded schemas, objects and slips of a provider, and the configuration text for an object. */
import { type Block, blockOf, impliedType, type Member, membersOf, nestedAttribute } from "@terrane/schema";
import * as V from "@terrane/values";

export function generator(seed: number) {
  let state = seed;
  const below = (limit: number) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
  const pick = <A>(...choices: A[]): A => choices[below(choices.length)];
  const flags = () => pick({ optional: true }, { optional: true, computed: true }, { computed: true });
  const collections = { list: V.listValue, set: V.setValue };

  const block = (depth: number, onlyAttributes = false): Block => {
    const attributes = { a: { type: V.stringType, optional: true } };
    const plain = pick(
      V.stringType,
      V.stringType,
      V.listType(V.stringType),
      V.setType(V.stringType),
      V.mapType(V.stringType),
    );
    attributes.b = { type: plain, ...flags() };
    if (depth === 0) return blockOf({ attributes });
    const nesting = pick("single", "list", "set", "map");
    if (!onlyAttributes && below(2))
      return blockOf({
        attributes,
        blocks: { n: { nesting: pick(nesting, nesting, nesting, "group"), block: block(depth - 1) } },
      });
    attributes.n = nestedAttribute(
      nesting,
      Object.fromEntries(block(depth - 1, true).attributes),
      pick({ optional: true }, flags()),
    );
    return blockOf({ attributes });
  };

  const collection = (type: V.Type, element: () => V.Value): V.Value => {
    const keys = ["j", "k"].slice(below(3));
    if (type.kind !== "map") return collections[type.kind](keys.map(element), type.element);
    return V.mapValue(
      keys.map((key) => [key, element()]),
      type.element,
    );
  };
  const text = () => V.stringValue(pick("x", "y"));
  const member = ({ type, attribute, nested }: Member, isConfig: boolean): V.Value => {
    const mayBeNull = attribute || nested.nesting === "single";
    if (mayBeNull && (below(4) === 0 || (isConfig && attribute && !attribute.optional))) return V.nullValue(type);
    const element = nested ? () => object(nested.block, isConfig) : text;
    return "element" in type ? collection(type, element) : element();
  };
  const object = (of: Block, isConfig: boolean): V.Value =>
    V.objectValue(membersOf(of).map((one) => [one.name, member(one, isConfig)]));

  /** A known value of a type. */
  const any = (type: V.Type): V.Value => {
    if (type.kind === "object") return V.objectValue([...type.attributes].map(([name, inner]) => [name, any(inner)]));
    return "element" in type ? collection(type, () => any(type.element)) : text();
  };
  /** The value with one part, at any depth, made null, unknown or another. */
  const slip = (value: V.Value, unknowns: boolean): V.Value => {
    let count = 0;
    V.transform(value, (part) => (count++, part));
    let target = below(count - 1);
    return V.transform(value, (part, path) => {
      if (target-- !== 0) return part;
      const isElement = path.at(-1).kind === "index";
      return pick(
        any(part.type),
        isElement ? any(part.type) : V.nullValue(part.type),
        unknowns ? V.unknownValue(part.type) : part,
      );
    });
  };
  const resolve = (value: V.Value) => V.transform(value, (part) => (part.kind === "unknown" ? any(part.type) : part));
  return { below, block, object, slip, resolve };
}

/** What a configuration keeps of a stored object. */
export function configured(block: Block, object: V.Value, keepsComputed: boolean): V.Value {
  if (object.kind !== "object") return object;
  return V.objectValue(
    membersOf(block).map(({ name, type, attribute, nested }) => {
      const value = object.entries.get(name);
      if (attribute?.computed && !(attribute.optional && keepsComputed)) return [name, V.nullValue(type)];
      if (!nested || value.kind === "null") return [name, value];
      const inner = (item: V.Value) => configured(nested.block, item, keepsComputed);
      const element = impliedType(nested.block);
      if (value.kind === "object") return [name, inner(value)];
      if (value.kind === "map")
        return [
          name,
          V.mapValue(
            [...value.entries].map(([key, item]) => [key, inner(item)]),
            element,
          ),
        ];
      return [name, (value.kind === "set" ? V.setValue : V.listValue)(value.items.map(inner), element)];
    }),
  );
}

/** The body of a block in native syntax. */
export function body(block: Block, object: V.Value): string {
  return membersOf(block)
    .flatMap(({ name, attribute, nested }) => {
      const value = object.entries.get(name);
      if (value.kind === "null") return [];
      if (attribute) return [`${name} = ${JSON.stringify(V.toPlain(value))}\n`];
      const labelled = value.kind === "map" ? [...value.entries] : (value.items ?? [value]).map((item) => ["", item]);
      return labelled.map(([label, item]) => `${name} ${label} {\n${body(nested.block, item)}}\n`);
    })
    .join("");
}
