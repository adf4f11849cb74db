#pragma once

#include <waymark/safekeeping.hpp>

#include "tools/cli/command.hpp"

namespace waymark::cli {

/// `--store`, for the commands that can make a save.
[[nodiscard]] inline Parameter store_option() {
    return {"--store",
            "How a new save is kept: `folder`, or `file` for a save that is one file",
            Parameter::Form::text,
            false,
            {"folder", "file"}};
}

[[nodiscard]] inline Store chosen_store(const Arguments& arguments) {
    if (!arguments.has("--store")) return Store::standard;
    return arguments.text("--store") == "file" ? Store::file : Store::folder;
}

}  // namespace waymark::cli
