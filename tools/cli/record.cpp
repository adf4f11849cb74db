#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "projections/play/action_lines.hpp"
#include "tools/cli/adopting.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/sizes.hpp"
#include "tools/cli/store_option.hpp"
#include "tools/cli/streams.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

struct Tally {
    std::uint64_t recorded = 0;
    std::uint64_t skipped = 0;
    int status = exit_done;
};

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// Whether the trouble is with one line, so that the lines after it may still be recorded.
bool is_about_the_line(const Error& error) {
    return error.code != ErrorCode::io && error.code != ErrorCode::queue_full && error.code != ErrorCode::displaced;
}

Tally record_lines(Save& save, std::FILE* input, const std::string& source, const Arguments& arguments) {
    const bool acknowledge = arguments.has("--ack");
    Tally tally;
    const auto bytes = [input](std::span<char> buffer) { return read_some(input, buffer); };
    detail::read_action_lines(bytes, [&](const detail::ActionLine& line) {
        const auto locate = [&](const std::string& message) {
            return fmt::format("{}:{}: {}", source, line.number, message);
        };
        for (const Warning& warning : line.warnings) warn({locate(warning.message)});
        Status done = line.action ? save.perform(*line.action) : line.action.error();
        if (done && acknowledge) done = save.flush();
        if (done) {
            ++tally.recorded;
            if (!acknowledge) return true;
            print(std::to_string(line.number));
            std::fflush(stdout);
            return true;
        }
        note("error: " + locate(done.error().message));
        const bool fatal = !is_about_the_line(done.error());
        tally.status = fatal ? exit_cannot_run : exit_no;
        if (fatal || !arguments.has("--keep-going")) return false;
        ++tally.skipped;
        return true;
    });
    return tally;
}

void summarise(const Save& save, const Tally& tally, const std::vector<std::string>& completed, bool as_json) {
    const GameState& state = save.state();
    if (as_json) {
        return print_json(Node::object({{"recorded", tally.recorded},
                                        {"skipped", tally.skipped},
                                        {"goals_completed", Node::array(completed)},
                                        {"seq", state.seq()},
                                        {"digest", state.digest()}}));
    }
    print_migration(save.migration());
    if (!completed.empty()) print("completed: " + joined(completed));
    print("recorded " + counted(tally.recorded, "action") +
          (tally.skipped > 0 ? " and skipped " + std::to_string(tally.skipped) : "") + "; the save has " +
          counted(state.seq(), "event"));
}

int record(const Arguments& arguments) {
    // The input is opened first, so that a misspelt name creates and migrates nothing.
    const std::string name = arguments.text("FILE");
    const bool from_file = arguments.has("FILE") && name != "-";
    std::error_code ignored;
    if (from_file && std::filesystem::is_directory(utf8_path(name), ignored)) {
        return fail({ErrorCode::invalid_input, name + ": it is a folder"});
    }
    const std::unique_ptr<std::FILE, FileCloser> file(from_file ? open_input(utf8_path(name)) : nullptr);
    if (from_file && !file) {
        const std::string cause = std::generic_category().message(errno);
        return fail({ErrorCode::not_found, detail::in_quotes(name) + " cannot be read: " + cause});
    }

    const auto limit = size_in(arguments, "--history-limit");
    if (!limit) return fail(limit.error());
    std::optional<Rules> rules;
    if (arguments.has("--rules")) rules = Rules::load(arguments.path("--rules"));
    auto save =
        Adopter(rules, {.allow_downgrade = arguments.has("--allow-downgrade"),
                        .store = chosen_store(arguments),
                        .profile = arguments.has("--profile") ? arguments.path("--profile") : std::filesystem::path(),
                        .is_profile = arguments.has("--as-profile"),
                        .history_limit = *limit})
            .open(arguments.text("SAVE"));
    if (!save) {
        Error error = save.error();
        if (!rules && error.code == ErrorCode::not_found) error.message += "; give --rules to create one";
        return fail(error);
    }
    warn(save->migration().warnings);
    std::vector<std::string> completed;
    save->on_goal(
        [&](const Toggle& goal) {
            if (goal.on && std::ranges::count(completed, goal.id) == 0) completed.push_back(goal.id);
        },
        save->migration().created ? Hear::since_opening : Hear::from_now);

    const Tally tally = record_lines(*save, file ? file.get() : stdin, from_file ? name : "<stdin>", arguments);
    if (const Status closed = save->close(); !closed) return fail(closed.error());
    if (!arguments.has("--ack")) summarise(*save, tally, completed, arguments.json());
    return tally.status;
}

const Registration record_command({
    "record",
    Topic::playing,
    "Create or open a save, and apply actions to it",
    {{"SAVE", "The save: a folder, or one file", Parameter::Form::path, true},
     {"FILE", "Actions, one JSON object a line; - or nothing reads standard input"},
     {"--rules", "The rules file: needed for a new save, and an old one is migrated to it", Parameter::Form::path},
     {"--profile", "The player's profile, with which the save shares what the rules say", Parameter::Form::path},
     {"--as-profile", "SAVE is a profile: make or mend it from the slots beside it", Parameter::Form::flag},
     {"--keep-going", "Skip a bad or refused line instead of stopping", Parameter::Form::flag},
     {"--ack", "Make each line durable, then print its number, and nothing else", Parameter::Form::flag},
     {"--allow-downgrade", "Accept rules of a lower version than the save has", Parameter::Form::flag},
     {"--history-limit", "Trim the oldest history for good whenever an export would be larger, such as 20MB"},
     store_option()},
    {"record my.save --rules rules.toml play.jsonl", "ghost rules.toml | waymark record won.save --rules rules.toml"},
    record,
});

}  // namespace
}  // namespace waymark::cli
