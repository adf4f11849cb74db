#include "store/log/backend.hpp"
#include "store/recovery/recovery.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/sizes.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

/// Reads it all first, so that a damaged save sends nothing down a pipe.
Result<detail::Exported> export_to_standard_output(const std::string& save, const ExportOptions& options) {
    if (!options.text && prints_to_terminal()) {
        return Error{ErrorCode::invalid_input,
                     "an exported save is not text: name a file, redirect the output, or give --text"};
    }
    return detail::guarded([&] {
        const auto history = detail::open_history(utf8_path(save));
        detail::or_throw(write_output("-", detail::exported_bytes(*history, options) + (options.text ? "\n" : "")));
        return detail::Exported{detail::summary_of(history->head())};
    });
}

int run_export(const Arguments& arguments) {
    const std::string file = arguments.text("FILE");
    const std::string save = arguments.text("SAVE");
    const auto limit = size_in(arguments, "--limit");
    if (!limit) return fail(limit.error());
    const ExportOptions options{*limit, arguments.has("--text"),
                                arguments.has("--force") ? Overwrite::always : Overwrite::unless_play_is_lost};
    const auto done =
        is_standard_output(utf8_path(file)) ? export_to_standard_output(save, options) : detail::guarded([&] {
            const auto history = detail::open_history(utf8_path(save));
            return detail::export_checked(*history, *detail::backend_at(utf8_path(save)), utf8_path(file), options);
        });
    if (!done && done.error().code == ErrorCode::diverged) {
        return fail({ErrorCode::diverged, done.error().message + " with --force"});
    }
    if (!done) return fail(done.error());
    if (arguments.json()) {
        const detail::Node kept = done->kept.empty() ? detail::Node() : detail::Node(utf8_of(done->kept));
        print_json(detail::Node::object({{"file", file}, {"summary", report_of(done->summary)}, {"kept", kept}}));
    } else {
        print("exported to " + file + ": " + summary_line(done->summary));
        if (!done->kept.empty()) print("What it replaced is kept as " + utf8_of(done->kept));
    }
    return exit_done;
}

const Registration export_command({
    "export",
    Topic::safekeeping,
    "Write a save as one checksummed file, or as a code to paste",
    {{"SAVE", "The save, which may be open in a running game", Parameter::Form::path, true},
     {"FILE", "The file to write or replace; - for standard output", Parameter::Form::text, true},
     {"--limit", "Keep the present and as much of the newest history as fits, such as 1MB; 0 for the present alone"},
     {"--text", "Write the present as one line of text. Importing it needs --rules", Parameter::Form::flag},
     {"--force", "Replace a file even if it has play that the save lacks. It is kept in FILE.wm-aside",
      Parameter::Form::flag}},
    {"export my.save bug-report.waymark", "export my.save cloud.waymark --limit 1MB", "export my.save - --text"},
    run_export,
});

}  // namespace
}  // namespace waymark::cli
