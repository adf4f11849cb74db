#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

int run(const Arguments& arguments) {
    const std::string file = arguments.text("FILE");
    const auto summary = export_save(arguments.text("SAVE"), file);
    if (!summary) return fail(summary.error());
    if (arguments.json()) {
        print_json(detail::Node::object({{"file", file}, {"summary", summary_node(*summary)}}));
    } else {
        print("exported to " + file + ": " + summary_line(*summary));
    }
    return exit_done;
}

const Registration registration({
    "export",
    Topic::safekeeping,
    "Write a whole save as one checksummed file",
    {{"SAVE", "The save, which may be open in a running game", Parameter::Form::text, true},
     {"FILE", "The file to write or replace", Parameter::Form::text, true}},
    {"export my.save bug-report.waymark"},
    run,
});

}  // namespace
}  // namespace waymark::cli
