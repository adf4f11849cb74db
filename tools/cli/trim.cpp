#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/sizes.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

int run_trim(const Arguments& arguments) {
    const auto limit = size_in(arguments, "--limit");
    if (!limit) return fail(limit.error());
    const auto report = trim(arguments.path("SAVE"), limit->value_or(0));
    if (!report) return fail(report.error());
    const std::string save = arguments.text("SAVE");
    if (arguments.json()) {
        print_json(report_of(*report));
    } else if (report->bytes == report->bytes_before) {
        print(save + ": left as it is, at " + std::to_string(report->bytes) + " bytes");
    } else {
        print(save + ": went from " + std::to_string(report->bytes_before) + " to " + std::to_string(report->bytes) +
              " bytes: " + summary_line(report->summary));
    }
    return exit_done;
}

const Registration trim_command({
    "trim",
    Topic::safekeeping,
    "Remove the oldest history of a save for good, and keep its present",
    {{"SAVE", "The save: a folder, or one file", Parameter::Form::path, true},
     {"--limit", "The size that an export of it is to fit, such as 20MB; 0 keeps the present alone",
      Parameter::Form::text, true}},
    {"trim my.save --limit 20MB"},
    run_trim,
});

}  // namespace
}  // namespace waymark::cli
