/** Taking resources and module calls to another root module, with their objects. */
import { randomUUID } from "node:crypto";
import { basename, dirname, join, posix, resolve } from "node:path";
import { formatAddress, targetContains } from "@terrane/addrs";
import { isLocalSource, type ModuleSource } from "@terrane/configs";
import { type Diagnostic, error, warning } from "@terrane/diagnostics";
import { namesIn } from "@terrane/io";
import type { Plan } from "@terrane/plans";
import {
  type BothRoots,
  blockTypeOf,
  type Crossing,
  checkTransfer,
  crossingsOf,
  type FileEdit,
  formatName,
  lossesAndCreations,
  type Name,
  parseTransferred,
  targetOf,
  transferObjects,
} from "@terrane/refactor";
import { holdsNothing, type State } from "@terrane/states";
import * as Effect from "effect/Effect";
import * as Scope from "effect/Scope";
import { OptionError, RefactorError, type RefactorFailure, type StateFailure } from "../errors.ts";
import { onDisk } from "../internal/disk.ts";
import { ENVIRONMENTS } from "../internal/environment.ts";
import { refusal, retag } from "../internal/failures.ts";
import { checkEdits } from "../internal/file-edits.ts";
import { openProject, type Project } from "../internal/project.ts";
import { disproved, rehearse } from "../internal/refactor/rehearsal.ts";
import { carryOut, editsLeft, lockBoth, wayBetween } from "../internal/transfer/carry-out.ts";
import { marks, type RecordedRoot, type TransferRecord } from "../internal/transfer/record.ts";
import { optionsBeside } from "../internal/transfer/resume.ts";
import type { ProjectOptions } from "../options.ts";

/** A transfer that is worked out and proved, so that it can be shown. Nothing is written until `save` runs. */
export interface PendingTransfer {
  /** Each root's files are named from its own directory. */
  readonly edits: BothRoots<readonly FileEdit[]>;
  /** The plan that each root will have. */
  readonly plans: BothRoots<Plan>;
  /** The printed addresses of the instances that change states. */
  readonly instances: readonly string[];
  /** The references in the blocks that will mean what the destination declares under the same name. */
  readonly rebound: readonly Crossing[];
  readonly save: Effect.Effect<void, RefactorFailure>;
}

/** What only the destination is given. */
export type DestinationOptions = Pick<ProjectOptions, "variables" | "variableArguments" | "workspace">;

type Roots = BothRoots<Project>;

function instancesIn({ instances }: State, names: readonly Name[]): string[] {
  const targets = names.map((name) => targetOf(name)!);
  return Array.from(instances.values(), ({ address }) => address)
    .filter((address) => targets.some((target) => targetContains(target, address)))
    .map(formatAddress);
}

const openDestination = Effect.fnUntraced(function* (source: Project, path: string, own: DestinationOptions) {
  const { files, backend, statePath, stateOutPath, dataDirectory } = source.options;
  if (files || backend || statePath || stateOutPath || dataDirectory) {
    const detail =
      "A later command must be able to finish it from the two directories alone, so each needs its own files, backend and data directory.";
    return yield* refusal(OptionError, "These options do not go with a transfer", detail);
  }
  const directory = resolve(source.directory, path);
  const present = yield* onDisk(`Cannot read ${path}`, () => namesIn(directory));
  if (!present.some((name) => /\.(tf|tofu)(\.json)?$/.test(name))) {
    const detail = `${path} holds no configuration. Write its backend and providers first, and run "terrane init" there.`;
    return yield* refusal(RefactorError, "No such root module", detail);
  }
  const destination = yield* Scope.provide(
    openProject({ ...optionsBeside(source.options, directory), ...own }),
    source.scope,
  );
  if (wayBetween(source, destination) !== ".") return destination;
  return yield* refusal(RefactorError, "No such root module", `${path} is this root module itself. Name another one.`);
});

function borderError({ name, range, kind }: Crossing, path: string): Diagnostic {
  const detail =
    kind === "inward"
      ? `This refers to ${name}, which would be in ${path}. Transfer this too, or give it the value another way, as through a data source or a variable.`
      : `This refers to ${name}, which stays behind. Declare it in ${path} as well, or transfer it too.`;
  return error("A reference would cross between the roots", detail, range);
}

/** A state that a root's code serves besides its own. */
interface OtherState {
  /** Such as `workspace "test"`. */
  readonly phrase: string;
  readonly state: State;
}

