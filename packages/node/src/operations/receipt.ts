/** The note in a state that a saved plan was applied to its end. The objects cannot tell, since an update or a replacement may leave no trace. */
import type { State } from "@terrane/states";

const FIELD = "terrane_receipt";
const VERSION = 1;

function receiptOf(plan: string): string {
  return JSON.stringify({ version: VERSION, plan });
}

/** The state that follows this one, with the note for the plan that has this id. */
export function withReceipt(state: State, id: string): State {
  return { ...state, serial: state.serial + 1, extra: new Map(state.extra).set(FIELD, receiptOf(id)) };
}

/** Whether a state has the note for the plan that has this id, however its JSON is laid out. */
export function hasReceipt({ extra }: State, id: string): boolean {
  return extra?.get(FIELD)?.replace(/\s/g, "") === receiptOf(id);
}
