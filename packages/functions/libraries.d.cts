declare const libraries: {
  bcrypt(): typeof import("bcryptjs");
  iconv(): typeof import("iconv-lite");
  re2(): typeof import("re2js", { with: { "resolution-mode": "import" }});
  yaml(): typeof import("yaml");
};
export = libraries;
