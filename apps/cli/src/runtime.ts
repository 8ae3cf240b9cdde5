/**
 * Fitting Node to a machine with few cores. V8's flags are left alone: changing one while the process runs races with
 * its compiler's threads, and can crash it.
 */
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism, getPriority, setPriority } from "node:os";

/** Node starts this many threads for V8's compiler and collector, whatever the machine. */
const HELPER_THREADS = 4;
const LOWER_BY = 10;
const LOWEST = 19;

/** How many threads of the whole machine run or wait for a core just now, this one included. */
function runnableThreads(): number {
  return Number.parseInt(readFileSync("/proc/loadavg", "latin1").split(" ")[3] ?? "", 10);
}

/**
 * With fewer cores than threads, the helpers keep the main thread and the providers waiting. Linux gives each thread a
 * priority of its own, so there all but the main one are made to give way; what that one starts later keeps its priority.
 * On a busy machine the helpers would starve, so they are left as they are.
 */
export function favourMainThread(): void {
  try {
    const cores = availableParallelism();
    if (process.platform !== "linux" || cores > HELPER_THREADS || !(runnableThreads() <= cores)) return;
    const priority = Math.min(LOWEST, getPriority() + LOWER_BY);
    for (const thread of readdirSync("/proc/self/task").map(Number))
      if (thread !== process.pid) setPriority(thread, priority);
  } catch {
    // Without /proc, or without the right, the run only takes longer.
  }
}
