/** Bringing a stored state up to date with the journal of an apply that did not finish, and saying what happened. */
import { createHash } from "node:crypto";
import { formatAddress } from "@terrane/addrs";
import { type Diagnostic, failure, warning } from "@terrane/diagnostics";
import { type Operation, type State, type StateInstance, serializeInstance } from "@terrane/states";
import type { Cipher } from "../../cipher.ts";
import { sentenceOf } from "../attempt.ts";
import { readIfPresent } from "../files.ts";
import { processFate, processMark } from "../process-mark.ts";
import { readLines } from "./lines.ts";
import { type Replay, replay } from "./records.ts";

/** A state with all that its journal adds. */
export interface Recovery {
  readonly state: State;
  readonly inFlight: readonly Operation[];
  readonly diagnostics: readonly Diagnostic[];
  /** Whether the journal holds results that belong to another state, and so must be kept. */
  readonly stranded: boolean;
}

/** The digest by which a journal knows a snapshot. */
export function digestOf(data: Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

function doubtLine({ address, action, deposed }: Operation): string {
  return `  ${action} ${formatAddress(address)}${deposed === undefined ? "" : ` (deposed object ${deposed})`}`;
}

function doubtWarning(inFlight: readonly Operation[]): Diagnostic {
  const created = inFlight.find(({ action }) => action === "create");
  const paragraphs = [
    `An earlier apply ended before its providers answered these, so each may or may not have happened:`,
    inFlight.map(doubtLine).join("\n"),
    created &&
      "An object that was being created may exist without being in the state. Look for it in the service's console " +
        "or API. If it is there, delete it, or import it before the next apply makes another:\n" +
        `  terrane import '${formatAddress(created.address).replaceAll("'", "'\\''")}' ID`,
    inFlight.some(({ action }) => action !== "create") &&
      "An update or a deletion needs nothing from you: the next plan reads the object and shows what is left to do.",
  ];
  return warning("Operations were in flight", paragraphs.filter(Boolean).join("\n\n"));
}

function strandedWarning(path: string, addresses: readonly string[]): Diagnostic {
  return warning(
    "The results of an unfinished apply were not recovered",
    `The state was replaced after that apply, so its journal, ${path}, no longer fits. It recorded these differently ` +
      `from the state:\n\n${addresses.map((address) => `  ${address}`).join("\n")}\n\nCheck each, and import any object ` +
      'that the state lacks. The next change to the state renames the journal to end in ".unused", and keeps it.',
  );
}

function differs(a: StateInstance | undefined, b: StateInstance | undefined): boolean {
  return a && b ? serializeInstance(a) !== serializeInstance(b) : a !== b;
}

function readJournal(
  path: string,
  cipher: Cipher,
  stored: State,
  data: Uint8Array,
): (Replay & { live: boolean }) | undefined {
  try {
    const content = readIfPresent(path);
    const journal = content && readLines(content, cipher);
    if (!journal) return undefined;
    const { lineage, process } = journal.header;
    const snapshot = lineage === stored.lineage ? { serial: stored.serial, sha256: () => digestOf(data) } : undefined;
    return {
      ...replay(journal.records, snapshot),
      live: processFate(process) === "running" && process !== processMark(),
    };
  } catch (problem) {
    throw failure(
      "Cannot read the journal of an unfinished apply",
      `${path}: ${sentenceOf(problem)}\n\nIt may record objects that the state lacks, so nothing was changed. To go on ` +
        "without it, check what the apply made, move the file elsewhere, and import what the state lacks.",
    );
  }
}

/** Replays the journal at a path, if there is one, onto the state that was read from `data`. Damage is thrown. */
export function recover(path: string | undefined, cipher: Cipher, stored: State, data: Uint8Array): Recovery {
  const journal = path === undefined ? undefined : readJournal(path, cipher, stored, data);
  if (!path || !journal) return { state: stored, inFlight: [], diagnostics: [], stranded: false };
  const changes = [...journal.results].filter(([address, instance]) =>
    differs(instance, stored.instances.get(address)),
  );
  const diagnostics: Diagnostic[] = [];
  let state = stored;
  if (changes.length > 0 && journal.bound) {
    const instances = new Map(stored.instances);
    for (const [address, instance] of changes) {
      if (instance) instances.set(address, instance);
      else instances.delete(address);
    }
    // Another content needs another serial, or a plan made from the stored state would pass for a fresh one.
    state = { ...stored, instances, serial: stored.serial + 1 };
    diagnostics.push(
      warning(
        "Recovered the results of an unfinished apply",
        `An apply ended before it saved the state. Its journal, ${path}, held results for ${changes.length} ` +
          `${changes.length === 1 ? "instance" : "instances"}, and they are included here. The next apply stores them; ` +
          "until then, other machines and other programs do not see them.",
      ),
    );
  }
  const stranded = changes.length > 0 && !journal.bound;
  if (stranded)
    diagnostics.push(
      strandedWarning(
        path,
        changes.map(([address]) => address),
      ),
    );
  if (journal.inFlight.length > 0) diagnostics.push(doubtWarning(journal.inFlight));
  // The journal of an apply that is still running tells of no accident.
  return { state, inFlight: journal.inFlight, diagnostics: journal.live ? [] : diagnostics, stranded };
}
