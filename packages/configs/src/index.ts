export type { Config } from "./config.ts";
export type * from "./module.ts";
export type { ModuleRequest, ModuleSource, Sources } from "./source.ts";
export {
  admitsVersion,
  compareVersions,
  parseVersion,
  parseVersionConstraint,
  type Version,
  type VersionConstraint,
  type VersionTerm,
} from "./version.ts";
