/** Assuming roles, and checking whose account this is. */
import { StorageError } from "../../driver.ts";
import type { Settings } from "../../settings.ts";
import { type Credentials, parseXml, type Service } from "./service.ts";

type Parameters = Readonly<Record<string, string | undefined>>;

async function ask<Answer>(sts: Service, Action: string, parameters: Parameters): Promise<Answer> {
  const given = Object.entries({ Action, Version: "2011-06-15", ...parameters }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as [string, string]],
  );
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  const body = await sts.call({ method: "POST", headers, body: new URLSearchParams(given).toString() });
  const answer = parseXml<Record<string, Record<string, Answer>>>(body)[`${Action}Response`]?.[`${Action}Result`];
  if (!answer) throw new StorageError("The server's answer is not that of STS.");
  return answer;
}

function secondsOf(duration: string | undefined): number | undefined {
  if (duration === undefined) return undefined;
  const [, hours = 0, minutes = 0, seconds = 0] = /^(?:([\d.]+)h)?(?:([\d.]+)m)?(?:(\d+)s)?$/.exec(duration) ?? [];
  const total = Math.round(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  if (total >= 900 && total <= 43_200) return total;
  throw new StorageError('The "duration" of a role must be from 15m to 12h, written as in "1h30m".');
}

/**
 * What STS is asked, from the arguments of a role. In their old form these stand in the backend's own block, and
 * some have the prefix `assume_role_`.
 */
export function roleParameters(role: Settings, prefix = ""): Parameters {
  const seconds = prefix ? role.number(`${prefix}duration_seconds`) : secondsOf(role.string("duration"));
  return {
    RoleArn: role.string("role_arn"),
    RoleSessionName: role.string("session_name") ?? `terrane-${Date.now()}`,
    DurationSeconds: seconds?.toString(),
    ExternalId: role.string("external_id"),
    Policy: role.string(`${prefix}policy`)?.trim(),
    ...Object.fromEntries([
      ...role.strings(`${prefix}policy_arns`).map((arn, at) => [`PolicyArns.member.${at + 1}.arn`, arn]),
      ...role.strings(`${prefix}transitive_tag_keys`).map((key, at) => [`TransitiveTagKeys.member.${at + 1}`, key]),
      ...role.pairs(`${prefix}tags`).flatMap(([key, value], at) => [
        [`Tags.member.${at + 1}.Key`, key],
        [`Tags.member.${at + 1}.Value`, value],
      ]),
    ]),
  };
}

/** The credentials of a role. With a `WebIdentityToken` among the parameters, that is what vouches for the caller. */
export async function assumeRole(sts: Service, parameters: Parameters): Promise<Credentials> {
  type Answer = { Credentials: Record<"AccessKeyId" | "SecretAccessKey" | "SessionToken" | "Expiration", string> };
  const action = parameters.WebIdentityToken ? "AssumeRoleWithWebIdentity" : "AssumeRole";
  const { AccessKeyId, SecretAccessKey, SessionToken, Expiration } = (await ask<Answer>(sts, action, parameters))
    .Credentials;
  return {
    accessKeyId: AccessKeyId.trim(),
    secretAccessKey: SecretAccessKey.trim(),
    sessionToken: SessionToken.trim(),
    expiration: new Date(Expiration),
  };
}

/** Refuses credentials of an account that the block rules out. */
export async function requireAccount(sts: Service, settings: Settings): Promise<void> {
  const [allowed, forbidden] = [settings.strings("allowed_account_ids"), settings.strings("forbidden_account_ids")];
  if (allowed.length + forbidden.length === 0) return;
  const { Account } = await ask<{ Account: string }>(sts, "GetCallerIdentity", {});
  if (forbidden.includes(Account)) throw new StorageError(`The account ${Account} is in "forbidden_account_ids".`);
  if (allowed.length > 0 && !allowed.includes(Account))
    throw new StorageError(`The account ${Account} is not in "allowed_account_ids".`);
}
