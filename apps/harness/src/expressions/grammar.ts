/** Makes expressions that are mostly well typed, with unknown, null, sensitive and ill-fitting parts mixed in. */
import { Random } from "../random.ts";
import { literals, signatures } from "./samples.ts";
import { leaf, listed, type Term, term } from "./term.ts";

interface Site {
  readonly random: Random;
  readonly depth: number;
  /** The variables that enclosing `for` expressions bind. */
  readonly bound: readonly string[];
}

const NARROWER: Readonly<Record<string, readonly string[]>> = {
  any: ["primitive", "collection"],
  primitive: ["string", "string", "number", "bool"],
  collection: ["sequence", "mapping"],
  sequence: ["strings", "numbers"],
};

const UNKNOWNS: Readonly<Record<string, readonly string[]>> = {
  string: ["var.s", "var.s", '"ab-${var.s}"', "var.o.a"],
  number: ["var.n", "var.n", "length(var.l)"],
  index: ["var.n"],
  base: ["var.n"],
  bool: ["var.b"],
  strings: ["var.l", "var.set"],
  numbers: ["var.ns"],
  bools: ["[var.b]"],
  sequence: ["var.l", "var.t", "var.set"],
  collection: ["var.l", "var.m", "var.t"],
  mapping: ["var.m", "var.o"],
  lists: ["{ a = var.l }"],
};

const NULLS: Readonly<Record<string, string>> = {
  number: "tonumber(null)",
  bool: "tobool(null)",
  strings: '(true ? null : tolist([""]))',
  sequence: "tolist(null)",
  mapping: "(true ? null : { a = 1 })",
};

const ELEMENTS: Readonly<Record<string, readonly string[]>> = {
  strings: ["string", "key"],
  numbers: ["number", "index"],
  bools: ["bool"],
  sequence: ["any", "primitive", "strings", "mapping"],
  mapping: ["any", "string", "string", "number", "strings", "mapping"],
  lists: ["strings"],
};

function deeper(site: Site, ...bound: string[]): Site {
  return { ...site, depth: site.depth - 1, bound: [...site.bound, ...bound] };
}

function literal(sort: string, site: Site): Term {
  const { random } = site;
  if (literals[sort]) return leaf(random.pick(literals[sort]));
  if (!ELEMENTS[sort] || site.depth < -1) return literal(ELEMENTS[sort] ? "key" : random.pick(NARROWER[sort]!), site);
  const inner = random.pick(ELEMENTS[sort]);
  const element = (): Term => expression(inner, deeper(site));
  if (sort === "mapping" || sort === "lists") {
    const key = (index: number): Term =>
      random.chance(0.85) ? leaf("abc".charAt(index)) : term`(${expression("key", deeper(site))})`;
    const object = listed(
      "{",
      random.several(0, 3, (index) => term`${key(index)} = ${element()}`),
      "}",
    );
    return random.chance(0.25) ? term`tomap(${object})` : object;
  }
  const tuple = listed("[", random.several(random.chance(0.15) ? 0 : 1, 3, element), "]");
  return random.chance(0.35) ? term`${random.pick(["tolist", "tolist", "toset"])}(${tuple})` : tuple;
}

function call([name, parameters]: readonly [string, string], site: Site): Term {
  const args = parameters.split(" ").flatMap((sort) => {
    const argument = (): Term => expression(sort.replace("*", ""), deeper(site));
    return sort === "" ? [] : sort.endsWith("*") ? site.random.several(0, 2, argument) : [argument()];
  });
  const last = args.at(-1);
  if (last && site.random.chance(0.03)) return listed(`${name}(`, args.with(-1, term`[${last}]`), "...)");
  return listed(`${name}(`, args, ")");
}

