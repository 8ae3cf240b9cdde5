/** Strings that an API takes to mean the same. */

/**
 * Stands for a string in a handler's result, such as a group that may be given by id or by name. The spelling that the
 * state has already is kept, so that it does not show as drift. If it has none of them, the first is stored.
 */
export class Spellings {
  readonly choices: readonly [string | null, ...(string | null)[]];

  constructor(...choices: readonly [string | null, ...(string | null)[]]) {
    this.choices = choices;
  }
}
