// Stands in the bundle for require-addon, whose search for fs-native-extensions' binary takes a tenth of a short run.
const { dirname, join } = require("node:path");

module.exports = () => {
  const home = dirname(require.resolve("fs-native-extensions"));
  return require(join(home, "prebuilds", `${process.platform}-${process.arch}`, "fs-native-extensions.node"));
};
