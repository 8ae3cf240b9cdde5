/** Reading the same text again costs a look-up: the instances of a block pass a function the same format or prefix. */

const MAX_TEXTS = 256;
const MAX_LENGTH = 1024;

/** The same reader, which remembers what it made of recent texts. Its results must never be changed. */
export function rememberingRecent<A>(read: (text: string) => A): (text: string) => A {
  const known = new Map<string, A>();
  return (text) => {
    if (text.length > MAX_LENGTH) return read(text);
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= MAX_TEXTS) known.clear();
      known.set(text, (result = read(text)));
    }
    return result;
  };
}
