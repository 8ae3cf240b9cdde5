/** Differences in what the state says about an object, after the same operations. */
import { isFromTerraform } from "@terrane/compare";
import { awaitedBy } from "../operations.ts";
import { withChanges } from "../play.ts";
import {
  addressIn,
  areInSiblingModules,
  blockName,
  changesOf,
  isInKeyedModule,
  operationsOf,
  type Rule,
} from "./rule.ts";
import { blockOf } from "./source.ts";
import { isPriorOf, objectsAfter, objectsIn, type StoredObject, withEachObject, withSensitive } from "./state.ts";

/** An object that OpenTofu deposed, and whose successor it never began to create, stays the current one. */
export const deposedWithoutSuccessor: Rule = ({ before, expected }) => {
  const replaced = changesOf(expected.plan).filter(({ change }) => change.actions.join() === "create,delete");
  const started = operationsOf(expected, "start");
  return withEachObject(before, expected, (object) => {
    const isReplaced = replaced.some((change) => isPriorOf(change, object));
    return isReplaced && !started.includes(`create ${object.address}`) ? { ...object, deposed: undefined } : object;
  });
};

/** An object that outlives the plan to delete it has the marks and the flag that it had, or that its replacement gave it. */
export const survivorKeepsNotes: Rule = ({ before, expected }) => {
  const changes = changesOf(expected.plan);
  const stored = objectsIn(before);
  const failed = operationsOf(expected, "failed");
  return withEachObject(before, expected, (object) => {
    const planned = changes.find((change) => isPriorOf(change, object));
    const prior = planned && stored.find((old) => isPriorOf(planned, old));
    if (!prior || !(object.deposed || failed.includes(`delete ${object.address}`))) return object;
    const isCreatedFirst = planned.change.actions.join() === "create,delete";
    const isRefreshed = planned.change.actions.length === 2;
    return {
      ...withSensitive(object, prior.sensitive_attributes),
      create_before_destroy:
        object.create_before_destroy ?? ((isRefreshed ? isCreatedFirst : prior.create_before_destroy) || undefined),
    };
  });
};

/** An object that outlives the plan to delete it also depends on the new addresses of what it depended on. */
export const survivorFollowsMoves: Rule = ({ before, expected }) => {
  const changes = changesOf(expected.plan);
  const stored = objectsIn(before);
  const moves = changes.flatMap((change) => {
    const from = change.previous_address ?? stored.find((object) => isPriorOf(change, object))?.address;
    return from === undefined ? [] : { from: blockName(from), to: blockName(change.address) };
  });
  return withEachObject(before, expected, (object) => {
    const { dependencies = [] } = object;
    const isDoomed = changes.some((change) => isPriorOf(change, object) && change.change.actions.join() === "delete");
    const gained = moves.filter(({ from, to }) => dependencies.includes(from) && !dependencies.includes(to));
    if (!isDoomed || gained.length === 0) return object;
    return { ...object, dependencies: [...new Set([...dependencies, ...gained.map(({ to }) => to)])] };
  });
};

/** An object loses `create_before_destroy` where all that could pass it on lie in other instances of its module. */
export const flagFromSiblingModule: Rule = ({ before, expected }) => {
  // In Terraform's dialect a block passes it on in every instance of its module.
  if (isFromTerraform(expected.plan)) return undefined;
  const changes = changesOf(expected.plan);
  const { order = {} } = expected;
  const asks = (address: string): boolean =>
    Boolean(blockOf(before, address)?.text.includes("create_before_destroy = true")) ||
    changes.some((other) => other.address === address && other.change.actions.join() === "create,delete");
  const makings = Object.keys(order).filter((name) => !name.startsWith("delete "));
  return withEachObject(before, expected, (object, all) => {
    const { address } = object;
    const making = operationsOf(expected, "start").find(
      (name) => makings.includes(name) && addressIn(name) === address,
    );
    if (!making || object.deposed || !object.create_before_destroy || !isInKeyedModule(address) || asks(address))
      return object;
    // A resource with conditions takes part in an apply even where it does not change.
    const judged = all.filter(
      (other) =>
        other.dependencies?.includes(blockName(address)) &&
        blockOf(before, other.address)?.text.includes("condition {"),
    );
    const waiting = makings.filter((name) => awaitedBy(order, name).includes(making)).map(addressIn);
    const givers = [...waiting, ...judged.map((other) => other.address)].filter(asks);
    const isFromSiblings = givers.length > 0 && givers.every((giver) => areInSiblingModules(giver, address));
    return isFromSiblings ? { ...object, create_before_destroy: undefined } : object;
  });
};

/** An updated object in a module instance has the dependencies that OpenTofu stores in its next apply. */
export const dependencyStoredLate: Rule = async ({ before, expected, actual, ask }) => {
  const ours = objectsAfter(before, actual);
  const currentIn = (objects: readonly StoredObject[], address: string): StoredObject | undefined =>
    objects.find((object) => object.address === address && !object.deposed);
  const isLate = ({ address, deposed, dependencies = [] }: StoredObject): boolean =>
    !deposed &&
    isInKeyedModule(address) &&
    operationsOf(expected, "done").includes(`update ${address}`) &&
    (currentIn(ours, address)?.dependencies?.length ?? 0) > dependencies.length;
  if (!objectsAfter(before, expected).some(isLate)) return undefined;
  const files = withChanges(before, expected);
  const later = objectsAfter(files, await ask(files));
  return withEachObject(before, expected, (object) =>
    isLate(object) ? { ...object, dependencies: currentIn(later, object.address)?.dependencies } : object,
  );
};
