/** AWS's chain of credentials, in OpenTofu's order. AWS's own library is loaded only for the links that need it. */
import type { BackendOptions } from "../../../backend.ts";
import { StorageError } from "../../driver.ts";
import type { HttpClient } from "../../http-client.ts";
import type { Settings } from "../../settings.ts";
import type { Endpoint } from "./endpoints.ts";
import type { Profile } from "./profile.ts";
import { type CredentialSource, type Credentials, Service } from "./service.ts";
import { assumeRole, requireAccount, roleParameters } from "./sts.ts";

const RENEWAL_MILLISECONDS = 5 * 60_000;
/** A profile that has one of these gives credentials. */
const PROFILE_SOURCES = [
  "aws_access_key_id",
  "role_arn",
  "credential_process",
  "sso_session",
  "sso_start_url",
  "login_session",
];

/** What finding credentials takes. */
export interface Surroundings {
  readonly settings: Settings;
  readonly options: BackendOptions;
  readonly profile: Profile;
  readonly client: HttpClient;
  readonly sts: Endpoint;
}

type Fetch = () => Promise<Credentials>;

function fixed(credentials: Credentials): CredentialSource {
  return { get: async () => credentials, renew: () => false };
}

function keysOf(accessKeyId?: string, secretAccessKey?: string, sessionToken?: string): Credentials | undefined {
  return accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
}

function webIdentity({ settings, options, client, sts }: Surroundings): Fetch {
  const role = settings.nested("assume_role_with_web_identity");
  role.atMostOne("web_identity_token", "web_identity_token_file");
  const parameters = {
    ...roleParameters(role),
    RoleArn: role.required("role_arn", "AWS_ROLE_ARN"),
    RoleSessionName: role.string("session_name", "AWS_ROLE_SESSION_NAME") ?? `terrane-${Date.now()}`,
  };
  // The file is read each time, because its owner replaces the token before that expires.
  const token = (): string =>
    role.string("web_identity_token") ??
    role.file(options.directory, "web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE")?.toString().trim() ??
    role.required("web_identity_token", "AWS_WEB_IDENTITY_TOKEN");
  return () => assumeRole(new Service(client, sts, undefined), { ...parameters, WebIdentityToken: token() });
}

async function fromProfile({ profile, client, sts }: Surroundings): Promise<Credentials> {
  const { name, filepath, configFilepath, values } = profile;
  const { fromIni } = await import("@aws-sdk/credential-providers");
  const { agent } = await client.route(sts.url);
  const requestHandler = sts.url.protocol === "https:" ? { httpsAgent: agent } : { httpAgent: agent };
  const clientConfig = {
    requestHandler,
    ...(values.role_arn && { region: sts.region, ...(sts.custom && { endpoint: sts.url.href }) }),
  };
  return fromIni({ profile: name, filepath, configFilepath, ignoreCache: true, clientConfig })();
}

async function fromMachine({ settings, options: { env } }: Surroundings): Promise<Credentials> {
  const advice = "No AWS credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or name a profile.";
  if (env.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI || env.AWS_CONTAINER_CREDENTIALS_FULL_URI) {
    return (await import("@aws-sdk/credential-providers")).fromHttp({
      awsContainerCredentialsRelativeUri: env.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI ?? "",
      awsContainerCredentialsFullUri: env.AWS_CONTAINER_CREDENTIALS_FULL_URI ?? "",
      awsContainerAuthorizationToken: env.AWS_CONTAINER_AUTHORIZATION_TOKEN ?? "",
      awsContainerAuthorizationTokenFile: env.AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE ?? "",
    })();
  }
  if (settings.boolean("skip_metadata_api_check", "AWS_EC2_METADATA_DISABLED")) throw new StorageError(advice);
  const { fromInstanceMetadata } = await import("@aws-sdk/credential-providers");
  return fromInstanceMetadata({ timeout: 1000, maxRetries: 1 })().catch(() => {
    throw new StorageError(`${advice} The instance metadata service gave none either.`);
  });
}

/** The first link of the chain that applies. A profile in the block outranks keys in the environment; AWS_PROFILE does not. */
function firstLink(around: Surroundings): Fetch {
  const { settings, options, profile } = around;
  const { env } = options;
  if (settings.has("assume_role_with_web_identity")) return webIdentity(around);
  const [accessKey, secretKey] = [settings.string("access_key"), settings.string("secret_key")];
  if (!accessKey !== !secretKey) throw new StorageError('Set both "access_key" and "secret_key", or neither.');
  const named = settings.string("profile") !== undefined;
  const keys =
    keysOf(accessKey, secretKey, settings.string("token")) ??
    (named
      ? undefined
      : keysOf(
          env.AWS_ACCESS_KEY_ID || env.AWS_ACCESS_KEY,
          env.AWS_SECRET_ACCESS_KEY || env.AWS_SECRET_KEY,
          env.AWS_SESSION_TOKEN,
        ));
  if (keys) return async () => keys;
  if (!named && env.AWS_WEB_IDENTITY_TOKEN_FILE) return webIdentity(around);
  return PROFILE_SOURCES.some((key) => profile.values[key]) ? () => fromProfile(around) : () => fromMachine(around);
}

/** The backend's credentials, fetched when first needed and again before they expire. Wrong arguments are thrown. */
export function credentialSource(around: Surroundings): CredentialSource {
  const { settings, options, client, sts } = around;
  settings.atMostOne("assume_role", "role_arn");
  settings.atMostOne("allowed_account_ids", "forbidden_account_ids");
  for (const name of ["ec2_metadata_service_endpoint", "ec2_metadata_service_endpoint_mode"]) {
    const variable = `AWS_${name.toUpperCase()}`;
    if (settings.string(name, variable) !== (options.env[variable] || undefined))
      throw new StorageError(`"${name}" is not supported. Set the variable ${variable} instead.`);
  }
  const base = firstLink(around);
  const role = settings.has("assume_role")
    ? roleParameters(settings.nested("assume_role"))
    : roleParameters(settings, "assume_role_");
  if (settings.has("assume_role")) settings.nested("assume_role").required("role_arn");
  let held: Credentials | undefined;
  return {
    get: async () => {
      if (held && !(Number(held.expiration) - Date.now() < RENEWAL_MILLISECONDS)) return held;
      let fresh = await base();
      if (role.RoleArn) fresh = await assumeRole(new Service(client, sts, fixed(fresh)), role);
      await requireAccount(new Service(client, sts, fixed(fresh)), settings);
      return (held = fresh);
    },
    renew: () => {
      const expires = held?.expiration !== undefined;
      held = undefined;
      return expires;
    },
  };
}
