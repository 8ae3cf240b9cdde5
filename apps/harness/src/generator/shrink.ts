/** Makes a scenario as small as it can be while it still shows something. */
import type { WholeStep } from "../scenario/format.ts";

type Steps = readonly WholeStep[];

/** A reduction: the same text is taken out of one file in every step, or in one. */
interface Cut {
  readonly file: string;
  readonly text: string;
  /** The first line of the block that holds the text; empty where the text is a whole block. */
  readonly within: string;
}

const BLOCK = /^\S.*\{\n(?: .*\n)*\}\n|^\S.*\}\n/gm;

function firstLine(text: string): string {
  return text.slice(0, text.indexOf("\n") + 1);
}

/** How other blocks name this one. */
function nameOf(block: string): RegExp | undefined {
  const name = /^(?:resource|data) "\w+" "(\w+)"|^module "(\w+)"|^locals \{\n +(\w+)/
    .exec(block)
    ?.slice(1)
    .find(Boolean);
  return name === undefined ? undefined : new RegExp(`^ .*\\.${name}\\b.*\\n`, "gm");
}

/** Blocks with a name count as the same in every step, whatever they hold. */
function identityOf(block: string): string {
  if (block.startsWith("locals")) return block.replace(/ = .*/s, "");
  return firstLine(block).includes('"') ? firstLine(block) : block;
}

function cutText(text: string, cut: Cut): string {
  if (cut.within !== "")
    return text.replace(BLOCK, (block) =>
      identityOf(block) === cut.within ? block.replace(`\n${cut.text}`, "\n") : block,
    );
  const uses = nameOf(cut.text);
  const rest = text.replace(BLOCK, (block) => (identityOf(block) === cut.text ? "" : block));
  if (!uses) return rest;
  return rest.replace(BLOCK, (block) =>
    /^(moved|import)/.test(block) && block.match(uses) ? "" : block.replace(uses, ""),
  );
}

/** The arguments and nested blocks of a block, and then what lies inside each. */
function piecesOf(block: string): string[] {
  return [2, 4].flatMap((width) => {
    const indent = `^ {${width}}`;
    return (
      block.match(
        new RegExp(`${indent}\\S.*[{[]\\n(?:${indent} .*\\n)*${indent}[}\\]].*\\n|${indent}[^ }\\]].*\\n`, "gm"),
      ) ?? []
    );
  });
}

function cutsOf(steps: Steps): Cut[] {
  const blocks = steps.flatMap(({ texts }) =>
    Object.entries(texts).flatMap(([file, text]) =>
      (text.match(BLOCK) ?? []).toReversed().map((block) => ({ file, block })),
    ),
  );
  const required = /^ *(source|from|to|id|value|condition|error_message|command) = /;
  const cuts = [
    ...blocks.map(({ file, block }) => ({ file, text: identityOf(block), within: "" })),
    ...blocks.flatMap(({ file, block }) =>
      piecesOf(block)
        .filter((text) => !required.test(text))
        .map((text) => ({ file, text, within: identityOf(block) })),
    ),
  ];
  return [...new Map(cuts.map((cut) => [JSON.stringify(cut), cut])).values()];
}

function withoutUncalled(texts: WholeStep["texts"]): WholeStep["texts"] {
  const called = (name: string): boolean =>
    Object.values(texts).some((text) => text.includes(`/${name.split("/")[0]}"`));
  const kept = Object.entries(texts).filter(([name]) => !name.includes("/") || called(name));
  return kept.length === Object.keys(texts).length ? texts : withoutUncalled(Object.fromEntries(kept));
}

function applyCut(steps: Steps, cut: Cut): Steps {
  return steps.map((step) => {
    const text = step.texts[cut.file];
    return text === undefined
      ? step
      : { ...step, texts: withoutUncalled({ ...step.texts, [cut.file]: cutText(text, cut) }) };
  });
}

/** Drops steps, flags, blocks and lines for as long as `shows` still holds, in at most `budget` tries. */
export async function shrink(start: Steps, shows: (steps: Steps) => Promise<boolean>, budget = 300): Promise<Steps> {
  let best = start;
  const tried = new Set([JSON.stringify(start)]);
  const attempt = async (candidate: Steps): Promise<void> => {
    const key = JSON.stringify(candidate);
    if (candidate.length === 0 || tried.has(key) || tried.size > budget) return;
    tried.add(key);
    if (await shows(candidate)) best = candidate;
  };
  for (let last: Steps | undefined; last !== best; ) {
    last = best;
    for (let index = best.length - 1; index >= 0; index--) await attempt(best.toSpliced(index, 1));
    for (const [index, { args }] of best.entries())
      for (const arg of args)
        await attempt(best.with(index, { ...best[index]!, args: best[index]!.args.filter((other) => other !== arg) }));
    for (const cut of cutsOf(best)) await attempt(applyCut(best, cut));
  }
  return best;
}
