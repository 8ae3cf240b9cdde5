export { attachedProvider, parseReattach, type Reattach } from "./attached-provider.ts";
export type { PluginProvider } from "./internal/client/instances.ts";
export { type PluginOptions, pluginProvider } from "./plugin-provider.ts";
