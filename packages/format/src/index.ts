export { diagnosticToJson, renderDiagnostic } from "./diagnostic.ts";
export { escapeControls } from "./internal/text.ts";
export type { TextOptions, ViewOptions } from "./options.ts";
export { renderPlan } from "./plan.ts";
export { renderInstance, renderState } from "./state.ts";
export { renderOutputs, renderValue } from "./value.ts";
