/** Libraries that are slow to load. `require` loads them on first use, and from synchronous code. */
export = {
  yaml: (): typeof import("yaml") => require("yaml"),
};
