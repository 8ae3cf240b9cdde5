/** Signed calls to one AWS service, and what its errors mean. */
import aws4 from "aws4";
import { XMLParser } from "fast-xml-parser";
import { StorageError } from "../../driver.ts";
import { escapePath, type HttpClient, type HttpResponse, isTransientStatus } from "../../http-client.ts";
import type { Endpoint } from "./endpoints.ts";

const TRANSIENT_CODES =
  /^(?:SlowDown|RequestTimeout|OperationAborted|ConditionalRequestConflict|BadDigest|Throttling(?:Exception)?|ProvisionedThroughputExceededException|RequestLimitExceeded|TransactionConflictException|IDPCommunicationError)$/;

/** Keys that sign requests. */
export interface Credentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string | undefined;
  readonly expiration?: Date | undefined;
}

/** Where credentials come from. `renew` drops those in hand, and tells whether asking again may give others. */
export interface CredentialSource {
  get(): Promise<Credentials>;
  renew(): boolean;
}

/** One call. `key` is the path below the endpoint. */
export interface Call {
  readonly method: string;
  readonly key?: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | string;
}

/** A refusal, with the service's name for it. */
class AwsError extends StorageError {
  readonly code: string;

  constructor(code: string, message: string, transient: boolean) {
    super(message, transient);
    this.code = code;
  }
}

/** What a call gives, or undefined if it is refused with this code. */
export async function unless<A>(code: string, call: Promise<A>): Promise<A | undefined> {
  try {
    return await call;
  } catch (problem) {
    if (problem instanceof AwsError && problem.code === code) return undefined;
    throw problem;
  }
}

/** An XML answer, with all its values as text. */
export function parseXml<A>(body: Buffer): A {
  return new XMLParser({ parseTagValue: false, trimValues: false, isArray: (name) => name === "Contents" }).parse(
    body,
  ) as A;
}

function errorOf({ body }: HttpResponse): { Code?: string | undefined; Message?: string | undefined } {
  type Fields = { Code?: string; Message?: string };
  try {
    if (body[0] === 0x7b) {
      const fields = JSON.parse(body.toString()) as Record<string, string | undefined>;
      return { Code: fields["__type"]?.split("#").at(-1), Message: fields.message ?? fields.Message };
    }
    const xml = parseXml<{ Error?: Fields; ErrorResponse?: { Error?: Fields } }>(body);
    return xml.Error ?? xml.ErrorResponse?.Error ?? {};
  } catch {
    return {};
  }
}

/** One service. Without credentials, its calls are not signed. */
export class Service {
  readonly #client: HttpClient;
  readonly #endpoint: Endpoint;
  readonly #credentials: CredentialSource | undefined;

  constructor(client: HttpClient, endpoint: Endpoint, credentials: CredentialSource | undefined) {
    this.#client = client;
    this.#endpoint = endpoint;
    this.#credentials = credentials;
  }

  /** Makes a call, and gives the body of its answer. A refusal is thrown as an `AwsError`. */
  async call({ method, key, query = {}, headers = {}, body }: Call): Promise<Buffer> {
    const { service, region, url } = this.#endpoint;
    const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const path =
      (key ? `${url.pathname.replace(/\/$/, "")}/${escapePath(key)}` : url.pathname) +
      (search.length > 0 ? `?${search.join("&")}` : "");
    const request = { method, path, headers: { ...headers }, body };
    if (this.#credentials) {
      // The signer completes the request that it is given.
      const signed = Object.assign(request, { host: url.host, service, region });
      aws4.sign(signed as aws4.Request, (await this.#credentials.get()) as aws4.Credentials);
      delete request.headers["Content-Length"];
    }
    const response = await this.#client.send({ ...request, origin: url });
    if (response.status >= 200 && response.status < 300) return response.body;
    throw this.#refusal(response);
  }

  #refusal(response: HttpResponse): AwsError {
    const { service, region } = this.#endpoint;
    const { status, headers } = response;
    const { Code: code = status === 412 ? "PreconditionFailed" : String(status), Message: message = "" } =
      errorOf(response);
    const actual = headers["x-amz-bucket-region"];
    const hint = actual && actual !== region ? ` The bucket is in the region ${actual}, not ${region}.` : "";
    const renewed = code.startsWith("ExpiredToken") && this.#credentials?.renew() === true;
    const name = { s3: "S3", dynamodb: "DynamoDB", sts: "STS" }[service];
    const text = `${name} answered ${code}${message && `: ${message}`}${hint}`;
    return new AwsError(code, text, renewed || isTransientStatus(status) || TRANSIENT_CODES.test(code));
  }
}
