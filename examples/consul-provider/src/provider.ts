/** A provider for Consul keys. */
import {
  ArgumentError,
  block,
  computed,
  defineProvider,
  optional,
  required,
  type State,
  t,
} from "@terrane/provider-kit";
import { Store } from "./store.ts";

/** A URL would resolve `.` and `..` to some other key. */
const plainPath = (path: string): string | undefined =>
  path.split("/").some((segment) => ["", ".", ".."].includes(segment))
    ? 'no part between slashes may be empty, "." or ".."'
    : undefined;

const keyFields = {
  name: required(t.string, { validate: plainPath }),
  value: optional(t.string, { description: "What to write. Without it, the key is only read." }),
  default: optional(t.string, { description: "What a key that is only read counts as while it does not exist." }),
};
type Key = State<typeof keyFields>;

const valuesOf = (keys: readonly Key[], found: ReadonlyMap<string, string>): Record<string, string | null> =>
  Object.fromEntries(keys.map((key) => [key.name, found.get(key.name) ?? key.default]));

const isWritten = (key: Key): boolean => key.value !== null;

/** Takes the keys under a prefix from `before` to `after`, and reports the keys that exist after each step. */
async function write(
  store: Store,
  prefix: string,
  before: readonly Key[],
  after: readonly Key[],
  done: (keys: Key[]) => void,
): Promise<void> {
  const current = new Map(before.map((key) => [key.name, key]));
  for (const key of after) {
    if (key.value !== null && key.value !== current.get(key.name)?.value)
      await store.put(`${prefix}/${key.name}`, key.value);
    done([...current.set(key.name, key).values()]);
  }
  for (const key of before.filter(({ name }) => !after.some((kept) => kept.name === name))) {
    if (isWritten(key)) await store.delete(`${prefix}/${key.name}`);
    current.delete(key.name);
    done([...current.values()]);
  }
}

/** The definition, which runs in this process or as a plugin. */
export const consul = defineProvider({
  schema: {
    address: optional(t.string, { description: "The agent. The default is `CONSUL_HTTP_ADDR`." }),
    token: optional(t.string, { sensitive: true, description: "The default is `CONSUL_HTTP_TOKEN`." }),
  },
  configure: (config) => {
    const address = config.address ?? process.env["CONSUL_HTTP_ADDR"];
    if (!address) throw new ArgumentError({ argument: "address", message: "Set address, or CONSUL_HTTP_ADDR." });
    return new Store(address, config.token ?? process.env["CONSUL_HTTP_TOKEN"]);
  },
})
  .resource("consul_keys", {
    description: "Writes and reads some of the keys under a prefix, and leaves the others alone.",
    schema: {
      prefix: required(t.string, { forcesReplacement: true, validate: plainPath }),
      key: block(t.set(t.object(keyFields))),
      var: computed(t.map(t.nullable(t.string)), { computedWhen: ["key"], description: "The value of each key." }),
    },
    computedKeys: { var: ({ key }) => key.map(({ name }) => name) },
    validate: ({ key }) =>
      new Set(key.map(({ name }) => name)).size < key.length ? "Two keys have one name." : undefined,
    create: async ({ client, planned: { prefix, key }, record }) => {
      await write(client, prefix, [], key, (written) => record({ key: written }));
      return { var: valuesOf(key, await client.list(`${prefix}/`)) };
    },
    read: async ({ client, state }) => {
      const found = await client.list(`${state.prefix}/`);
      const key = state.key
        .filter((one) => !isWritten(one) || found.has(one.name))
        .map((one) => (isWritten(one) ? { ...one, value: found.get(one.name) ?? null } : one));
      return { key, var: valuesOf(key, found) };
    },
    update: async ({ client, state, planned: { prefix, key }, record }) => {
      await write(client, prefix, state.key, key, (written) => record({ key: written }));
      return { var: valuesOf(key, await client.list(`${prefix}/`)) };
    },
    delete: ({ client, state, record }) => write(client, state.prefix, state.key, [], (left) => record({ key: left })),
    import: async ({ client, id }) => {
      const found = [...(await client.list(`${id}/`))].filter(([name]) => !plainPath(name));
      if (found.length === 0) throw new Error(`There are no keys under ${id}/.`);
      return { prefix: id, key: found.map(([name, value]) => ({ name, value })) };
    },
  })
  .dataSource("consul_key", {
    schema: { path: required(t.string, { validate: plainPath }), value: computed(t.nullable(t.string)) },
    read: async ({ client, config }) => ({ value: (await client.get(config.path)) ?? null }),
  });
