#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <thread>

#include "store/debugger/event_reader.hpp"
#include "store/debugger/gaps.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/moments.hpp"

namespace waymark::cli {
namespace {

using detail::Archive;
using detail::DecodedEvent;
using detail::EventReader;
using detail::Moment;

/// A quoted cell with an apostrophe wherever a spreadsheet might start a formula. That includes after a semicolon,
/// where some split the line.
std::string csv_text(std::string_view text) {
    if (text.empty()) return {};
    std::string cell = "\"";
    bool at_start = true;
    for (const char c : text) {
        if (at_start && std::string_view("=+-@").find(c) != std::string_view::npos) cell += '\'';
        at_start = c == ';' || (at_start && (c == ' ' || c == '"'));
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell + '"';
}

std::string csv_number(std::optional<Amount> amount) { return amount ? amount->to_string() : ""; }

void print_csv(const DecodedEvent& decoded) {
    const PastEvent& past = decoded.past;
    const detail::Node node = decoded.to_node();
    print(fmt::format("{},{},{},{},{},{},{},{},{}", past.seq, past.time, past.type, csv_text(past.id),
                      csv_text(past.related), csv_number(decoded.amount()), csv_number(decoded.balance()),
                      csv_text(node["value"].text + node["version"].text + node["earned_at"].text),
                      csv_text(past.why)));
}

void print_text(const DecodedEvent& decoded) {
    const PastEvent& past = decoded.past;
    print(fmt::format("{:>8}  {:>13}  {:<18}  {}{}", past.seq, detail::clock_text(past.time), past.type,
                      decoded.details(), past.why.empty() ? "" : "  why: " + std::string(past.why)));
}

/// What to show. A range given in game time is checked event by event, as `--follow` may not have reached it yet.
struct Selection {
    EventFilter filter;
    GameTime from_time = 0;
    GameTime to_time = INT64_MAX;
    std::uint64_t to_skip = 0;
};

Status read_bound(const Arguments& arguments, std::string_view option, Seq& seq, GameTime& time) {
    if (!arguments.has(option)) return {};
    const auto moment = Moment::parse(arguments.text(option));
    if (!moment) return moment.error();
    if (moment->scale == Moment::Scale::time) time = moment->position;
    if (moment->scale == Moment::Scale::event) seq = static_cast<Seq>(moment->position);
    return {};
}

/// Narrows `selection` to its last `count` events.
Status keep_last(const Archive& archive, Selection& selection, std::uint64_t count) {
    EventFilter& filter = selection.filter;
    if (filter.types.empty() && filter.ids.empty() && filter.why.empty() && selection.to_time == INT64_MAX) {
        const Seq end = std::min(filter.to, archive.last_seq());
        filter.from = std::max(filter.from, end - std::min(end, count) + 1);
        return {};
    }
    auto reader = EventReader::start(archive, filter, EventReader::UnknownIds::await);
    if (!reader) return reader.error();
    std::uint64_t matches = 0;
    Status read = reader->read(archive, archive.last_seq(), [&](const DecodedEvent& decoded) {
        if (decoded.past.time > selection.to_time) return false;
        matches += decoded.past.time >= selection.from_time ? 1 : 0;
        return true;
    });
    selection.to_skip = matches - std::min(matches, count);
    return read;
}

Result<Selection> select(const Archive& archive, const Arguments& arguments) {
    Selection selection{{arguments.list("--type"), arguments.list("--id"), arguments.text("--why")}};
    Status read = read_bound(arguments, "--from", selection.filter.from, selection.from_time);
    if (read) read = read_bound(arguments, "--to", selection.filter.to, selection.to_time);
    if (!read) return read.error();
    if (selection.from_time > 0) {
        const auto before = detail::seq_at(archive, selection.from_time - 1);
        // A time in a gap has no event, and the reader then finds the first one after it.
        if (!before && before.error().code != ErrorCode::not_found) return before.error();
        if (before) selection.filter.from = std::min(*before, archive.sealed_seq()) + 1;
    }
    if (arguments.has("--last")) read = keep_last(archive, selection, arguments.number("--last"));
    if (!read) return read.error();
    return selection;
}

/// The save as it is a little later. An opening can fail while the game repacks its files, so it is tried again.
Result<std::unique_ptr<Archive>> reopen(const std::string& save) {
    for (int attempt = 1;; ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        auto archive = Archive::open(utf8_path(save));
        if (archive || attempt == 10) return archive;
    }
}

int run_log(const Arguments& arguments) {
    const bool csv = arguments.has("--csv");
    const bool json = arguments.json();
    const bool follow = arguments.has("--follow");
    if (csv && json) return fail({ErrorCode::invalid_input, "give either --csv or --json"});
    auto archive = Archive::open(arguments.path("SAVE"));
    if (!archive) return fail(archive.error());
    auto selection = select(**archive, arguments);
    if (!selection) return fail(selection.error());
    auto reader = EventReader::start(**archive, selection->filter,
                                     follow ? EventReader::UnknownIds::await : EventReader::UnknownIds::refuse);
    if (!reader) return fail(reader.error());

    bool wanted = true;
    const auto show = [&](const DecodedEvent& decoded) {
        wanted = decoded.past.time <= selection->to_time && std::ferror(stdout) == 0;
        if (!wanted || decoded.past.time < selection->from_time) return wanted;
        if (selection->to_skip > 0) {
            --selection->to_skip;
        } else if (json) {
            print_json(decoded.to_node());
        } else {
            csv ? print_csv(decoded) : print_text(decoded);
        }
        return true;
    };
    const auto show_gap = [&](const Gap& lost) {
        const std::string text = detail::lost_text(lost, lost.last <= (*archive)->trimmed());
        csv || json ? note(text) : print(text);
        return true;
    };
    if (csv) print("seq,time,type,id,related,amount,balance,value,why");
    while (true) {
        // A running game replaces its open run of income, so following waits until that is sealed.
        const Archive& now = **archive;
        if (const Status read = reader->read(now, follow ? now.sealed_seq() : now.last_seq(), show, show_gap); !read) {
            return fail(read.error());
        }
        if (!follow || !wanted || reader->finished() || reader->time() > selection->to_time) return exit_done;
        std::fflush(stdout);
        archive = reopen(arguments.text("SAVE"));
        if (!archive) return fail(archive.error());
    }
}

const Registration log_command({
    "log",
    Topic::debugging,
    "List the events of a save",
    {save_to_read(),
     {"--type", "Only events of this type; may be repeated", Parameter::Form::several},
     {"--id", "Only events about this thing, through its renames; may be repeated", Parameter::Form::several},
     {"--why", "Only events whose reason contains this"},
     moment_option("--from", "The first to show"),
     moment_option("--to", "The last to show"),
     {"--last", "Only the last N of them", Parameter::Form::number},
     {"-f,--follow", "Go on showing events as a running game saves them", Parameter::Form::flag},
     {"--csv", "Print CSV that is safe to open in a spreadsheet", Parameter::Form::flag}},
    {"log my.save --id gold --type spent", "log my.save --from 1h --to 1h5m --csv", "log my.save --last 10 --follow"},
    run_log,
});

}  // namespace
}  // namespace waymark::cli
