#include "store/debugger/why_scan.hpp"

#include <algorithm>
#include <map>

#include "migrate/narrate.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_ways = 10;
constexpr std::size_t most_latest = 5;

Status find_ways(WhyScan& scan, const Retrospect& past) {
    const State& now = past.now;
    const Thing& thing = scan.thing;
    std::vector<UnlockPath> paths = unlock_paths(*now.rules, &thing);
    // An item in hand may still need installing.
    if (is_attained(now, thing.kind, thing.ordinal)) {
        const bool to_install = thing.kind == Kind::item && now.installed[thing.ordinal] == 0;
        std::erase_if(paths, [&](const UnlockPath& path) { return !to_install || path.section != "item"; });
    }
    std::multimap<double, const UnlockPath*, std::greater<>> nearest_first;
    for (const UnlockPath& path : paths)
        nearest_first.emplace(progress(now, Condition{.parts = path.conditions}).fraction, &path);
    std::vector<Pursuit> pursuits;
    for (const auto& [fraction, path] : nearest_first) {
        if (scan.ways.size() == most_ways) break;
        scan.ways.push_back({*path});
        pursuits.push_back({{path->conditions, path->trigger}, path->goal});
    }
    scan.ways_left_out = paths.size() - scan.ways.size();

    auto attempts = find_attempts(past, pursuits, Attempts::last);
    if (!attempts) return attempts.error();
    for (std::size_t way = 0; way < scan.ways.size(); ++way) {
        for (Attempt& attempt : (*attempts)[way]) scan.ways[way].attempt = std::move(attempt);
    }
    return {};
}

void note_id(WhyScan& scan, const State& state) {
    const Thing& thing = scan.thing;
    if (thing.ordinal >= state.names[thing.kind].size()) return;
    const std::string& id = state.names[thing.kind][thing.ordinal];
    if (id != thing.id && std::ranges::count(scan.earlier_ids, id) == 0) scan.earlier_ids.push_back(id);
}

}  // namespace

Result<WhyScan> WhyScan::make(const Retrospect& past, Thing thing) {
    WhyScan scan{std::move(thing)};
    if (const Status found = find_ways(scan, past); !found) return found.error();

    State state;
    Attainments attainments(past.timeline);
    std::optional<CurrencyFlows> flows;
    if (scan.thing.kind == Kind::currency) flows.emplace(past.timeline, scan.thing.ordinal);
    const auto notice = [&](const PastEvent& told, const Event& event) {
        attainments.notice(event, told.seq);
        if (event.type == EventType::rules_adopted || event.name != 0) note_id(scan, state);
        if (flows) flows->notice({told, event, state});
        if (!scan.thing.is_subject_of(event)) return true;
        ++scan.events;
        if (scan.latest.size() == most_latest) scan.latest.erase(scan.latest.begin());
        scan.latest.push_back(told.seq);
        attainments.update(state, scan.thing, &event);
        return true;
    };
    const auto resume = [&](const Skipped&) {
        note_id(scan, state);
        if (flows) flows->resume(state);
        attainments.update(state, scan.thing, nullptr);
    };
    const Status read = narrate(state, past.history, notice, {.after_gap = resume, .until = past.now.seq});
    if (!read) return read.error();
    scan.attainment = attainments.of({scan.thing.kind, scan.thing.ordinal});
    if (flows) flows->finish(past.now);
    if (flows) scan.flows = flows->account_of(scan.thing.ordinal, past.now);
    return scan;
}

}  // namespace waymark::detail
