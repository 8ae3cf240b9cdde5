import { parseResourceInstance } from "@terrane/addrs";
import * as Result from "effect/Result";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Output } from "../../src/output.ts";
import { Activity } from "../../src/views/activity.ts";
import { textView } from "../../src/views/text-view.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watching(size) {
  let text = "";
  const terminal = { out: (more) => (text += more), size: () => size };
  const activity = new Activity();
  const view = textView({ terminal, output: new Output(terminal, false, "Terrane"), env: {} }, activity, false);
  const send = (event) => [activity.watch(event), view.event(event)];
  const step = (kind, name, more = {}) =>
    send({ kind, step: "create", address: Result.getOrThrow(parseResourceInstance(`a.${name}`)), ...more });
  send({ kind: "apply-started", operations: 5 });
  return {
    start: (name, more?) => step("step-started", name, more),
    finish: (name, milliseconds) => step("step-finished", name, { failed: false, milliseconds }),
    /** What was printed since the last time. */
    after(seconds) {
      vi.advanceTimersByTime(seconds * 1000);
      view.tick();
      const printed = text;
      text = "";
      return printed;
    },
  };
}

it("in a pipe, mentions a long operation every ten seconds", () => {
  const { start, finish, after } = watching(undefined);
  start("slow", { name: { key: "id", value: "x" } });
  expect(after(9)).toBe("a.slow: Creating... [id=x]\n");
  expect([after(1), after(1)]).toEqual(["a.slow: Still creating... [id=x, 10s elapsed]\n", ""]);
  finish("slow", 3_725_000);
  expect(after(10)).toBe("a.slow: Creation complete after 1h2m5s\n");
});

it("in a terminal, keeps a summary that fits, with the slowest first, below the finished lines", () => {
  const { start, finish, after } = watching({ columns: 31, rows: 5 });
  start("slowest_of_them_all");
  after(60);
  for (const name of ["b", "c", "d"]) start(name);
  finish("b", 0);
  expect(after(2).split("\n")).toEqual([
    "\r\x1b[Ja.b: Creation complete after 0s",
    "\r\x1b[J1 done, 3 running, 1 waiting",
    "    1m2s  Creating a.slowest_o",
    "      2s  Creating a.c",
    "\x1b[3A",
  ]);
});
