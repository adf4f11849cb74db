#include "store/platform/files.hpp"
#include "store/replay/page.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/moments.hpp"
#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

constexpr auto most_events = static_cast<std::int64_t>(ReplayOptions{}.merge_past);

/// The first event of the action that `--from` falls in.
Result<Seq> first_event(const detail::Archive& archive, const Arguments& arguments) {
    if (!arguments.has("--from")) return Seq{1};
    const auto from = state_asked_for(archive, arguments, "--from");
    if (!from) return from.error();
    if (from->seq == 0) return Seq{1};
    return detail::action_start(archive, from->seq);
}

int run_replay(const Arguments& arguments) {
    const std::string file = arguments.text("--output");
    const auto opened = open_at(arguments, "SAVE", "--to");
    if (!opened) return fail(opened.error());
    if (const Status apart = detail::check_apart(arguments.path("SAVE"), utf8_path(file)); !apart)
        return fail(apart.error());
    const auto first = first_event(*opened->archive, arguments);
    if (!first) return fail(first.error());
    const auto page =
        replay::make_page(*opened->archive, *first, opened->state, arguments.number("--merge-past", most_events));
    if (!page) return fail(page.error());
    if (const Status written = write_output(utf8_path(file), page->html); !written) return fail(written.error());

    detail::Report report{page->thinning, detail::Node::object({{"file", file},
                                                                {"bytes", page->html.size()},
                                                                {"events", page->events},
                                                                {"thinning", detail::Node::array(page->thinning)}})};
    report.lines.insert(report.lines.begin(), "Wrote " + file + ": " + counted(page->events, "event") + " in " +
                                                  std::to_string(page->html.size() / 1000) + " kB.");
    return print_report(report, arguments);
}

const Registration replay_command({
    "replay",
    Topic::debugging,
    "Write a web page that replays a save",
    {save_to_read(),
     {"-o,--output", "The HTML file to write, which works offline; - for standard output", Parameter::Form::text, true},
     moment_option("--from", "Where to begin"),
     moment_option("--to", "Where to end"),
     {"--merge-past", "Merge the oldest runs of income once there are more events than this: 5000000 unless given",
      Parameter::Form::number}},
    {"replay my.save -o replay.html", "replay my.save -o close-up.html --from 2h --to 2h10m"},
    run_replay,
});

}  // namespace
}  // namespace waymark::cli
