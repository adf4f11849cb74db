#include "store/log/backend.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

void describe(const std::string& save, const VerifyReport& report) {
    if (report.ok()) return print(save + " is sound: " + summary_line(report.summary) + ", digest " + report.digest);
    print(save + " is not sound:");
    for (const std::string& problem : report.problems) print("  " + problem);
    if (detail::backend_at(utf8_path(save))->subject().is_export && report.digest.empty()) {
        return print(
            "Export it again or use another copy, or else run `waymark repair` on it to recover what is left.");
    }
    if (!report.digest.empty()) print("Its present can be read.");
    print(
        "`waymark repair` recovers what its files still hold, and keeps them as they are, with any other history in "
        "them.");
}

int run_verify(const Arguments& arguments) {
    const std::string save = arguments.text("SAVE");
    const auto report = verify(utf8_path(save));
    if (!report) return fail(report.error());
    if (arguments.json()) {
        Node result = Node::object({{"save", save}, {"ok", report->ok()}, {"problems", Node::array(report->problems)}});
        result.add("digest", report->digest.empty() ? Node() : Node(report->digest));
        result.add("summary", report->digest.empty() ? Node() : report_of(report->summary));
        print_json(result);
    } else {
        describe(save, *report);
    }
    return report->ok() ? exit_done : exit_no;
}

const Registration verify_command({
    "verify",
    Topic::safekeeping,
    "Check every record, hash and snapshot of a save",
    {{"SAVE", "A save or an exported file", Parameter::Form::path, true}},
    {"verify my.save"},
    run_verify,
});

}  // namespace
}  // namespace waymark::cli
