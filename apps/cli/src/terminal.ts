/** The three standard streams, behind an interface that a test can stand in for. */
import { fstatSync, writeSync } from "node:fs";

/** Where a command reads and writes. */
export interface Terminal {
  out(text: string | Uint8Array): void;
  err(text: string): void;
  /** Whether a person is at standard input. */
  inputIsTerminal(): boolean;
  /** The size of the terminal that standard output goes to; undefined for a pipe or a file. */
  size(): { readonly columns: number; readonly rows: number } | undefined;
  /** The next line of input without its ending, or undefined once input is closed. A secret is not echoed. */
  readLine(options?: { readonly secret?: boolean }): Promise<string | undefined>;
  /** All of the input that is left. */
  readAll(): Promise<Uint8Array>;
}

const BATCH_MILLISECONDS = 20;
const BATCH_LENGTH = 1 << 16;
/** Major number 1, minor number 3. */
const LINUX_NULL_DEVICE = 0x103;

/** Node's own streams take milliseconds to set up, and may drop what is pending when the process exits. */
function write(descriptor: number, text: string | Uint8Array): void {
  if (process.platform === "win32" && isTerminal(descriptor)) {
    (descriptor === 1 ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at);
    } catch (problem) {
      // A reader that has gone away must not stop an apply half done.
      if ((problem as NodeJS.ErrnoException).code !== "EAGAIN") return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function isTerminal(descriptor: number): boolean {
  const file = fstatSync(descriptor);
  // Loading node:tty takes milliseconds, and the null device is the only other one that a stream is commonly sent to.
  if (!file.isCharacterDevice() || (process.platform === "linux" && file.rdev === LINUX_NULL_DEVICE)) return false;
  return process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** Reads a line in raw mode, in which the terminal neither echoes nor edits. */
async function readHidden(next: () => Promise<Buffer | undefined>): Promise<string | undefined> {
  const typed: string[] = [];
  process.stdin.setRawMode(true);
  try {
    for (let chunk = await next(); chunk; chunk = await next()) {
      for (const character of chunk.toString()) {
        if (character === "\r" || character === "\n") return typed.join("");
        if (character === "\x03" || character === "\x04") return undefined;
        if (character === "\x7f" || character === "\b") typed.pop();
        else typed.push(character);
      }
    }
    return undefined;
  } finally {
    process.stdin.setRawMode(false);
    write(1, "\n");
  }
}

/** Gathers what goes to a pipe or a file, since a write for each line of progress can cost more than the work. */
function batcher(): { add(text: string): void; flush(): void } {
  let held = "";
  let since = 0;
  const flush = (): void => {
    if (held !== "") write(1, held);
    held = "";
  };
  process.on("exit", flush);
  return {
    flush,
    add(text) {
      if (held === "") {
        since = Date.now();
        setTimeout(flush, BATCH_MILLISECONDS);
      }
      held += text;
      if (held.length > BATCH_LENGTH || Date.now() - since > BATCH_MILLISECONDS) flush();
    },
  };
}

/** The streams of this process. */
export function processTerminal(): Terminal {
  let chunks: AsyncIterator<Buffer> | undefined;
  let pending = Buffer.alloc(0);
  const toTerminal = isTerminal(1);
  const batch = batcher();
  const next = (): Promise<Buffer | undefined> =>
    (chunks ??= process.stdin[Symbol.asyncIterator]()).next().then(
      ({ value }) => value,
      () => undefined,
    );
  const take = (length: number): Buffer => {
    const taken = pending.subarray(0, length);
    pending = pending.subarray(length);
    return taken;
  };
  return {
    out(text) {
      if (!toTerminal && typeof text === "string" && text.length < BATCH_LENGTH) return batch.add(text);
      batch.flush();
      write(1, text);
    },
    err(text) {
      batch.flush();
      write(2, text);
    },
    inputIsTerminal: () => isTerminal(0),
    size: () => (toTerminal ? { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 } : undefined),
    async readLine({ secret = false } = {}) {
      if (secret && isTerminal(0)) return readHidden(next);
      while (!pending.includes("\n")) {
        const chunk = await next();
        if (!chunk) return pending.length === 0 ? undefined : take(pending.length).toString();
        pending = Buffer.concat([pending, chunk]);
      }
      return take(pending.indexOf("\n") + 1)
        .toString()
        .replace(/\r?\n$/, "");
    },
    async readAll() {
      const parts = [take(pending.length)];
      for (let chunk = await next(); chunk; chunk = await next()) parts.push(chunk);
      return Buffer.concat(parts);
    },
  };
}
