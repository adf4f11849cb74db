/** An address in a module's memory. The C interface takes and returns its structs through one. */
export type Pointer = number;
/** A `waymark_code`. */
export type Code = number;

/** What both modules export of waymark.h and native/bridge.cpp. The build exports each function that is named here. */
export interface CommonApi {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
  waymark_code_name(code: Code): Pointer;
  waymark_error_message(): Pointer;
  waymark_error_missing(): Pointer;
  waymark_data_json(data: Pointer, buffer: Pointer, size: number): number;
  waymark_data_free(data: Pointer): void;
  waymark_amount_text(amount: Pointer, style: number, buffer: Pointer, size: number): number;
  waymark_rules_parse(bytes: Pointer, size: number, name: Pointer, rules: Pointer): Code;
  waymark_rules_free(rules: Pointer): void;
  waymark_open(path: Pointer, rules: Pointer, options: Pointer, save: Pointer): Code;
  waymark_migration(save: Pointer, report: Pointer): Code;
  waymark_save_export(save: Pointer, file: Pointer, overwrite: number, summary: Pointer): Code;
  waymark_save_free(save: Pointer): void;
  waymark_state_describe(state: Pointer, report: Pointer): Code;
  waymark_js_visitor(): Pointer;
}
