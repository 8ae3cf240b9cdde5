// Libraries that are slow to load, fetched on first use. Evaluation cannot wait for an `import()`, and a `require`
// inside a function stays lazy both in Node and in a bundle. The sources and the build share this file as `#libraries`.
module.exports = {
  bcrypt: () => require("bcryptjs"),
  iconv: () => require("iconv-lite"),
  re2: () => require("re2js"),
  yaml: () => require("yaml"),
};