/** The states of a project's backend, but for the one with this identity. */
const statesBesides = Effect.fnUntraced(function* ({ storage }: Project, own: string) {
  const backend = yield* storage.backend;
  const found: OtherState[] = [];
  for (const name of yield* backend.workspaces) {
    const store = yield* backend.open(name);
    if (store.identity() !== own) found.push({ phrase: `workspace "${name}"`, state: yield* storage.read(store) });
  }
  return found;
});

/** Those of the other workspaces, and of the environments for which an estate has set up data directories. */
const otherStates = Effect.fnUntraced(function* (root: Project) {
  const own = (yield* root.storage.store).identity();
  const found = yield* statesBesides(root, own);
  const above = dirname(root.dataDirectory);
  const folder = basename(above) === ENVIRONMENTS ? above : join(root.dataDirectory, ENVIRONMENTS);
  for (const name of yield* onDisk(`Cannot read ${folder}`, () => namesIn(folder))) {
    const dataDirectory = join(folder, name);
    if (name.startsWith(".") || dataDirectory === root.dataDirectory) continue;
    const opening = openProject({ ...root.options, directory: root.directory, dataDirectory });
    const reading = Effect.scoped(Effect.flatMap(opening, (project) => statesBesides(project, own)));
    const states = yield* Effect.mapError(reading, ({ diagnostics }) => {
      const detail = `The environment "${name}" of ${root.directory} has the same code, and may hold objects of these blocks. Nothing was changed.`;
      return new RefactorError({ diagnostics: [error("Cannot read another state", detail), ...diagnostics] });
    });
    found.push(...states.map(({ state }) => ({ phrase: `environment "${name}"`, state })));
  }
  return found;
});

/** The code leaves every workspace and environment, and the objects only one. */
const checkOtherStates = Effect.fnUntraced(function* ({ source, destination }: Roots, names: readonly Name[]) {
  const user = (yield* otherStates(source)).find(({ state }) => instancesIn(state, names).length > 0);
  if (user) {
    const detail = `The ${user.phrase} holds objects of these blocks too, and would destroy them once the code is gone. A transfer moves those of one state.`;
    return yield* refusal(RefactorError, "Another state uses the code", detail);
  }
  // Every backend has a default workspace, so only that one may be of no use to anybody.
  const inUse = ({ phrase, state }: OtherState): boolean => phrase !== 'workspace "default"' || !holdsNothing(state);
  for (const phrase of new Set((yield* otherStates(destination)).filter(inUse).map((other) => other.phrase))) {
    const detail = `The destination's ${phrase} will plan to create these objects for itself.`;
    destination.warn([warning("Another state gets the code", detail)]);
  }
});

const workspacesOf = Effect.fnUntraced(function* ({ storage }: Project) {
  return yield* (yield* storage.backend).workspaces;
});

/** Objects that land in a workspace which nobody plans would be created again in the one that is. */
const checkWorkspace = Effect.fnUntraced(function* ({ source, destination }: Roots, state: State) {
  const { workspace } = destination;
  const others = (yield* workspacesOf(destination)).filter((name) => name !== workspace);
  const hasTwin = source.workspace !== "default" && others.includes(source.workspace);
  const isUnused = workspace === "default" && others.length > 0 && holdsNothing(state);
  if (!hasTwin && !isUnused) return;
  const detail = `The objects are in the workspace "${source.workspace}". The destination has "${workspace}" selected, and also has "${hasTwin ? source.workspace : others[0]}". Select the right one there, or name it with the destination's "workspace" option.`;
  return yield* refusal(RefactorError, "The destination's workspace is in doubt", detail);
});

const checkStates = Effect.fnUntraced(function* (roots: Roots, states: BothRoots<State>, names: readonly Name[]) {
  const [taken] = instancesIn(states.destination, names);
  if (taken !== undefined)
    return yield* refusal(
      RefactorError,
      "The destination is taken",
      `Its state holds ${taken} already. Apply there first, or rename the block.`,
    );
  const [from, to] = yield* Effect.all([roots.source.root.encryption, roots.destination.root.encryption]);
  if (from.state.encrypts && !to.state.encrypts)
    return yield* refusal(
      RefactorError,
      "The destination is not encrypted",
      "The objects would leave an encrypted state for a plain one. Set up encryption there first.",
    );
  yield* checkOtherStates(roots, names);
});

