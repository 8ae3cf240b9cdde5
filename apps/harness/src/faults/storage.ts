/** A store for the `http` backend, on loopback, that can break. */
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** How writes go: well, refused, or stored although the answer says otherwise. */
export type Health = "sound" | "refusing" | "misleading";

/** A running store. */
export interface Storage {
  health: Health;
  readonly address: string;
  close(): void;
}

/** Starts an empty store. */
export async function startStorage(): Promise<Storage> {
  let state: Buffer | undefined;
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    if (request.method === "GET") return void response.writeHead(state ? 200 : 404).end(state);
    if (storage.health !== "refusing") state = body;
    response.writeHead(storage.health === "sound" ? 200 : 500).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const bound = server.address();
  const storage: Storage = {
    health: "sound",
    address: `http://127.0.0.1:${typeof bound === "object" ? bound?.port : ""}/state`,
    close: () => server.close().closeAllConnections(),
  };
  return storage;
}
