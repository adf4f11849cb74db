export { Amount, amount, geometricCost, maxAffordable } from "./amount.js";
export { ready } from "./core.js";
export { useDecimal } from "./decimal.js";
export { type Outcome, type Refusal, WaymarkError } from "./errors.js";
export type * from "./forms.js";
export type { FrameCall } from "./frames.js";
export type { GameState } from "./game-state.js";
export type { Currency } from "./structs.js";
export type { OfGame } from "./games.js";
export type { Rules } from "./generated/schema.js";
export type * from "./generated/types.js";
export type { Compare as Bound, SaveComparison as Comparison, SaveSummary as Summary } from "./generated/types.js";
export { check, compile, followHint, type Ghost, map, ways } from "./journey.js";
export type { Change, Health, SaveEvents, Toggle } from "./listeners.js";
export type { Migrator, MigratorContext } from "./migrators.js";
export { open, openProfile, previewMigration } from "./opening.js";
export type { Where } from "./places.js";
export { defineRules, type Id, type Source } from "./rules.js";
export {
  compareSave,
  exportCode,
  exportSave,
  exportSaveBlob,
  importCode,
  type ImportOptions,
  importSave,
  repair,
  summarize,
  trim,
  verify,
} from "./safekeeping.js";
export type { Save } from "./save.js";
export type { OpenOptions } from "./session.js";
export {
  copySlot,
  type DeletedSlot,
  emptyBin,
  listDeletedSlots,
  listSlots,
  removeSlot,
  renameSlot,
  restoreSlot,
  setSlotPicture,
  type Slot,
} from "./slots.js";
export type { ExportOptions, SaveFile } from "./uploads.js";
