#include "tools/cli/moments.hpp"

namespace waymark::cli {

Parameter save_to_read() { return {"SAVE", "A save folder or an exported file", Parameter::Form::path, true}; }

Parameter moment_option(std::string name, const std::string& meaning) {
    return {std::move(name), meaning + ": an event's number, or a game time such as 1500ms, 90s or 1:02:03"};
}

Result<detail::State> state_asked_for(const detail::Archive& archive, const Arguments& arguments,
                                      std::string_view option) {
    if (!arguments.has(option)) return detail::latest_state(archive);
    const auto moment = detail::Moment::parse(arguments.text(option));
    if (!moment) return moment.error();
    return detail::state_at(archive, *moment);
}

Result<OpenedAt> open_at(const Arguments& arguments, std::string_view save, std::string_view option) {
    auto archive = detail::Archive::open(arguments.path(save));
    if (!archive) return archive.error();
    auto state = state_asked_for(**archive, arguments, option);
    if (!state) return state.error();
    return OpenedAt{std::move(*archive), std::move(*state)};
}

int print_report(const Result<detail::Report>& report, const Arguments& arguments) {
    if (!report) return fail(report.error());
    if (arguments.json()) {
        print_json(report->json);
    } else {
        for (const std::string& line : report->lines) print(line);
    }
    return exit_done;
}

}  // namespace waymark::cli