function forms(sort: string, site: Site): (() => Term)[] {
  const { random } = site;
  const of = (inner: string): Term => expression(inner, deeper(site));
  const [key, item] = [`k${site.depth}`, `v${site.depth}`];
  const body = (inner: string): Term => expression(inner, deeper(site, key, item, item));
  const loop = (): Term => term`for ${key}, ${item} in ${of("collection")}`;
  const filter = (): Term | string => (random.chance(0.3) ? term` if ${body("bool")}` : "");
  const operator = (choices: string): string => random.pick(choices.split(" "));
  switch (sort) {
    case "string":
      return [
        () => term`"${operator("a é x- e")}\${${of("primitive")}}${operator("b \u0301 -")}"`,
        () => term`"\${${of("primitive")}}\${${of("primitive")}}"`,
        () => term`"a %{${operator("~ ")} if ${of("bool")} }\${${of("string")}} %{ else ~} b%{ endif }"`,
        () => term`"%{ ${loop()} }\${${body("primitive")}},%{ endfor }"`,
      ];
    case "number":
      return [() => term`(${of("number")} ${operator("+ - * / %")} ${of("number")})`, () => term`(-${of("number")})`];
    case "bool":
      return [
        () => term`(${of("number")} ${operator("< <= > >= ==")} ${of("number")})`,
        () => term`(${of("bool")} ${operator("&& ||")} ${of("bool")})`,
        () => term`(${of("any")} ${operator("== !=")} ${random.chance(0.4) ? "null" : of("any")})`,
        () => term`(${of("strings")} == ${of("strings")})`,
        () => term`(${of("string")} == ${of("string")})`,
        () => term`(!${of("bool")})`,
      ];
    case "strings":
      return [() => term`[${loop()} : ${body("string")}${filter()}]`];
    case "sequence":
      return [
        () => term`[${loop()} : ${body("any")}${filter()}]`,
        () => term`(${of("any")})[*]`,
        () => term`([${of("mapping")}, ${of("mapping")}]${operator("[*].a .*.a [*].a[0]")})`,
        () => term`((${of("sequence")})${operator("[*].a [*][0] .*")})`,
      ];
    case "mapping":
      return [
        () =>
          term`{${loop()} : ${random.chance(0.6) ? key : body("string")} => ${body("any")}${operator(" ...")}${filter()}}`,
      ];
    case "any":
      return [
        () => term`(${of("sequence")})[${of("index")}]`,
        () => term`(${of("mapping")})[${of("key")}]`,
        () => term`(${of("mapping")}).a`,
        () => term`"\${${of("any")}}"`,
      ];
    default:
      return [];
  }
}

function compound(sort: string, site: Site): Term {
  const { random } = site;
  if (NARROWER[sort] && (!signatures[sort] || random.chance(sort === "any" ? 0.8 : 0.35)))
    return compound(random.pick(NARROWER[sort]), site);
  const of = (inner: string): Term => expression(inner, deeper(site));
  if (random.chance(0.1)) return term`(${of("bool")} ? ${of(sort)} : ${of(sort)})`;
  const syntax = forms(sort, site);
  if (syntax.length > 0 && random.chance(sort === "string" ? 0.15 : 0.35)) return random.pick(syntax)();
  return signatures[sort] ? call(random.pick(signatures[sort]), site) : literal(sort, site);
}

function expression(sort: string, site: Site): Term {
  const { random, depth, bound } = site;
  const general = sort in NARROWER || sort === "string";
  return random.weighted<() => Term>([
    [50, () => literal(sort, site)],
    [depth > 0 ? 35 : 0, () => compound(sort, site)],
    [bound.length > 0 && general ? 70 : 0, () => leaf(random.pick(bound))],
    [6, () => leaf(random.chance(0.25) ? "var.d" : random.pick(UNKNOWNS[sort] ?? ["var.s"]))],
    [6, () => term`sensitive(${expression(sort, site)})`],
    [2, () => leaf(random.chance(0.5) ? "null" : (NULLS[sort] ?? "tostring(null)"))],
    // A count or a width taken from anywhere could ask either program for gigabytes.
    [sort === "index" ? 0 : 1.5, () => literal("any", deeper(site))],
  ])();
}

/** The expression that a seed stands for. */
export function generateExpression(seed: number): Term {
  const random = new Random(seed);
  const sort = random.pick(["string", "string", "string", "number", "bool", "strings", "sequence", "mapping", "any"]);
  return compound(sort, { random, depth: random.between(1, 3), bound: [] });
}
