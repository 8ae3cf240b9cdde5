/** `output` blocks. */
import { parseTypeConstraint } from "@terrane/hcl";
import type { Output } from "../../module.ts";
import { type Layers, readLayers } from "../layers.ts";
import { blocksOf, bodySchema, type Reader } from "../reader.ts";
import { readConditions, readDependsOn, readDeprecation } from "./meta-arguments.ts";

const OUTPUT = bodySchema(["description", "value!", "type", "depends_on", "sensitive", "ephemeral", "deprecated"], {
  precondition: [],
  postcondition: [],
});

/** Reads an `output` block. */
export function readOutput(reader: Reader, layers: Layers): Output {
  const [{ labels, labelRanges, range }] = layers;
  reader.name("output name", labels[0]!, labelRanges[0]);
  const content = readLayers(reader, layers, OUTPUT);
  for (const block of blocksOf(content, "postcondition")) {
    reader.error(
      "Postcondition in an output",
      "An output has only preconditions. Rename this block to precondition.",
      block.range,
    );
  }
  const { attributes } = content;
  const type = attributes.get("type");
  return {
    type: type && reader.take(parseTypeConstraint(type.expression)),
    name: labels[0]!,
    description: reader.string(attributes.get("description")),
    expression: attributes.get("value")?.expression ?? { kind: "invalid", range },
    sensitive: reader.bool(attributes.get("sensitive")) ?? false,
    ephemeral: reader.bool(attributes.get("ephemeral")) ?? false,
    ...readDeprecation(reader, attributes.get("deprecated")),
    dependsOn: readDependsOn(reader, attributes.get("depends_on")),
    preconditions: readConditions(reader, content, "precondition"),
    range,
  };
}
