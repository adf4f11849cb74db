#pragma once

#include "store/debugger/moment.hpp"
#include "tools/cli/command.hpp"

/// What the debugger's commands share.
namespace waymark::cli {

inline Parameter save_to_read() { return {"SAVE", "A save folder or an exported file", Parameter::Form::text, true}; }

inline Parameter moment_option(std::string name, const std::string& meaning) {
    return {std::move(name), meaning + ": an event's number, or a game time such as 1500ms, 90s or 1:02:03"};
}

/// The state at the moment that `option` gives, or the latest if it is absent.
inline Result<detail::State> state_asked_for(const detail::Archive& archive, const Arguments& arguments,
                                             std::string_view option) {
    if (!arguments.has(option)) return detail::latest_state(archive);
    const auto moment = detail::Moment::parse(arguments.text(option));
    if (!moment) return moment.error();
    return detail::state_at(archive, *moment);
}

}  // namespace waymark::cli
