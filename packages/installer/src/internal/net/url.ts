/** Showing and resolving URLs. */
import * as Effect from "effect/Effect";
import { FetchError } from "../../errors.ts";
import { stringAt } from "../json.ts";
import { failure, type Task } from "../task.ts";

const plainParameters = new Set(["ref", "depth", "archive", "tag", "digest", "region", "version"]);

/** Text with the user names and passwords of its HTTP URLs hidden, and the passwords of any others. */
export function hideCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^\s/]*@/gi, "$1***@").replace(/(:\/\/[^\s/:]*:)[^\s/]*@/g, "$1***@");
}

/** A URL or a module source with whatever may be a secret hidden: credentials, and most of the query. */
export function displayUrl(url: URL | string): string {
  // A password may have been written with a space or a slash in it. Digits after the colon are a port.
  const text = String(url).replace(/(:\/\/[^/:@[]*:)(?!\d+\/)[^?]*@/, "$1***@");
  return hideCredentials(text).replace(/([?&])([^=&]*)=[^&]*/g, (whole, lead, name) =>
    plainParameters.has(name) ? whole : `${lead}${name}=***`,
  );
}

/** A base URL under which relative paths resolve, whether or not it was written with a last slash. */
export function directoryUrl(url: string, base?: URL): URL {
  const parsed = new URL(url, base);
  if (!parsed.pathname.endsWith("/")) parsed.pathname += "/";
  return parsed;
}

/** The URL that a property of a document gives, which may be relative to the document's own. */
export function linkIn(document: { readonly url: URL; readonly json: unknown }, property: string): Task<URL> {
  const link = stringAt(document.json, property);
  if (link && URL.canParse(link, document.url.href)) return Effect.succeed(new URL(link, document.url));
  const detail = `${displayUrl(document.url)} gives no valid "${property}". Tell the server's operator.`;
  return Effect.fail(failure(FetchError, "Invalid answer from a server", detail));
}
