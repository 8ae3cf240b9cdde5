/** A state as `show` and `state show` print it. */
import { formatModule } from "@terrane/addrs";
import { type Schemas, schemaOf, storedValue } from "@terrane/plans";
import { holdsNothing, listInstances, type State, type StateInstance, type StateObject } from "@terrane/states";
import { compareStrings } from "@terrane/values";
import { compareBody } from "./internal/diff/blocks.ts";
import { compareValues, guarded } from "./internal/diff/values.ts";
import { paletteOf } from "./internal/palette.ts";
import { draw } from "./internal/standard/draw.ts";
import { blockHeader, objectName } from "./internal/standard/heading.ts";
import { penOf } from "./internal/standard/pen.ts";
import { nameText } from "./internal/text.ts";
import { revealInstance, revealSchemas } from "./internal/reveal.ts";
import type { TextOptions } from "./options.ts";

/** One instance: its current object, then those that are deposed. */
export function renderInstance(instance: StateInstance, schemas: Schemas, options: TextOptions = {}): string {
  return options.showSensitive
    ? instanceText(revealInstance(instance), revealSchemas(schemas), options)
    : instanceText(instance, schemas, options);
}

function instanceText(instance: StateInstance, schemas: Schemas, options: TextOptions): string {
  const { address, provider, current } = instance;
  const schema = schemaOf(schemas, provider.config.source, address.resource);
  const pen = penOf(paletteOf(options), true);
  const objectText = (object: StateObject, deposed?: string): string => {
    const value = storedValue(object, schema);
    const diff = guarded({ before: value, after: value, thorough: false }, (site) => compareBody(site, schema?.block));
    const note =
      deposed !== undefined
        ? objectName({ address, deposed }).slice(objectName({ address }).length)
        : object.tainted
          ? " (tainted)"
          : "";
    return `# ${objectName({ address })}:${note}\n${blockHeader(address)} ${draw(diff, pen)}\n`;
  };
  const deposed = [...instance.deposed]
    .toSorted((a, b) => compareStrings(a[0], b[0]))
    .map(([key, object]) => objectText(object, key));
  return (current ? [objectText(current), ...deposed] : deposed).join("\n");
}

/** Every instance, module by module, then the outputs. */
export function renderState(state: State, schemas: Schemas, options: TextOptions = {}): string {
  if (holdsNothing(state)) return "The state file is empty. No resources are represented.\n";
  const modules = new Map<string, string[]>();
  for (const instance of listInstances(state)) {
    const module = formatModule(instance.address.module);
    const text = renderInstance(instance, schemas, options);
    if (modules.get(module)?.push(text) === undefined) modules.set(module, [text]);
  }
  const resources = [...modules]
    .toSorted((a, b) => compareStrings(a[0], b[0]))
    .map(([, texts]) => texts.join("\n"))
    .join("\n\n");
  const pen = penOf(paletteOf(options), true);
  const outputs = [...state.outputs]
    .toSorted((a, b) => compareStrings(a[0], b[0]))
    .map(
      ([name, { value, sensitive }]) =>
        `${nameText(name)} = ${draw(compareValues({ before: value, after: value, thorough: false }, value.type, sensitive && !options.showSensitive), pen)}\n`,
    );
  return outputs.length === 0 ? resources : `${resources}\n\nOutputs:\n\n${outputs.join("")}`;
}
