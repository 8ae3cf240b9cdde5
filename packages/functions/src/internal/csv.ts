/** Comma-separated values, after RFC 4180. */
import { refuse } from "./definition.ts";

/** The records of a text. Empty lines are skipped, and every record must be as long as the first. */
export function parseCsv(source: string): string[][] {
  const text = source.replace(/\r(\n|$)/g, "$1");
  const bare = /[^",\n]*/y;
  const records: string[][] = [];
  let at = 0;
  const fail = (problem: string): never => refuse(`line ${text.slice(0, at).split("\n").length} ${problem}`, 0);
  const field = (): string => {
    const start = at;
    if (text[start] !== '"') {
      bare.lastIndex = start;
      at += bare.exec(text)![0].length;
      return text.slice(start, at);
    }
    do at = text.indexOf('"', at + 1) + 1 || fail("opens a quotation that is never closed");
    while (text[at] === '"');
    return text.slice(start + 1, at - 1).replaceAll('""', '"');
  };
  for (; at < text.length; at++) {
    if (text[at] === "\n") continue;
    const record = [field()];
    while (text[at] === ",") {
      at++;
      record.push(field());
    }
    if (at < text.length && text[at] !== "\n") fail("has a stray quotation mark; quote the field and double the mark");
    const wanted = (records[0] ?? record).length;
    if (record.length !== wanted) fail(`has ${record.length} fields, and the header has ${wanted}`);
    records.push(record);
  }
  return records;
}
