/** What a name in an expression refers to. */
import type { InstanceKey, Resource } from "@terrane/addrs";
import type { Traversal } from "@terrane/hcl";

/** The thing that a reference names. */
export type Subject =
  | { readonly kind: "variable" | "local"; readonly name: string }
  /** `key` is set where a constant index follows the name. */
  | { readonly kind: "resource"; readonly resource: Resource; readonly key: InstanceKey }
  /** `output` is set for `module.a.out` and `module.a[0].out`, which wait for that output alone. */
  | { readonly kind: "module"; readonly name: string; readonly key: InstanceKey; readonly output: string | undefined }
  | { readonly kind: "count" | "self" }
  | { readonly kind: "each"; readonly name: "key" | "value" }
  | { readonly kind: "path"; readonly name: "module" | "root" | "cwd" }
  | { readonly kind: "terraform"; readonly name: "workspace" | "applying" };

/** A subject, and where it is named. */
export interface Reference {
  readonly subject: Subject;
  readonly traversal: Traversal;
  /**
   * How many of the traversal's steps name the subject; the rest lead into its value. A resource's key is among the
   * rest, and so is a module's unless an output follows it.
   */
  readonly consumed: number;
}
