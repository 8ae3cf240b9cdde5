declare const libraries: { yaml(): typeof import("yaml") };
export = libraries;
