/** States in a bucket of S3, or of a server that speaks its protocol. */
import { posix } from "node:path";
import type { BackendOptions } from "../../../backend.ts";
import { backoff, DEFAULT_WORKSPACE, type MakeDriver, StorageError } from "../../driver.ts";
import { HttpClient } from "../../http-client.ts";
import type { Settings } from "../../settings.ts";
import { Bucket } from "./bucket.ts";
import { credentialSource } from "./credentials.ts";
import { bucketEndpoint, endpointOf } from "./endpoints.ts";
import { LockTable } from "./lock-table.ts";
import { findProfile, type Profile } from "./profile.ts";
import { Service, unless } from "./service.ts";
import { type S3Place, S3Storage } from "./storage.ts";

const USUAL_PREFIX = "env:";

function clientOf(settings: Settings, { directory, env }: BackendOptions): HttpClient {
  const proxies = ["http_proxy", "https_proxy", "no_proxy"].map((name) => [
    name.toUpperCase(),
    settings.string(name, name.toUpperCase()),
  ]);
  return new HttpClient(
    { directory, env: { ...env, ...Object.fromEntries(proxies) } },
    {
      ca: settings.file(directory, "custom_ca_bundle", "AWS_CA_BUNDLE"),
      rejectUnauthorized: !settings.boolean("insecure"),
    },
  );
}

function placeOf(settings: Settings, options: BackendOptions, profile: Profile, client: HttpClient): S3Place {
  const bucketName = settings.required("bucket");
  if (bucketName.startsWith("arn:") || bucketName.endsWith("--x-s3"))
    throw new StorageError(
      "Access points and directory buckets are not supported. Name a general purpose bucket, or an access point's alias.",
    );
  const credentials = credentialSource({
    settings,
    options,
    profile,
    client,
    sts: endpointOf("sts", settings, profile),
  });
  const pathStyle = settings.boolean("use_path_style") ?? settings.boolean("force_path_style") ?? false;
  const s3 = new Service(
    client,
    bucketEndpoint(endpointOf("s3", settings, profile), bucketName, pathStyle),
    credentials,
  );
  const tableName = settings.string("dynamodb_table");
  return {
    bucketName,
    bucket: new Bucket(s3, settings),
    table: tableName
      ? new LockTable(new Service(client, endpointOf("dynamodb", settings, profile), credentials), tableName)
      : undefined,
    useLockFile: settings.boolean("use_lockfile") ?? false,
  };
}

/** The `s3` backend. */
export const makeDriver: MakeDriver = async (settings, options) => {
  const key = settings.required("key");
  const prefix = settings.has("workspace_key_prefix") ? (settings.string("workspace_key_prefix") ?? "") : USUAL_PREFIX;
  for (const [name, path] of Object.entries({ key, workspace_key_prefix: prefix }))
    if (/^\/|\/$/.test(path)) throw new StorageError(`"${name}" must not start or end with a slash.`);
  const client = clientOf(settings, options);
  const place = placeOf(settings, options, await findProfile(settings, options), client);
  const keyOf = (name: string): string => (name === DEFAULT_WORKSPACE ? key : posix.join(prefix, name, key));
  const folder = prefix && `${prefix}/`;
  return {
    storage: (name) => new S3Storage(place, keyOf(name)),
    workspaces: {
      list: async () => {
        const listing = place.bucket.keys(folder);
        // A policy for one state often allows no listing of a prefix that nobody asked for.
        const keys = await (prefix === USUAL_PREFIX ? unless("AccessDenied", listing) : listing);
        return (keys ?? []).flatMap((each) => {
          const name = each.slice(folder.length).split("/")[0]!;
          return keyOf(name) === each ? [name] : [];
        });
      },
      delete: (name) => new S3Storage(place, keyOf(name)).delete(),
    },
    retryDelays: backoff(settings.number("max_retries") ?? 5),
    close: () => client.close(),
  };
};
