/** The note in a state that a saved plan was applied to its end. The objects cannot tell, since an update or a replacement may leave no trace. */
import type { Plan } from "@terrane/plans";
import type { State } from "@terrane/states";

const FIELD = "terrane_receipt";
const VERSION = 1;

function receiptOf({ timestamp, previousState }: Plan): string {
  return JSON.stringify({ version: VERSION, timestamp, serial: previousState.serial });
}

/** The state that follows this one, with the note for a plan. */
export function withReceipt(state: State, plan: Plan): State {
  return { ...state, serial: state.serial + 1, extra: new Map(state.extra).set(FIELD, receiptOf(plan)) };
}

/** Whether a state has the note for a plan, however its JSON is laid out. */
export function hasReceipt({ extra }: State, plan: Plan): boolean {
  return extra?.get(FIELD)?.replace(/\s/g, "") === receiptOf(plan);
}
