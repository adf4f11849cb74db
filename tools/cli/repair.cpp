#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

int run_repair(const Arguments& arguments) {
    const auto report = repair(arguments.text("SAVE"));
    if (!report) return fail(report.error());
    if (arguments.json()) {
        print_json(Node::object({{"save", arguments.text("SAVE")},
                                 {"repaired", report->repaired()},
                                 {"complete", report->complete},
                                 {"problems", Node::array(report->problems)},
                                 {"lost_events", report->lost_events},
                                 {"lost_time", report->lost_time},
                                 {"set_aside", report->repaired() ? Node(report->set_aside.string()) : Node()},
                                 {"digest", report->digest},
                                 {"summary", summary_node(report->summary)}}));
    } else {
        for (const std::string& problem : report->problems) print("damaged: " + problem);
        print(report->to_string());
        if (report->repaired()) print("Its files as they were are in " + report->set_aside.string());
    }
    return report->complete ? exit_done : exit_no;
}

const Registration repair_command({
    "repair",
    Topic::safekeeping,
    "Rebuild a damaged save; exits with 1 if anything is gone for good",
    {{"SAVE", "The save's folder", Parameter::Form::path, true}},
    {"repair my.save"},
    run_repair,
});

}  // namespace
}  // namespace waymark::cli
