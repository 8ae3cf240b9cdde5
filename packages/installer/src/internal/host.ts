/** Host names in the one form in which they compare. */

/** A host in lower case and ASCII, without HTTPS's own port. Undefined if the text is not a host. */
export function normalHost(text: string): string | undefined {
  const url = `https://${text}`;
  return /^[^\s/\\?#@*]+$/.test(text) && URL.canParse(url) ? new URL(url).host : undefined;
}
