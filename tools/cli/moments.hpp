#pragma once

#include "store/debugger/moment.hpp"
#include "store/debugger/report.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"

/// What the debugger's commands share.
namespace waymark::cli {

[[nodiscard]] Parameter save_to_read();
[[nodiscard]] Parameter moment_option(std::string name, const std::string& meaning);

/// The state at the moment that `option` gives, or the latest if it is absent.
[[nodiscard]] Result<detail::State> state_asked_for(const detail::Archive& archive, const Arguments& arguments,
                                                    std::string_view option);

struct OpenedAt {
    std::unique_ptr<detail::Archive> archive;
    detail::State state;
};

/// Opens the save that the parameter `save` names, and finds the state that `option` asks for.
[[nodiscard]] Result<OpenedAt> open_at(const Arguments& arguments, std::string_view save, std::string_view option);

/// Prints the form that was asked for, or the error. Returns the exit status.
int print_report(const Result<detail::Report>& report, const Arguments& arguments);

}  // namespace waymark::cli
