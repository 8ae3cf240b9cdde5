/** What a plugin prints: its end is kept for when the plugin fails, and all of it goes to the log if there is one. */

const KEPT_BYTES = 1 << 16;
const SHOWN_LINES = 40;

/** Routine log lines may quote requests and their secrets, and say little about a crash. */
const routine = /^\{.*"@level":"(trace|debug|info)"|^[\d/:.TZ+ -]*\[(TRACE|DEBUG|INFO)\]/;

/** The recent output of one plugin. */
export class Output {
  readonly #log: ((line: string) => void) | undefined;
  readonly #chunks: Uint8Array[] = [];
  #size = 0;
  #cut = false;
  #partial = "";

  constructor(log: ((line: string) => void) | undefined) {
    this.#log = log;
  }

  /** Takes the next piece of output. */
  readonly add = (chunk: Uint8Array): void => {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    while (this.#size - (this.#chunks[0]?.length ?? 0) > KEPT_BYTES) {
      this.#size -= this.#chunks.shift()?.length ?? 0;
      this.#cut = true;
    }
    if (!this.#log) return;
    const lines = (this.#partial + Buffer.from(chunk).toString()).split("\n");
    this.#partial = (lines.at(-1)?.length ?? 0) > KEPT_BYTES ? "" : (lines.pop() ?? "");
    for (const line of lines) this.#log(line);
  };

  /** A paragraph with the last lines or, after a Go panic, whose cause comes first, the lines from there. */
  describe(): string {
    const all = Buffer.concat(this.#chunks)
      .toString()
      .split(/\r?\n/)
      .slice(this.#cut ? 1 : 0);
    const lines = all.filter((line) => line.trim() && !routine.test(line));
    if (lines.length === 0) return "It printed nothing about why.";
    const panic = lines.findLastIndex((line) => /^(panic|fatal error): /.test(line));
    const shown = panic < 0 ? lines.slice(-SHOWN_LINES) : lines.slice(panic, panic + SHOWN_LINES);
    const printable = (line: string): string => line.slice(0, 500).replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, "?");
    return `The end of its output:\n\n${shown.map((line) => `  ${printable(line)}`).join("\n")}`;
  }
}
