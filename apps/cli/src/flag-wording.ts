/** The libraries' messages name their options. Only whole phrases of their own are reworded, so a user's text stays as it is. */
import type { Diagnostic } from "@terrane/diagnostics";

const PHRASES: readonly (readonly [library: string, command: string])[] = [
  ['"terrane init" with the "upgrade" option', '"terrane init -upgrade"'],
  ['the "upgrade" option chooses versions', "-upgrade chooses versions"],
  ['"terrane init" without the "readonlyLockFile" option', '"terrane init" without -lockfile=readonly'],
  ['"terrane providers lock" with the "platforms" option', '"terrane providers lock -platform=OS_ARCH"'],
  ['the "filesystemMirror" option or the "networkMirror" option', "-fs-mirror or -net-mirror"],
  [`the destination's "workspace" option`, "-destination-workspace"],
];

/** A diagnostic that names flags in place of options. */
export function withFlagNames(diagnostic: Diagnostic): Diagnostic {
  const detail = PHRASES.reduce((text, [library, command]) => text.replaceAll(library, command), diagnostic.detail);
  return detail === diagnostic.detail ? diagnostic : { ...diagnostic, detail };
}
