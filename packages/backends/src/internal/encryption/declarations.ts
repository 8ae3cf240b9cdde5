/** The blocks of an `encryption` configuration, gathered from its sources and not yet evaluated. */
import { type Diagnosed, type Diagnostic, error } from "@terrane/diagnostics";
import { type Attribute, type Block, type Body, type BodyContent, content, mergeBodies } from "@terrane/hcl";

/** A `state`, `plan` or remote state block, or a `fallback` inside one. */
export interface TargetDeclaration {
  readonly block: Block;
  readonly method: Attribute | undefined;
  /** From every source: any one of them can enforce encryption. */
  readonly enforced: readonly Attribute[];
  readonly fallback: TargetDeclaration | undefined;
}

/** Gathers blocks. A later source overrides an earlier one, argument by argument. */
export class Declarations {
  /** `key_provider` and `method` blocks by address, such as `method.aes_gcm.main`. */
  readonly blocks = new Map<string, Block>();
  /** By `state`, `plan`, `default`, or `remote_state_data_source.NAME`. */
  readonly targets = new Map<string, TargetDeclaration>();
  readonly diagnostics: Diagnostic[] = [];

  /** Notes the problems of a step, and gives its value. */
  keep<A>({ value, diagnostics }: Diagnosed<A>): A {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
    return value;
  }

  /** A body's content. A name that ends in `!` is required; blocks are given with their labels. */
  read(body: Body, attributes: readonly string[], blocks: Readonly<Record<string, string[]>> = {}): BodyContent {
    const found = this.keep(
      content(body, {
        attributes: attributes.map((name) => ({ name: name.replace("!", ""), required: name.endsWith("!") })),
        blocks: Object.entries(blocks).map(([type, labels]) => ({ type, labels })),
      }),
    );
    const seen = new Set<string>();
    for (const block of found.blocks) {
      const address = addressOf(block);
      if (seen.has(address))
        this.diagnostics.push(error(`Duplicate ${address} block`, "Keep only one of them.", block.range));
      seen.add(address);
    }
    return found;
  }

  /** Adds one source. */
  add(body: Body): void {
    const labels = ["type", "name"];
    const kinds = { key_provider: labels, method: labels, state: [], plan: [], remote_state_data_sources: [] };
    for (const block of this.read(body, [], kinds).blocks) {
      if (block.type === "remote_state_data_sources") {
        const { blocks } = this.read(block.body, [], { default: [], remote_state_data_source: ["name"] });
        for (const inner of blocks) this.#addTarget(inner, ["method"]);
      } else if (block.labels.length === 0) this.#addTarget(block, ["method", "enforced"]);
      else {
        const base = this.blocks.get(addressOf(block));
        this.blocks.set(addressOf(block), base ? { ...base, body: mergeBodies(base.body, block.body) } : block);
      }
    }
  }

  #addTarget(block: Block, attributes: readonly string[]): void {
    const base = this.targets.get(addressOf(block));
    const { method = base?.method, fallback = base?.fallback, enforced } = this.#target(block, attributes);
    this.targets.set(addressOf(block), { block, method, fallback, enforced: [...(base?.enforced ?? []), ...enforced] });
  }

  #target(block: Block, names: readonly string[]): TargetDeclaration {
    const { attributes, blocks } = this.read(block.body, names, { fallback: [] });
    const enforced = attributes.get("enforced");
    const fallback = blocks[0] && this.#target(blocks[0], ["method!"]);
    return { block, method: attributes.get("method"), enforced: enforced ? [enforced] : [], fallback };
  }
}

function addressOf({ type, labels }: Block): string {
  return [type, ...labels].join(".");
}
