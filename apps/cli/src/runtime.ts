/**
 * Fitting Node to a machine with few cores. V8's flags are left alone: changing one while the process runs races with
 * its compiler's threads, and can crash it.
 */
import { readdirSync } from "node:fs";
import { availableParallelism, getPriority, setPriority } from "node:os";

/** Node starts this many threads for V8's compiler and collector, whatever the machine. */
const HELPER_THREADS = 4;
const LOWER_BY = 10;
const LOWEST = 19;

/**
 * With fewer cores than threads, the helpers keep the main thread and the providers waiting for a quarter of a large
 * run. Linux gives each thread a priority of its own, so there the helpers are made to give way.
 */
export function favourMainThread(): void {
  if (process.platform !== "linux" || availableParallelism() > HELPER_THREADS) return;
  try {
    const priority = Math.min(LOWEST, getPriority() + LOWER_BY);
    for (const thread of readdirSync("/proc/self/task").map(Number))
      if (thread !== process.pid) setPriority(thread, priority);
  } catch {
    // Without /proc, or without the right, the run only takes longer.
  }
}
