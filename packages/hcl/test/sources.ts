/** Arbitrary files in the native syntax, with untidy spacing, and a way to damage them. */
import fc from "fast-check";

const pick = fc.constantFrom;
const joined = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const several = (item: fc.Arbitrary<string>, separator: string) =>
  fc.array(item, { maxLength: 3 }).map((items) => items.join(separator));

const blank = pick("", " ", "  ", "\t", " /* c */ ");
const gap = pick("", " ", "   ", "\n", " # é\n");
const atom = pick("1", "2.5", "null", "true", '"é"', '""', "local.k", "local.l[0]", "local.s", "x", '"$${x}"');

const { expression } = fc.letrec<{ expression: string }>((tie) => {
  const inner = tie("expression");
  const spaced = joined(gap, inner, gap);
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      atom,
      joined(inner, " ", pick("+", "-", "*", "/", "==", "<", "&&", "||"), blank, inner),
      joined(pick("-", "!"), blank, inner),
      joined(inner, blank, "?", blank, inner, " : ", inner),
      joined("(", spaced, ")", pick("", "[*]", ".a", "[0]", ".*.a")),
      joined("[", several(spaced, ","), "]"),
      joined("{", gap, several(joined(pick("a", "名前", '"k"', "(x)"), blank, pick("=", ":"), inner), "\n"), "}"),
      joined(pick("max(", "upper ("), several(spaced, ","), ")"),
      joined("[", gap, "for k,x in ", spaced, ":", spaced, "]"),
      joined(pick('"${', '"a ${~'), spaced, pick('}"', '~}b"')),
      joined('"%{ if ', inner, ' }y%{ else }n%{ endif }"'),
      joined("(<<-E\n  a ${", inner, "}\n  E\n)"),
    ),
  };
});

const attributes = fc
  .array(joined(blank, "=", blank, expression, pick("\n", "\n", "\n\n", "  # t\n")), { maxLength: 4 })
  .map((all) => all.map((rest, at) => ` ${"a".repeat(at * 2 + 1)}${rest}`).join(""));

export const files = joined(
  attributes,
  several(joined("b ", pick("l", '"l"', '"m"'), blank, "{\n", attributes, blank, "}\n"), ""),
);

const scraps = pick(
  ...'" { } [ ] ( ) ${ %{ ~} <<E\n \\ \n \r /* # . ... = , : ? \ud800 \0 1e999999 for'.split(" "),
  "",
);

/** A text with a few of its spans replaced by scraps of syntax. */
export function damaged(texts: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(3), scraps), { maxLength: 3 });
  return fc.tuple(texts, cuts).map(([whole, all]) =>
    all.reduce((text, [place, length, scrap]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + scrap + text.slice(at + length);
    }, whole),
  );
}
