/** Rows and remarks in a terminal. */
import type { Palette } from "../palette.ts";
import { type Remark, SIGNS } from "./lines.ts";
import type { Row } from "./rows.ts";

/** One line, indented under its heading. */
export function terminalLine(line: Row | Remark, palette: Palette): string {
  if ("remark" in line) {
    return `    ${line.cause ? line.remark : palette.grey(line.remark)}${line.location ? `  ${palette.cyan(`(${line.location})`)}` : ""}\n`;
  }
  const tint = { keep: palette.grey, add: palette.green, remove: palette.red, change: palette.yellow }[line.edit];
  if (line.quoted) return `        ${tint(`${SIGNS[line.edit]} ${line.text}`)}\n`;
  return `    ${tint(SIGNS[line.edit])} ${line.text}${line.forces ? `  ${palette.red("# forces replacement")}` : ""}\n`;
}
