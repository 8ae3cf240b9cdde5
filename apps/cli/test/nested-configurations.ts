/** Seeded configurations for the provider in nested-provider.ts. Each round edits the one before. */

const ATTRIBUTES = ["single_attribute", "list_attribute", "set_attribute", "map_attribute"];
const BLOCKS = ["single_block", "group_block", "list_block", "set_block", "map_block"];

/** The same choices at each place in every round, but for about one in ten, which change from some round on. */
function chooser(seed: number, round: number) {
  const hash = (text: string) => {
    let state = seed;
    for (const character of text) state = Math.imul(state ^ character.charCodeAt(0), 0x9e3779b1) ^ (state >>> 15);
    return (Math.imul(state ^ (state >>> 16), 0x85ebca6b) >>> 8) % 5040;
  };
  return <A>(place: string, ...choices: A[]): A => {
    let version = round;
    while (version > 0 && hash(`${place} edit ${version}`) % 10 !== 0) version--;
    return choices[hash(`${place} ${version}`) % choices.length];
  };
}

/** The text of `count` resources in a round. */
export function nestedConfiguration(seed: number, round: number, count: number): string {
  const pick = chooser(seed, round);
  const member = (place: string, name: string, inner: (place: string) => string): string => {
    const isSingular = /^(single|group)/.test(name);
    const keys = isSingular
      ? pick(place, [], ["a"], ["a"])
      : pick(place, [], ["a"], ["b"], ["a", "b"], ["a", "b", "c"]);
    const bodies = keys.map((key) => `{\n${inner(`${place}.${key}`)}}`);
    const isMap = name.startsWith("map");
    if (BLOCKS.includes(name))
      return bodies.map((body, index) => `${name} ${isMap ? keys[index] : ""} ${body}\n`).join("");
    const written = isMap
      ? `{${bodies.map((body, index) => `${keys[index]} = ${body}`)}}`
      : isSingular
        ? (bodies[0] ?? "null")
        : `[${bodies}]`;
    return `${name} = ${pick(`${place} form`, written, written, written, written, written, "null")}\n`;
  };
  const leaf = (place: string): string =>
    [
      `name = ${pick(`${place} name`, "null", '"x"', '"y"', `"${place.at(-1)}"`, '"two\\nlines"', "terraform_data.later.output")}`,
      `kind = ${pick(`${place} kind`, "null", "null", "null", '"k"')}`,
      `tags = ${pick(`${place} tags`, "null", "null", "{}", '{ a = "1" }', '{ a = "1", b = sensitive("2") }')}\n`,
    ].join("\n");
  const resources = Array.from({ length: count }, (_, index) => {
    const kinds = [...ATTRIBUTES, ...BLOCKS];
    const outer = kinds[index % kinds.length];
    const innerKinds = BLOCKS.includes(outer) ? kinds : ATTRIBUTES;
    const turn = Math.floor(index / kinds.length);
    const isDeep = turn % 2 === 1;
    const inner = (place: string) =>
      leaf(place) +
      (isDeep
        ? member(`${place} inner`, innerKinds[(turn >> 1) % innerKinds.length], leaf)
        : `secret = ${pick(`${place} secret`, "null", "null", '"s"', '"t"')}\n`);
    return `resource "nested_${isDeep ? "deep" : "shallow"}" "r${index}" {\n${member(`r${index}`, outer, inner)}}\n`;
  });
  return `resource "terraform_data" "later" { input = "round ${round}" }\n${resources.join("")}`;
}
