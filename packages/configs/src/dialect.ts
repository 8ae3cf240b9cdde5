/** One language, two dialects: every point on which OpenTofu and Terraform read the same configuration differently. */

/** A program whose reading Terrane can follow. */
export type DialectName = "tofu" | "terraform";

/** How one program reads a configuration. Code asks for a point, never for the name. */
export interface Dialect {
  readonly name: DialectName;
  readonly product: "OpenTofu" | "Terraform";
  /** The release that Terrane is compared with. Tools, providers, plans and states are all told this one. */
  readonly version: string;
  /** Nobody named it: it follows from a lock file or a state. Then it must never make a plan destroy more. */
  readonly inferred: boolean;
  /** Whether a `removed` block without `lifecycle` destroys its objects, rather than forgetting them. */
  readonly removedDestroys: boolean;
  /** Whether a plan refreshes the objects that a `removed` block has it forget. */
  readonly refreshesForgotten: boolean;
  /** Whether what waits for a whole module stores a dependency on the objects that it forgets. */
  readonly dependsOnForgotten: boolean;
  /** Whether a destroy that only forgot some objects ends in an error. */
  readonly forgettingFailsDestroy: boolean;
  /** Whether `providers schema` prints the schemas of identities, actions and lists. */
  readonly printsAllSchemas: boolean;
  /** Whether `.tofu` and `.tofutest` files count. */
  readonly readsTofuFiles: boolean;
  /** Whether an instance that is created again fires the `replace_triggered_by` entries that name it. */
  readonly recreationTriggers: boolean;
  /** Whether a call that gains or loses `count` keeps its objects, with no `moved` block. */
  readonly movesCountedCalls: boolean;
  /** Whether a resource that an apply leaves alone still passes `create_before_destroy` to what it depends on. */
  readonly idleSpreadsCreateFirst: boolean;
  /** Whether what waits for a whole module also waits for the arguments that nothing in it reads. */
  readonly awaitsUnreadArguments: boolean;
  /** Whether a data source that names a whole module call takes on that call's `depends_on`. */
  readonly readsAwaitWholeCalls: boolean;
  /** Whether a target that waits for a whole module brings along that module's deposed objects. */
  readonly targetsBringDeposed: boolean;
  /** The outputs that a narrowed apply stores: those of its plan, or those that read what it makes. */
  readonly narrowedOutputs: "planned" | "affected";
  /** Whether a narrowed plan refuses an `import` block that it leaves out, if no resource could take the object. */
  readonly checksStrayImports: boolean;
  /** Whether the error for an import with no resource points at its `to`, and not at its block. */
  readonly blamesImportTarget: boolean;
  /** Whether a module's source may read only `const` variables, and must be what `init` found. */
  readonly needsConst: boolean;
  /** Whether an output of the root module may be deprecated. */
  readonly deprecatesRootOutputs: boolean;
  /** Whether the message of `deprecated` may be blank. */
  readonly takesBlankDeprecation: boolean;
  /** Whether a repeated call whose outputs all have exact types is a list or map, and not a tuple or object. */
  readonly typedCallsAreCollections: boolean;
  /** Whether the provider's schema makes an ephemeral resource's attributes sensitive, which `ephemeralasnull` keeps. */
  readonly ephemeralSchemaIsSensitive: boolean;
  /** Whether an apply may set an ephemeral variable that its plan did not. */
  readonly lateEphemeralVariables: boolean;
  /** What the JSON plan has besides the common fields: ephemeral resources and more of the configuration, or `applyable` and `complete`. */
  readonly jsonPlanAdds: "details" | "verdicts";
  /** Whether a forgotten object is shown whole and counted, or in brief as no longer managed. */
  readonly showsForgotten: "whole" | "brief";
  /** Whether a list that keeps its length is shown position by position, unless it is only reordered. */
  readonly pairsListsByIndex: boolean;
  /** Whether an old value that an unknown replaces is marked as forcing replacement, as the unknown is. */
  readonly marksForcingTwice: boolean;
  /** Whether a plan counts, and shows as null, the attributes that are empty strings. */
  readonly showsEmptyStrings: boolean;
  /** Whether a plan shows an object's write-only attributes as changing with it. */
  readonly updatesWriteOnly: boolean;
  /** What a plan says of a tainted object, before the word "replaced". Tools match on it. */
  readonly taintedWords: string;
  /** Whether a refresh-only plan counts as a change where it only alters stored dependencies. */
  readonly refreshCountsDependencies: boolean;
  /** Whether mocked values are known in a plan, where `override_during` does not say. */
  readonly mocksKnownInPlan: boolean;
  /** Whether each mocked instance gets strings of its own, and keeps what was computed through an update. */
  readonly mocksAreDistinct: boolean;
  /** Whether mock values that have no place, and overrides of nothing, are let pass. */
  readonly lenientMocks: boolean;
  /** Whether a test's `var.NAME` is the outside value or the module's default before the file's, and keeps its own type in assertions. */
  readonly testsSeeDefaults: boolean;
  /** Whether the module that a test runs may have ephemeral outputs, which its assertions and later runs read. */
  readonly testsEphemeralOutputs: boolean;
  /** Whether two runs of one test file may have the same name. */
  readonly runsShareNames: boolean;
  /** Whether the outputs of a run stay unknown and sensitive for what reads them. */
  readonly exactRunOutputs: boolean;
  /** Whether a file's later runs go on after an apply in which an expected failure did not come. */
  readonly unmetFailureContinues: boolean;
  /** Whether cleaning up after a test ignores `prevent_destroy`, and fails the suite if objects stay. */
  readonly strictCleanUp: boolean;
}

