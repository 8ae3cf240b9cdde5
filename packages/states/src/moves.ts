/** `moved` blocks and implied moves, as a function from state to state. */
import {
  type AbsResource,
  type AbsResourceInstance,
  formatAddress,
  formatModulePath,
  formatResource,
  instanceOf,
  type ModulePath,
  type Target,
} from "@terrane/addrs";
import { type DiagnosticsError, failure, formatLocation, type SourceRange } from "@terrane/diagnostics";
import * as Result from "effect/Result";
import { type ConfigShape, impliedMoves, type Repeat } from "./internal/implied-moves.ts";
import { ModuleNode } from "./internal/module-tree.ts";
import { isWhole, type Move, moveGraph } from "./internal/move-order.ts";
import type { State, StateInstance } from "./state.ts";

export type { ConfigShape, Repeat };

/** One `moved` block. Its ends are both modules or both resources, relative to the module that declares it. */
export interface MoveStatement {
  readonly module: ModulePath;
  readonly from: Target;
  readonly to: Target;
  readonly range?: SourceRange | undefined;
}

/** A state after its moves. */
export interface AppliedMoves {
  readonly state: State;
  /** By printed new address, the address that each moved instance had at the start. */
  readonly moved: ReadonlyMap<string, AbsResourceInstance>;
  /** What stayed where it was, because its destination was occupied. */
  readonly blocked: readonly { readonly from: Target; readonly to: Target }[];
}

type Blocked = { from: Target; to: Target }[];

/** Each module instance moves alone, and only onto one that has no resources of its own. */
function moveModules(base: ModuleNode, move: Move, blocked: Blocked): void {
  const [from, to] = [move.from.module, move.to.module];
  const call = base.find(from.slice(0, -1))?.calls.get(from.at(-1)!.name);
  for (const key of isWhole(move) ? [...(call?.keys() ?? [])] : [from.at(-1)!.key]) {
    const top = call?.get(key);
    if (!top) continue;
    const destination = isWhole(move) ? to.with(-1, { name: to.at(-1)!.name, key }) : to;
    const nodes = top.subtree().filter(({ resources }) => resources.size > 0);
    // A module may move into itself; then the deeper ones must make room first.
    for (const node of to.length > from.length ? nodes.reverse() : nodes) {
      const target = base.ensure(destination).ensure(node.address.slice(top.address.length));
      if (target.resources.size === 0) [target.resources, node.resources] = [node.resources, target.resources];
      else
        blocked.push({
          from: { kind: "module", module: node.address },
          to: { kind: "module", module: target.address },
        });
    }
  }
}

function moveResource(base: ModuleNode, move: Move, blocked: Blocked): void {
  const { from, to } = move;
  if (from.kind === "module" || to.kind === "module") return;
  const source = base.find(from.module);
  const instances = source?.resources.get(formatResource(from.resource))?.instances;
  const [fromKey, toKey] = [from, to].map((end) => (end.kind === "instance" ? end.key : undefined));
  const whole = isWhole(move);
  if (!source || !instances || !(whole || instances.has(fromKey))) return;
  const target = base.ensure(to.module);
  const occupants = target.resources.get(formatResource(to.resource))?.instances;
  if (whole ? occupants : occupants?.has(toKey)) {
    const stays: AbsResource = { kind: "resource", module: source.address, resource: from.resource };
    const taken: AbsResource = { kind: "resource", module: target.address, resource: to.resource };
    blocked.push(
      whole ? { from: stays, to: taken } : { from: instanceOf(stays, fromKey), to: instanceOf(taken, toKey) },
    );
    return;
  }
  for (const key of whole ? [...instances.keys()] : [fromKey]) {
    target.put(to.resource, whole ? key : toKey, instances.get(key)!);
    instances.delete(key);
  }
  if (instances.size === 0) source.resources.delete(formatResource(from.resource));
}

function readdressed(state: State, root: ModuleNode): Pick<AppliedMoves, "state" | "moved"> {
  const instances = new Map<string, StateInstance>();
  const moved = new Map<string, AbsResourceInstance>();
  for (const { address: module, resources } of root.subtree()) {
    for (const { resource, instances: byKey } of resources.values()) {
      for (const [key, instance] of byKey) {
        const address: AbsResourceInstance = { kind: "instance", module, resource, key };
        const printed = formatAddress(address);
        const stayed = state.instances.get(printed) === instance;
        instances.set(printed, stayed ? instance : { ...instance, address });
        if (!stayed) moved.set(printed, instance.address);
      }
    }
  }
  return { state: moved.size === 0 ? state : { ...state, instances }, moved };
}

function cycleError(cycle: readonly MoveStatement[]): DiagnosticsError {
  const lines = cycle.toReversed().map(({ module, from, to, range }) => {
    const prefix = module.length > 0 ? `${formatModulePath(module)}.` : "";
    const place = range ? formatLocation(range) : "implied by a change of count";
    return `  ${prefix}${formatAddress(from)} moves to ${prefix}${formatAddress(to)} (${place})`;
  });
  return failure(
    "Moves form a cycle",
    `Each of these moves must come before the next, and the last before the first:\n${lines.join("\n")}\n\n` +
      "Remove one of them, so that every chain of moves ends at an address that does not move.",
    cycle.find(({ range }) => range)?.range,
  );
}

/**
 * Makes the written moves, and those that a change of `count` implies, in the order that their chains and nesting
 * require. A move to another resource type changes only the address; the provider must still convert the object.
 */
export function applyMoves(
  state: State,
  statements: readonly MoveStatement[],
  shape: ConfigShape,
): Result.Result<AppliedMoves, DiagnosticsError> {
  const moves = statements.concat(impliedMoves(state, statements, shape));
  if (moves.length === 0) return Result.succeed({ state, moved: new Map(), blocked: [] });
  const order = moveGraph(moves).topologicalOrder();
  if (Result.isFailure(order)) return Result.fail(cycleError(order.failure.cycle));
  const root = new ModuleNode();
  for (const instance of state.instances.values()) {
    root.ensure(instance.address.module).put(instance.address.resource, instance.address.key, instance);
  }
  const blocked: Blocked = [];
  for (const move of order.success) {
    const make = move.from.kind === "module" && move.to.kind === "module" ? moveModules : moveResource;
    for (const base of root.instancesOf(move.module)) make(base, move, blocked);
  }
  return Result.succeed({ ...readdressed(state, root), blocked });
}
