// Only the review views read YAML, and they are synchronous: a `require` inside a function puts off loading it.
module.exports = { yaml: () => require("yaml") };
