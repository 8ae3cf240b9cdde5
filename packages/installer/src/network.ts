/** The proxy and the authorities that the environment asks for, for other clients of the network. */
export { proxyFor } from "./internal/net/proxy.ts";
export { loadTrust } from "./internal/net/trust.ts";
