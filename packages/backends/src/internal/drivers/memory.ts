/** States in this process's memory. */
import { DEFAULT_WORKSPACE, type Driver } from "../driver.ts";
import { type LockInfo, requireLockId } from "../lock-info.ts";

/** A driver whose default workspace starts with the given file. */
export function memoryDriver(initial: Uint8Array | undefined): Driver {
  const states = new Map([[DEFAULT_WORKSPACE, initial]]);
  const locks = new Map<string, LockInfo>();
  return {
    retryDelays: [],
    workspaces: { list: async () => [...states.keys()], delete: async (name) => void states.delete(name) },
    storage: (workspace) => {
      const forceUnlock = async (id: string): Promise<void> => {
        requireLockId(locks.get(workspace), id);
        locks.delete(workspace);
      };
      return {
        location: `memory:${workspace}`,
        read: async () => states.get(workspace),
        write: async (data) => void states.set(workspace, data),
        tryLock: async (info) => locks.get(workspace) ?? void locks.set(workspace, info),
        unlock: (info) => forceUnlock(info.ID),
        forceUnlock,
      };
    },
  };
}
