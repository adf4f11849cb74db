#include "tools/bench/scorecard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "tools/bench/axes.hpp"
#include "tools/bench/workload.hpp"

namespace waymark::bench {
namespace {

struct Figure {
    std::string benchmark{};
    std::string name = "seconds";
};

/// A figure, or the ratio of two, and the bound that it should keep.
struct Target {
    std::string what;
    Figure figure;
    Figure divided_by;
    bool at_least;
    double bound;
};

std::vector<Target> targets() {
    std::vector<Target> all{
        {"recording, one file: times as fast as SQLite with blobs",
         {"record/sqlite-blobs"},
         {"record/waymark-file"},
         true,
         1.2},
        {"the same for a folder", {"record/sqlite-blobs"}, {"record/waymark"}, true, 1},
        {"replaying, one file: times as fast as SQLite with blobs",
         {"replay/sqlite-blobs"},
         {"replay/waymark-file"},
         true,
         2},
        {"the same for a folder", {"replay/sqlite-blobs"}, {"replay/waymark"}, true, 2},
        {"replaying, one file: CPU time over that SQLite's",
         {"replay/waymark-file", "cpu"},
         {"replay/sqlite-blobs", "cpu"},
         false,
         1},
        {"the same for a folder", {"replay/waymark", "cpu"}, {"replay/sqlite-blobs", "cpu"}, false, 1},
        {"recording: times as fast as LMDB", {"record/lmdb"}, {"record/waymark"}, true, 1.5},
        {"replaying: times as fast as LMDB", {"replay/lmdb"}, {"replay/waymark"}, true, 1},
        {"replaying over the fold from memory", {"replay/waymark"}, {"replay/memory"}, false, 2.5},
        {"migrating over replaying", {"migrate"}, {"replay/waymark"}, false, 1.5},
        {"opening 10M events over opening 1,000", {"open/waymark/10M"}, {"open/waymark/1000"}, false, 1.5},
        {"the same for a one-file save", {"open/waymark-file/10M"}, {"open/waymark-file/1000"}, false, 1.5},
        {"listing 100 slots with their fields over opening and closing five",
         {"slots/folder"},
         {"slots/folder", "opening"},
         false,
         1},
        {"the same for one-file saves", {"slots/file"}, {"slots/file", "opening"}, false, 1},
        {"MB for 100 hours of nine steady incomes, with nothing trimmed", {"small/whole", "mb"}, {}, false, 2.5},
        {"a code over the state's JSON of 2 KB, deflated and in base64",
         {"small/code-12", "characters"},
         {"small/code-12", "base64"},
         false,
         1.5},
        {"the same with 100 generators, stats and goals",
         {"small/code-100", "characters"},
         {"small/code-100", "base64"},
         false,
         1.5},
        {"the same with 1,000 of each", {"small/code-1000", "characters"}, {"small/code-1000", "base64"}, false, 1.5},
        {"a save at its largest in 1,000 hours over its history limit",
         {"small/limit", "largest"},
         {"small/limit", "limit"},
         false,
         1.25},
        {"CPU for the last 200 of those hours over the first",
         {"small/limit", "last"},
         {"small/limit", "first"},
         false,
         1.25},
        {"a frame with rates over one that hands on snapshots", {"frame/rates"}, {"frame/snapshots"}, false, 1},
        {"a frame with a profile over one without", {"profile/frame"}, {"profile/frame", "alone"}, false, 1.1},
        {"the same for an opening", {"profile/open-folder"}, {"profile/open-folder", "alone"}, false, 1.5},
        {"the same for opening a one-file save", {"profile/open-file"}, {"profile/open-file", "alone"}, false, 1.5},
        {"an event with 10,000 goals over one with 10", {"goals/10000"}, {"goals/10"}, false, 1.5},
        {"the same with stats, upper bounds, sums and triggers", {"new-goals/10000"}, {"new-goals/10"}, false, 1.5},
        {"events a second from 30 accrued, one drained and one tracked",
         {"wide-frame", "events_per_second"},
         {},
         false,
         32},
        {"allocations in those frames", {"wide-frame", "allocations"}, {}, false, 0},
        {"moving the clock with 1,000 rates over with 3", {"rates/1000"}, {"rates/3"}, false, 1.5},
        {"allocations in 100 hours of that", {"rates/1000", "allocations"}, {}, false, 0},
        {"bytes that they add to the save", {"rates/1000", "bytes"}, {}, false, 1000},
        {"a year away over an hour, with 1,000 goals met in each", {"away/year"}, {"away/hour"}, false, 1.5},
        {"rewinding to a checkpoint at 10M events over opening",
         {"rewind/waymark"},
         {"rewind/waymark", "opening"},
         false,
         2},
        {"the same for a one-file save", {"rewind/waymark-file"}, {"rewind/waymark-file", "opening"}, false, 2},
        {"bytes an event, in commits of 1,000", {"size/batches", "bytes_per_event"}, {}, false, 10},
        {"bytes an event, in commits of 3", {"size/trickle", "bytes_per_event"}, {}, false, 10},
        {"MB for 100 hours of three currencies at 60 Hz", {"size/100hours", "MB"}, {}, false, 25},
        {"KB allocated for a new save, open or closed", {"size/launches", "new_KB"}, {}, false, 200},
        {"most files during 500 launches", {"size/launches", "most_files"}, {}, false, 19},
        {"MB of memory at 10M events", {"memory/10M", "most"}, {}, false, 32},
        {"MB of memory at 100M events", {"memory/100M", "most"}, {}, false, 32},
        {"syncs a minute under income, one file", {"quiet/waymark-file", "syncs_a_minute"}, {}, false, 15},
        {"the same for a folder", {"quiet/waymark", "syncs_a_minute"}, {}, false, 15},
        {"MB an hour to the device under income, one file", {"quiet/waymark-file", "MB_an_hour"}, {}, false, 20},
        {"the same for a folder", {"quiet/waymark", "MB_an_hour"}, {}, false, 20},
        {"wake-ups a minute when idle, one file", {"quiet/waymark-file", "wake_ups_a_minute"}, {}, false, 0},
        {"the same for a folder", {"quiet/waymark", "wake_ups_a_minute"}, {}, false, 0},
        {"syncs in the first flush, one file", {"quiet/waymark-file", "first_flush_syncs"}, {}, false, 1},
        {"the same for a folder", {"quiet/waymark", "first_flush_syncs"}, {}, false, 1},
        {"MB for an hour of setting a 195 KB value each second, both copies",
         {"growth/large-value", "MB"},
         {},
         false,
         5},
        {"opening after 200,000 removed keys over the same with 200: CPU time",
         {"growth/removed/200000", "cpu"},
         {"growth/removed/200", "cpu"},
         false,
         3},
    };
    for (const std::string call : {"accrue", "drain", "track", "earn", "buy", "flag", "set"}) {
        all.push_back({"CPU time of `" + call + "` among 1,000 things over among 100",
                       {"growth/" + call + "/1000", "cpu"},
                       {"growth/" + call + "/100", "cpu"},
                       false,
                       1.5});
    }
    return all;
}

/// The ratio of each axis and job, and the larger time in milliseconds.
std::string axes_table(const Results& results) {
    std::string rows;
    for (const std::string& axis : axis_names()) {
        const auto figures = results.find("axes/" + axis);
        if (figures == results.end()) continue;
        rows += "| " + axis;
        for (const std::string job : jobs)
            rows += fmt::format(" | {:.0f} ({:.0f})", figures->second.at(job), 1000 * figures->second.at(job + " cpu"));
        rows += " |\n";
    }
    if (rows.empty()) return rows;
    return fmt::format("\n| axis | {} |\n|{}\n{}", fmt::join(jobs, " | "),
                       fmt::join(std::vector<std::string>(jobs.size() + 1, " --- |"), ""), rows);
}

/// One panel of bars, of events a second, with its top at `top`. Returns its bottom.
int draw_panel(std::string& svg, const Results& results, const std::string& group, const char* title, int top) {
    static const std::map<std::string, std::string> labels{{"waymark", "Waymark, a folder"},
                                                           {"waymark-file", "Waymark, one file"},
                                                           {"sqlite-blobs", "SQLite, a blob a commit"},
                                                           {"sqlite", "SQLite, a row each"},
                                                           {"lmdb", "LMDB"},
                                                           {"rocksdb", "RocksDB, a key each"},
                                                           {"json", "100 KB of JSON"},
                                                           {"file", "limit: plain file"},
                                                           {"memory", "limit: fold from memory"}};
    std::vector<std::pair<double, std::string>> bars;
    for (const auto& [store, label] : labels) {
        const auto result = results.find(group + store);
        if (result != results.end()) bars.emplace_back(long_history / result->second.at("seconds") / 1e6, store);
    }
    std::ranges::sort(bars, std::greater{});
    svg += fmt::format("<text x='16' y='{}' font-weight='bold'>{}</text>\n", top + 24, title);
    top += 36;
    for (const auto& [rate, store] : bars) {
        const double width = 420 * rate / bars.front().first;
        svg += fmt::format(
            "<text x='200' y='{0}' text-anchor='end'>{1}</text><rect x='210' y='{2}' width='{3:.1f}' height='18' "
            "fill='{4}'/><text x='{5:.1f}' y='{0}'>{6:.3g}</text>\n",
            top + 14, labels.at(store), top, width, store.starts_with("waymark") ? "#1f6feb" : "#afb8c1", width + 216,
            rate);
        top += 24;
    }
    return top;
}

}  // namespace

std::string scorecard(const Results& results) {
    std::string table = "| what | target | measured | |\n| --- | --- | --- | --- |\n";
    for (const Target& target : targets()) {
        const bool is_ratio = !target.divided_by.benchmark.empty();
        if (!results.contains(target.figure.benchmark) || (is_ratio && !results.contains(target.divided_by.benchmark)))
            continue;
        const auto value_of = [&](const Figure& figure) { return results.at(figure.benchmark).at(figure.name); };
        const double value = value_of(target.figure) / (is_ratio ? value_of(target.divided_by) : 1);
        const bool met = target.at_least ? value >= target.bound : value <= target.bound;
        table += fmt::format("| {} | at {} {} | {:.3g} | {} |\n", target.what, target.at_least ? "least" : "most",
                             target.bound, value, met ? "met" : "missed");
    }
    return table + axes_table(results);
}

std::string chart(const Results& results) {
    std::string bars;
    int bottom = draw_panel(bars, results, "record/", "Recording, with a sync every 1,000: million events a second", 0);
    bottom = draw_panel(bars, results, "replay/", "Replaying from the first event: million events a second", bottom);
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='690' height='{}' font-family='sans-serif' font-size='14'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
        bottom + 12, bars);
}

}  // namespace waymark::bench
