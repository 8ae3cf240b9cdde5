/** The fewest `moved` blocks that make some moves, and the module that each belongs in. */
import {
  type AbsResourceInstance,
  compareModules,
  formatAddress,
  formatModule,
  type ModuleInstance,
  modulePathOf,
  sameModulePath,
  type Target,
} from "@terrane/addrs";
import { allConfigs, type Config, configAt } from "@terrane/configs";
import type { Plan } from "@terrane/plans";
import type { Ambiguity, FoundMoves } from "./find-moves.ts";
import { groupBy } from "./internal/grouping.ts";
import { type PlacedMove, silencedMoves } from "./internal/implied.ts";
import { type Declarations, instancesOf, isDeclared, type Item, Layout } from "./internal/layout.ts";
import { isOwnModule, leavesRoot } from "./internal/source/modules.ts";
import { hasKey, moveId, movesBetween, relocate, type Span, type SpanMove, spanOf, spansOf } from "./internal/spans.ts";

/** One block. Its addresses are relative to its module. */
export interface MovedBlock extends PlacedMove {
  /** The same move in full, for each instance of the module in which it does something that the plan did not. */
  readonly instances: readonly { readonly from: Target; readonly to: Target }[];
}

/** The blocks, and the ties with their objects at the addresses that they have once the blocks are there. */
export interface MovedBlocks {
  readonly blocks: readonly MovedBlock[];
  readonly ambiguities: readonly Ambiguity[];
}

/** The instances as the `moved` blocks that are written already leave them. */
function itemsOf({ previousState, changes, drift }: Plan, { moves }: FoundMoves): Item[] {
  const moved = new Map<string, AbsResourceInstance>();
  for (const { previousAddress, address } of [...drift, ...changes])
    if (previousAddress) moved.set(formatAddress(previousAddress), address);
  const goals = new Map(moves.map(({ from, to }) => [formatAddress(from), to]));
  return Array.from(previousState.instances, ([stored, { address }]) => {
    const at = moved.get(stored) ?? address;
    return { label: formatAddress(at), at, goal: goals.get(formatAddress(at)) };
  });
}

function isAway({ at, goal }: Item): boolean {
  return goal !== undefined && formatAddress(at) !== formatAddress(goal);
}

/** For each span, the move that brings the most objects in it to their goals. Modules come first, and the outer before the inner. */
function candidatesFor(items: readonly Item[]): SpanMove[] {
  const all = items.filter(isAway).flatMap(({ at, goal }) => movesBetween(at, goal!));
  const popular = [...groupBy(all, moveId).values()].sort((a, b) => b.length - a.length).map(([move]) => move!);
  const depth = ({ target, whole }: Span): number => 2 * target.module.length + Number(!whole);
  const rank = ({ target }: Span): number => ["module", "resource", "instance"].indexOf(target.kind);
  return Array.from(groupBy(popular, ({ from }) => from.id).values(), ([move]) => move!).sort(
    (a, b) => rank(a.from) - rank(b.from) || depth(a.from) - depth(b.from) || depth(a.to) - depth(b.to),
  );
}

/** Whether a module moves into itself or out of itself, keys aside. A second move for one of its objects could then make a cycle. */
function isNested({ from: { target: from }, to: { target: to } }: SpanMove): boolean {
  const depth = Math.min(from.module.length, to.module.length);
  const [one, other] = [from, to].map(({ module }) => modulePathOf(module.slice(0, depth)));
  return from.kind === "module" && from.module.length !== to.module.length && sameModulePath(one!, other!);
}

/** Takes wide moves before narrow ones. What a wide one leaves short of its goal goes on from there with another. */
function chooseMoves(plan: Plan, found: FoundMoves, known: Declarations, items: Item[], layout: Layout): SpanMove[] {
  const tied = new Set(found.ambiguities.flatMap(({ to }) => to.map(formatAddress)));
  const mayCarry = (item: Item, move: SpanMove): boolean => {
    if (item.at.resource.mode !== "managed" || !plan.priorState.instances.has(item.label)) return true;
    const landing = relocate(item.at, move);
    const label = formatAddress(landing);
    const isFree = !isDeclared(known, spansOf(landing).at(-1)!);
    if (item.goal) return (isFree && !isNested(move)) || label === formatAddress(item.goal);
    const kind = found.deleted.get(item.label);
    return kind !== undefined && (isFree || (found.created.get(label) === kind && !tied.has(label)));
  };
  const isUseful = (move: SpanMove): boolean => {
    const carried = layout.within(move.from);
    const arrives = ({ at, goal }: Item): boolean =>
      !!goal && formatAddress(relocate(at, move)) === formatAddress(goal);
    return (
      carried.some(arrives) &&
      !isDeclared(known, move.from) &&
      layout.within(move.to).length === 0 &&
      carried.every((item) => mayCarry(item, move))
    );
  };
  const chosen: SpanMove[] = [];
  for (let made = true; made; ) {
    made = false;
    let level: string | undefined;
    for (const move of candidatesFor(items)) {
      // What has moved gives new candidates, which may be wider than those that are left.
      const own = `${move.from.target.kind} ${move.from.whole} ${move.from.target.module.length}`;
      if (made && own !== level) break;
      if (!isUseful(move)) continue;
      layout.make(move);
      chosen.push(move);
      [made, level] = [true, own];
    }
  }
  return chosen;
}

