/** The client's end of mutual TLS, loaded only for plugins that need it. */
import type { NetConnectOpts, Socket } from "node:net";
import { connect } from "node:tls";
import { newIdentity, toPem } from "../wire/certificate.ts";

/** A certificate to give a plugin, and a way to connect that trusts only the one that the plugin gives back, in base64. */
export function clientTls(): { readonly cert: string; connect(target: NetConnectOpts, theirs: string): Socket } {
  const { key, cert } = newIdentity();
  return {
    cert,
    connect: (target, theirs) =>
      connect({
        ...target,
        key,
        cert,
        ca: toPem(Buffer.from(theirs, "base64")),
        servername: "localhost",
        ALPNProtocols: ["h2"],
        rejectUnauthorized: true,
      }),
  };
}
