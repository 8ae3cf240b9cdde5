/** A codemod: raises the pinned version in every call of one module, and leaves each other byte as it is. */
import { compareVersions, parseVersion } from "@terrane/configs";
import { editSource, evaluate, type NativeBody, simpleContext } from "@terrane/hcl";
import { stringValue } from "@terrane/values";
import * as Result from "effect/Result";

function constantText(body: NativeBody, name: string): string | undefined {
  const expression = body.attributes.find((attribute) => attribute.name === name)?.expression;
  const value = expression && evaluate(expression, simpleContext({}), []);
  return value?.kind === "string" ? value.value : undefined;
}

/** The file's text with older pins of `source` set to `version`. A range, or a newer pin, stays. It throws on a syntax error. */
export function raiseVersions(text: string, source: string, version: string): string {
  const wanted = parseVersion(version);
  if (!wanted) throw new Error(`${version} is not a version.`);
  const edited = editSource(text, (editor) => {
    for (const { type, body } of editor.body.blocks) {
      if (type !== "module" || constantText(body, "source") !== source) continue;
      const pinned = parseVersion(constantText(body, "version") ?? "");
      if (pinned && compareVersions(pinned, wanted) < 0) editor.set(body, "version", stringValue(version));
    }
  });
  return Result.getOrThrow(edited);
}