/** The table of the points. docs/dialects.md has the same one. */
export const dialects: Readonly<Record<DialectName, Dialect>> = {
  tofu: {
    name: "tofu",
    product: "OpenTofu",
    version: "1.11.5",
    inferred: false,
    removedDestroys: false,
    refreshesForgotten: true,
    dependsOnForgotten: true,
    forgettingFailsDestroy: true,
    printsAllSchemas: false,
    readsTofuFiles: true,
    recreationTriggers: true,
    movesCountedCalls: true,
    idleSpreadsCreateFirst: false,
    awaitsUnreadArguments: false,
    readsAwaitWholeCalls: false,
    targetsBringDeposed: true,
    narrowedOutputs: "affected",
    checksStrayImports: true,
    blamesImportTarget: false,
    needsConst: false,
    deprecatesRootOutputs: true,
    takesBlankDeprecation: false,
    typedCallsAreCollections: false,
    ephemeralSchemaIsSensitive: true,
    lateEphemeralVariables: true,
    jsonPlanAdds: "details",
    showsForgotten: "whole",
    pairsListsByIndex: false,
    marksForcingTwice: true,
    updatesWriteOnly: true,
    showsEmptyStrings: false,
    taintedWords: "is tainted, so it must be",
    refreshCountsDependencies: true,
    mocksKnownInPlan: true,
    mocksAreDistinct: false,
    lenientMocks: false,
    testsSeeDefaults: true,
    testsEphemeralOutputs: false,
    runsShareNames: true,
    exactRunOutputs: false,
    unmetFailureContinues: false,
    strictCleanUp: false,
  },
  terraform: {
    name: "terraform",
    product: "Terraform",
    version: "1.15.5",
    inferred: false,
    removedDestroys: true,
    refreshesForgotten: false,
    dependsOnForgotten: false,
    forgettingFailsDestroy: false,
    printsAllSchemas: true,
    readsTofuFiles: false,
    recreationTriggers: false,
    movesCountedCalls: false,
    idleSpreadsCreateFirst: true,
    awaitsUnreadArguments: true,
    readsAwaitWholeCalls: true,
    targetsBringDeposed: false,
    narrowedOutputs: "planned",
    checksStrayImports: false,
    blamesImportTarget: true,
    needsConst: true,
    deprecatesRootOutputs: false,
    takesBlankDeprecation: true,
    typedCallsAreCollections: true,
    ephemeralSchemaIsSensitive: false,
    lateEphemeralVariables: false,
    jsonPlanAdds: "verdicts",
    showsForgotten: "brief",
    pairsListsByIndex: true,
    marksForcingTwice: false,
    updatesWriteOnly: false,
    showsEmptyStrings: true,
    taintedWords: "is tainted, so must be",
    refreshCountsDependencies: false,
    mocksKnownInPlan: false,
    mocksAreDistinct: true,
    lenientMocks: true,
    testsSeeDefaults: false,
    testsEphemeralOutputs: true,
    runsShareNames: false,
    exactRunOutputs: true,
    unmetFailureContinues: true,
    strictCleanUp: true,
  },
};

/** What a plan keeps of its dialect. */
export type DialectChoice = Pick<Dialect, "name" | "inferred">;

/** The dialect that was chosen; OpenTofu's where none was. One that was inferred hides no file, gives up no move and puts off no read. */
export function dialectOf(choice: DialectChoice | undefined): Dialect {
  const dialect = dialects[choice?.name ?? "tofu"];
  if (!choice?.inferred) return dialect;
  return { ...dialect, inferred: true, readsTofuFiles: true, movesCountedCalls: true, readsAwaitWholeCalls: false };
}