/** Finds the fetched modules of the calls that arrive where the source installed them. */
function locateArrivals({ source, destination }: Roots, names: readonly Name[]): ModuleSource["locate"] {
  const calls = new Set(names.filter((name) => blockTypeOf(name) === "module").map(({ name }) => name));
  const wayBack = wayBetween(destination, source);
  return (request) =>
    calls.has(request.path[0]!) && !isLocalSource(request.source)
      ? Effect.map(source.source.locate(request), (found) =>
          posix.isAbsolute(found) ? found : posix.join(wayBack, found),
        )
      : destination.source.locate(request);
}

const recordFor = Effect.fnUntraced(function* (
  home: Project,
  id: string,
  roots: Roots,
  states: BothRoots<State>,
  names: readonly Name[],
): Effect.fn.Return<TransferRecord, StateFailure> {
  const recorded = (side: keyof Roots): Effect.Effect<RecordedRoot, StateFailure> =>
    Effect.map(roots[side].storage.store, ({ location }) => ({
      directory: wayBetween(home, roots[side]),
      workspace: roots[side].workspace,
      lineage: states[side].lineage,
      location,
    }));
  const [source, destination] = [yield* recorded("source"), yield* recorded("destination")];
  return { id, addresses: names.map(formatName), locked: home.options.lock !== false, source, destination };
});

/** Works out a transfer to the root module in `path`, and proves it. Both states stay locked until the project closes. */
export const prepareTransfer = Effect.fnUntraced(function* (
  source: Project,
  addresses: readonly string[],
  path: string,
  own: DestinationOptions = {},
): Effect.fn.Return<PendingTransfer, RefactorFailure> {
  const refused = retag(RefactorError);
  const names = yield* refused(Effect.forEach(new Set(addresses), (text) => Effect.fromResult(parseTransferred(text))));
  const destination = yield* openDestination(source, path, own);
  if (own.workspace !== undefined && !(yield* workspacesOf(destination)).includes(own.workspace))
    return yield* refusal(
      RefactorError,
      "No such workspace",
      `${path} has no workspace "${own.workspace}". Create it there first.`,
    );
  const roots = { source, destination };
  const stored = yield* lockBoth(roots);
  const modules = { source: yield* source.root.module, destination: yield* destination.root.module };
  yield* refused(Effect.fromResult(checkTransfer(names, modules)));
  const crossings = crossingsOf(names, modules);
  const broken = crossings.filter(({ kind }) => kind !== "rebound");
  if (broken.length > 0)
    return yield* new RefactorError({ diagnostics: broken.map((each) => borderError(each, path)) });
  if (own.workspace === undefined) yield* checkWorkspace(roots, stored.destination);
  yield* checkStates(roots, stored, names);

  const edits = yield* editsLeft(roots, names);
  const states = yield* refused(Effect.fromResult(transferObjects(names, stored)));
  const prove = Effect.fnUntraced(function* (side: keyof Roots, locate?: ModuleSource["locate"]) {
    const rehearsal = { edits: edits[side], state: states[side], variables: yield* roots[side].root.inputs, locate };
    const plan = yield* rehearse(roots[side], rehearsal, {});
    const offences = lossesAndCreations(plan);
    if (offences.length === 0) return plan;
    const wayOut =
      "Apply what is pending in either root first, and give the blocks the same values and providers in both.";
    return yield* disproved(
      `After the transfer, in ${side === "source" ? "this root module" : path}`,
      offences,
      wayOut,
    );
  });
  const plans = {
    source: yield* prove("source"),
    destination: yield* prove("destination", locateArrivals(roots, names)),
  };

  const save = Effect.gen(function* () {
    yield* checkEdits(source.directory, edits.source);
    yield* checkEdits(destination.directory, edits.destination);
    const id = randomUUID();
    for (const home of [destination, source])
      yield* marks.record(home.directory, yield* recordFor(home, id, roots, stored, names));
    yield* Effect.mapError(carryOut(roots, names), ({ diagnostics }) => {
      const detail = "No object is lost. Mend what follows: the next command in either root finishes the transfer.";
      return new RefactorError({ diagnostics: [error("A transfer is unfinished", detail), ...diagnostics] });
    });
  }).pipe(Effect.uninterruptible);
  return { edits, plans, instances: instancesIn(stored.source, names), rebound: crossings, save };
});
