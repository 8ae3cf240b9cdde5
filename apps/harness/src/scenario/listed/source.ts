/** Finds and edits blocks in generated files, where each top-level block starts and ends in the first column. */
import type { Snapshot } from "../format.ts";
import { localModules } from "../play.ts";
import { instanceAt } from "./rule.ts";

/** A top-level block, with its lines counted from 1. */
export interface SourceBlock {
  readonly file: string;
  readonly first: number;
  readonly last: number;
  readonly text: string;
}

/** The block around a place such as `main.tf:3`. */
export function blockAround(files: Snapshot, place: string): SourceBlock {
  const [file = "", line] = place.split(":");
  const lines = files[file]?.split("\n") ?? [];
  const first = lines.slice(0, Number(line)).findLastIndex((text) => /^\w/.test(text)) + 1;
  const last = lines.indexOf("}", first) + 1;
  return { file, first, last, text: lines.slice(first - 1, last).join("\n") };
}

/** The block that declares an instance, unless it is gone. */
export function blockOf(files: Snapshot, address: string): SourceBlock | undefined {
  const { module, resource } = instanceAt(address);
  const key = module.map(({ name }) => name).join(".");
  const directory = localModules(files).find(({ Key }) => Key === key)?.Dir;
  const file = directory === "." ? "main.tf" : `${directory}/main.tf`;
  const header = `${resource.mode === "data" ? "data" : "resource"} "${resource.type}" "${resource.name}" {`;
  const index = files[file]?.split("\n").indexOf(header) ?? -1;
  return index < 0 ? undefined : blockAround(files, `${file}:${index + 1}`);
}

/** Whether a place lies in the block of one of these instances. */
export function isInBlockOf(files: Snapshot, addresses: readonly string[], place: string | undefined): boolean {
  const around = place === undefined ? undefined : blockAround(files, place);
  return addresses.some((address) => {
    const block = blockOf(files, address);
    return block !== undefined && block.file === around?.file && block.first === around.first;
  });
}

/** The files with a block's text replaced. It is padded to as many lines, so that errors keep their places. */
export function withBlock(files: Snapshot, { file, first, last }: SourceBlock, text: string): Snapshot {
  const lines = files[file]!.split("\n");
  const length = last - first + 1;
  const given = text.split("\n");
  lines.splice(first - 1, length, ...Array.from({ length }, (_, index) => given[index] ?? ""));
  return { ...files, [file]: lines.join("\n") };
}

/** The files without a block's `ignore_changes`. */
export function withoutIgnoring(files: Snapshot, block: SourceBlock): Snapshot {
  return withBlock(files, block, block.text.replace(/ignore_changes = .*/, ""));
}

/** Whether the block of an instance triggers an action before a change. */
export function triggersBefore(files: Snapshot, address: string): boolean {
  return /events = .*before_/.test(blockOf(files, address)?.text ?? "");
}
