// The structs that a game reads every frame. An object literal is made several times sooner than by `Module.reader`.
import { Amount, core } from "./amount.js";
import type { Generator } from "./forms.js";
import { layouts, type Pointer } from "./generated/calls.js";

export interface Currency {
  balance: Amount;
  earned: Amount;
  spent: Amount;
}

const currency = layouts.currency.members;
const generator = layouts.generator.members;

/** @internal */
export const currencyAt = (at: Pointer): Currency => ({
  balance: Amount.read(at + currency.balance[0]),
  earned: Amount.read(at + currency.earned[0]),
  spent: Amount.read(at + currency.spent[0]),
});

/** @internal */
export const generatorAt = (at: Pointer): Generator => ({
  owned: core.integer(at + generator.owned[0]),
  purchased_count: core.integer(at + generator.purchased_count[0]),
  unlocked: core.word(at + generator.unlocked[0]) !== 0,
  available: core.word(at + generator.available[0]) !== 0,
});

/** @internal */
export const ifValid = (found: Amount): Amount | undefined => (found.valid ? found : undefined);
