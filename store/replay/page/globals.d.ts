// The page loads this as a plain script, before its own.
declare const fzstd: typeof import("fzstd");
