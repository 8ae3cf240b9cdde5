/** The changes that an estate goes through between two steps. */
import type { Author } from "./author.ts";
import { addressOf, type Block, type Failure, isResource, keysOf, type Module } from "./model.ts";
import { calledModules } from "./render.ts";

/** A block, and where it stands. */
interface Subject {
  readonly author: Author;
  readonly module: Module;
  readonly block: Block;
  readonly earlier: readonly Block[];
}

type Edit = readonly [weight: number, fits: (block: Block) => boolean, apply: (subject: Subject) => void];

const anything = (): boolean => true;
const hasInstances = (block: Block): boolean => block.kind !== "local";
const movable = (block: Block): boolean => isResource(block) || block.kind === "module";

function moved(module: Module, from: string, to: string): void {
  if (from !== to) module.statements.push(`moved {\n  from = ${from}\n  to = ${to}\n}`);
}

function replace({ author, block }: Subject): void {
  block.identity[0] = author.literal();
}

function add({ author, module, earlier }: Subject): void {
  const block = author.block(module, earlier);
  module.blocks.splice(earlier.length, 0, block);
  const user = author.random.pick(module.blocks.slice(earlier.length + 1));
  if (author.random.chance(0.5)) user.content.push(author.reference([block])!);
  const [key] = keysOf(block);
  if (module.name === "" && isResource(block) && key !== undefined && author.random.chance(0.35))
    module.statements.push(`import {\n  to = ${addressOf(block)}${key}\n  id = "${author.fresh("found")}"\n}`);
}

function remove({ author, module, block }: Subject): void {
  module.blocks = module.blocks.filter((other) => other !== block);
  if (movable(block) && author.random.chance(0.25))
    module.statements.push(
      `removed {\n  from = ${addressOf(block)}\n  lifecycle { destroy = ${author.random.chance(0.3)} }\n}`,
    );
}

function rename({ author, module, block }: Subject): void {
  const from = addressOf(block);
  block.name = author.fresh(block.name.charAt(0));
  if (author.random.chance(0.8)) moved(module, from, addressOf(block));
}

function repeatOtherwise({ author, module, block, earlier }: Subject): void {
  const [from] = keysOf(block);
  block.repetition = author.repetition(earlier);
  const keys = keysOf(block);
  const vacated = from !== undefined && keys.length > 0 && !keys.includes(from);
  if (vacated && movable(block) && author.random.chance(0.4))
    moved(module, addressOf(block) + from, addressOf(block) + keys[0]);
}

/** Moves a resource into a module that its own calls, or out of one. */
function relocate({ author, module, block: call }: Subject): void {
  const [key] = keysOf(call);
  const inward = author.random.chance(0.5);
  const [source, target] = inward ? [module, call.callee!] : [call.callee!, module];
  const resource = source.blocks.findLast(isResource);
  if (key === undefined || !resource) return;
  source.blocks = source.blocks.filter((other) => other !== resource);
  target.blocks.push(resource);
  const [outer, inner] = [addressOf(resource), `${addressOf(call)}${key}.${addressOf(resource)}`];
  moved(module, inward ? outer : inner, inward ? inner : outer);
}

/** Turns a dependency round, so that the state and the configuration disagree about the order. */
function reverse({ author, module, block, earlier }: Subject): void {
  if (earlier.length === 0) return;
  const other = author.random.pick(earlier);
  module.blocks = module.blocks.filter((each) => each !== other);
  module.blocks.splice(earlier.length, 0, other);
  (author.random.chance(0.5) ? other.content : other.identity).push(author.reference([block])!);
}

function fail(subject: Subject): void {
  const { author, block, earlier } = subject;
  const ways: Failure[] = ["create", "create", "delete", "precondition", "postcondition"];
  block.failure = author.random.pick(block.kind === "sim_object" ? [...ways, "halfway", "update"] : ways);
  if (block.failure === "update") block.content[0] = author.literal();
  else if (block.failure !== "delete" || block.kind !== "sim_object") replace(subject);
  // A failure after a dependency's replacement is what leaves a deposed object behind.
  const dependency = earlier.findLast(isResource);
  if (dependency && author.random.chance(0.5)) {
    replace({ ...subject, block: dependency });
    dependency.createBeforeDestroy ||= author.random.chance(0.6);
    block.dependsOn = [dependency];
  }
}

function flipSensitivity({ author, block }: Subject): void {
  const parts = author.random.pick([block.content, block.content, block.identity]);
  const [first] = parts;
  if (first?.kind === "literal")
    parts[0] = author.estate.secretive ? { ...first, sensitive: !first.sensitive } : author.literal();
}

const EDITS: readonly Edit[] = [
  [4, anything, ({ author, block }) => (block.content[0] = author.literal())],
  [6, movable, replace],
  [2.5, anything, add],
  [3, anything, remove],
  [2, movable, rename],
  [3.5, hasInstances, repeatOtherwise],
  [1, ({ kind }) => kind === "module", relocate],
  [0.6, anything, reverse],
  [2.5, isResource, fail],
  [2, anything, flipSensitivity],
  [1, isResource, ({ block }) => (block.createBeforeDestroy = !block.createBeforeDestroy)],
  [1, anything, ({ author, block, earlier }) => (block.content = [block.content[0]!, ...author.parts(earlier, 0)])],
  [
    1,
    hasInstances,
    ({ author, block, earlier }) => (block.dependsOn = earlier.filter(() => author.random.chance(0.3))),
  ],
  [0.3, isResource, ({ block }) => (block.preventDestroy = true)],
  [0.5, isResource, ({ block }) => (block.ignored = block.ignored ? undefined : "content")],
  [
    2,
    ({ kind }) => kind === "sim_object",
    ({ author, block }) => (block.drift = author.random.pick(["note", "name", "gone"] as const)),
  ],
];

/** Makes one change, of any kind that fits. */
export function edit(author: Author): void {
  const { random } = author;
  const subjects = calledModules(author.estate).flatMap((module) =>
    module.blocks.map((block, index) => ({ author, module, block, earlier: module.blocks.slice(0, index) })),
  );
  const [, fits, apply] = random.weighted(EDITS.map((entry) => [entry[0], entry]));
  const fitting = subjects.filter(({ block }) => fits(block));
  if (fitting.length > 0) apply(random.pick(fitting));
}

/** Ends what holds for one step only. A move from an address that is gone for good may stay, and so form a chain. */
export function moveOn({ random, estate }: Author): void {
  for (const module of estate.modules) {
    module.statements = module.statements.filter(
      (text) => text.startsWith("moved") && !/\[|\..*\./.test(text) && random.chance(0.6),
    );
    for (const block of module.blocks) block.failure = block.drift = block.preventDestroy = undefined;
  }
  if (estate.cluster !== undefined && random.chance(0.3)) estate.cluster++;
}