/** The innermost module instance that holds both ends of a move, and whose files are the project's own. */
function baseOf(root: Config, { from, to }: SpanMove): ModuleInstance {
  const inner = ({ target }: Span): number => target.module.length - Number(target.kind === "module");
  for (let depth = Math.min(inner(from), inner(to)); depth > 0; depth--) {
    const base = to.target.module.slice(0, depth);
    const config = configAt(root, modulePathOf(base));
    if (compareModules(from.target.module.slice(0, depth), base) === 0 && config && isOwnModule(config)) return base;
  }
  return [];
}

function blockIn(module: Config, moves: readonly SpanMove[]): MovedBlock {
  const relative = ({ target }: Span): Target => ({ ...target, module: target.module.slice(module.path.length) });
  const instances = moves.map(({ from, to }) => ({ from: from.target, to: to.target }));
  return { module, from: relative(moves[0]!.from), to: relative(moves[0]!.to), instances };
}

/** Writes a move once in its module where it is right for every instance of that, and otherwise in the root. */
function place(known: Declarations, chosen: readonly SpanMove[], layout: Layout): MovedBlock[] {
  const { config: root } = known;
  const callers = groupBy(allConfigs(root), ({ directory }) => directory);
  const bases = new Map<string, ModuleInstance[]>();
  const basesOf = (directory: string): ModuleInstance[] => {
    const all = callers.get(directory)!.flatMap((config) => {
      // An instance that is gone gets the block too, which matters where something else is taken out of it.
      const left = chosen
        .filter(({ from: { target } }) => target.module.length - Number(target.kind === "module") >= config.path.length)
        .map(({ from }) => from.target.module.slice(0, config.path.length))
        .filter((base) => sameModulePath(modulePathOf(base), config.path));
      return [...instancesOf(known, config), ...left];
    });
    return [...new Map(all.map((base) => [formatModule(base), base])).values()];
  };
  const written = chosen.map((move) => ({
    move,
    ...blockIn(configAt(root, modulePathOf(baseOf(root, move)))!, [move]),
  }));
  const alike = groupBy(written, ({ module, from, to }) =>
    [module.directory, formatAddress(from), formatAddress(to)].join("\n"),
  );
  return [...alike.values()].flatMap((group) => {
    const { module, from, to, move } = group[0]!;
    const moves = group.map((each) => each.move);
    const inRoot = (): MovedBlock[] => moves.map((each) => blockIn(root, [each]));
    // Keys follow from a caller's arguments, so they are no business of a module that others may call.
    const hasKeys = [from, to].some((end) => hasKey(end) || end.module.some(({ key }) => key !== undefined));
    if (module === root || (hasKeys && (moves.length === 1 || leavesRoot(module)))) return inRoot();
    const starts = new Set(moves.map((each) => each.from.id));
    if (!bases.has(module.directory)) bases.set(module.directory, basesOf(module.directory));
    const suitsAll = bases.get(module.directory)!.every((base) => {
      const start = spanOf({ ...from, module: [...base, ...from.module] }, move.from.whole);
      return starts.has(start.id) || (!layout.wasUsed(start) && !isDeclared(known, start));
    });
    return suitsAll ? [blockIn(module, moves)] : inRoot();
  });
}

/** The blocks for the moves that were found in a plan: whole modules and resources wherever that moves nothing else amiss. */
export function fewestBlocks(plan: Plan, config: Config, found: FoundMoves): MovedBlocks {
  if (found.moves.length === 0) return { blocks: [], ambiguities: found.ambiguities };
  const known = { config, declared: found.declared };
  const items = itemsOf(plan, found);
  const layout = new Layout(items);
  const own = place(known, chooseMoves(plan, found, known, items, layout), layout);
  const blocks = [
    ...silencedMoves(config, plan.previousState, own).map((move) => ({ ...move, instances: [] })),
    ...own,
  ];
  const now = new Map(items.map(({ label, at }) => [label, at]));
  const ambiguities = found.ambiguities.map(({ from, to }) => ({
    from: from.map((address) => now.get(formatAddress(address)) ?? address),
    to,
  }));
  return { blocks, ambiguities };
}
