/** A preview environment: made for one branch, used, and destroyed whatever comes of the use. */
import { formatAddress } from "@terrane/addrs";
import { apply, destroy, init, memoryBackend, type Outputs, type ProjectOptions } from "@terrane/node/promises";

/** Applies the configuration in `directory` with `var.branch` set, and lends its outputs to `use`. */
export async function withPreview<A>(
  directory: string,
  branch: string,
  use: (outputs: Outputs) => Promise<A>,
): Promise<A> {
  const project: ProjectOptions = {
    directory,
    variables: { branch },
    // The state lives as long as this call. Use the configuration's own backend for a preview that must outlive a crash.
    backend: memoryBackend(),
    onEvent(event) {
      if (event.kind === "step-finished") console.log(`[${branch}] ${event.step} ${formatAddress(event.address)}`);
    },
  };
  await init(project);
  try {
    return await use((await apply(project)).outputs);
  } finally {
    await destroy(project);
  }
}
