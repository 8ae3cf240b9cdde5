/** Splitting an address into its names and keys, and reading those in order. Everything here throws AddressError. */
import type { InstanceKey, ModuleStep } from "../address.ts";
import { AddressError } from "../error.ts";
import { unquote } from "./quoting.ts";

/** One part of an address: a name after a dot, or a key in brackets. */
export type AddressStep = { readonly name: string } | { readonly key: string | number };

const ASCII_NAME = /[A-Za-z_][\w-]*(?![\w\u0080-\uffff-])/y;
const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Stops parsing with a message. */
export function refuse(message: string): never {
  throw new AddressError({ message });
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (text[at] === " " || text[at] === "\t" || text[at] === "\n" || text[at] === "\r") at++;
  return at;
}

function keyAt(text: string, at: number): { readonly key: string | number; readonly end: number } {
  if (text[at] === '"') return unquote(text, at);
  const digits =
    matchAt(NUMBER, text, at) ??
    refuse(`A key is a whole number or a string in double quotes. In a shell, keep the quotes: 'a.b["key"]'.`);
  return { key: Number(digits), end: at + digits.length };
}

/** The steps of a printed address. */
export function splitSteps(text: string): AddressStep[] {
  const steps: AddressStep[] = [];
  let at = skipSpace(text, 0);
  while (at < text.length) {
    if (steps.length > 0 && text[at] === "[") {
      const { key, end } = keyAt(text, skipSpace(text, at + 1));
      at = skipSpace(text, end);
      if (text[at++] !== "]") refuse("A key lacks its closing bracket.");
      steps.push({ key });
    } else {
      if (steps.length > 0 && text[at++] !== ".") refuse(`A dot or a bracket must stand at character ${at}.`);
      at = skipSpace(text, at);
      const name =
        matchAt(ASCII_NAME, text, at) ??
        matchAt(/[\p{ID_Start}_][\p{ID_Continue}-]*/uy, text, at) ??
        refuse(`A name must start at character ${at + 1}. An index goes in brackets, as in a.b[0].`);
      steps.push({ name });
      at += name.length;
    }
    at = skipSpace(text, at);
  }
  return steps;
}

/** A place in a list of steps. */
export class StepReader {
  readonly #steps: readonly AddressStep[];
  #at = 0;

  constructor(steps: readonly AddressStep[]) {
    this.#steps = steps;
  }

  /** Whether every step is used up. */
  get done(): boolean {
    return this.#at >= this.#steps.length;
  }

  /** Takes the next step if it is the given name. */
  accept(keyword: string): boolean {
    const step = this.#steps[this.#at];
    if (!step || !("name" in step) || step.name !== keyword) return false;
    this.#at++;
    return true;
  }

  /** Takes a name, or refuses with the message. */
  name(message: string): string {
    const step = this.#steps[this.#at++];
    return step && "name" in step ? step.name : refuse(message);
  }

  /** Takes a key, if one is next. */
  key(): InstanceKey {
    const step = this.#steps[this.#at];
    if (!step || !("key" in step)) return undefined;
    this.#at++;
    if (typeof step.key === "string" || (Number.isSafeInteger(step.key) && step.key >= 0)) return step.key;
    return refuse("An index must be a whole number, zero or more.");
  }

  /** Takes the `module.NAME[KEY]` steps that come next. */
  module(): ModuleStep[] {
    const module: ModuleStep[] = [];
    while (this.accept("module")) {
      module.push({ name: this.name('The name of a module call must follow "module.".'), key: this.key() });
    }
    return module;
  }
}
