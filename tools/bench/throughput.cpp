#include <unistd.h>

#include "projections/state/state_json.hpp"
#include "store/log/archive.hpp"
#include "tools/bench/peers.hpp"

namespace waymark::bench {
namespace {

using Path = std::filesystem::path;

/// "waymark" is a folder save, and "waymark-file" a one-file save.
bool is_waymark(const std::string& store) { return store.starts_with("waymark"); }

/// Opening and closing are timed too, for every store.
Figures record_with_waymark(const std::string& store, const Path& folder, std::uint64_t events) {
    const Rules rules = idle_rules();
    auto step = recording().steps.begin();
    return times_of([&] {
        Save save = *Save::open(folder / "save", rules, {.store = store == "waymark" ? Store::folder : Store::file});
        play(save, events, events_per_sync, [&] { return *step++; });
        require(save.close());
        require(events != long_history || save.state().digest() == recording().digest, "Waymark reached another state");
    });
}

Figures record(const std::string& store) {
    const Path folder = empty_place_for(store);
    if (is_waymark(store)) return record_with_waymark(store, folder, long_history);
    RowFolder fold;
    Figures times = times_of([&] {
        const auto peer = open_peer(store, folder);
        const std::span all{recording().rows};
        for (std::size_t first = 0; first < all.size(); first += events_per_sync) {
            const auto rows = all.subspan(first, std::min<std::size_t>(events_per_sync, all.size() - first));
            for (const Row& row : rows) fold(row);
            peer->commit(first, rows, fold.state());
        }
    });
    fold.check();
    return times;
}

Path recorded(const std::string& store) {
    if (!std::filesystem::exists(place_for(store))) record(store);
    return place_for(store);
}

/// What `waymark state --from-scratch` does. The public interface always starts from a snapshot.
Figures replay_with_waymark(const std::string& store) {
    const Path folder = recorded(store) / "save";
    detail::State state;
    Figures times = times_of([&] { require(detail::replay(state, **detail::Archive::open(folder))); });
    require(detail::digest(state) == recording().digest, "Waymark replayed to another state");
    return times;
}

Figures replay(const std::string& store) {
    if (is_waymark(store)) return replay_with_waymark(store);
    RowFolder fold;
    Figures times;
    if (store == "memory") {
        times = times_of([&] {
            for (const Row& row : recording().rows) fold(row);
        });
    } else {
        const Path folder = recorded(store);
        times = times_of([&] { open_peer(store, folder)->replay(fold); });
    }
    fold.check();
    return times;
}

double migrate() {
    const Path copy = empty_place_for("migrated");
    std::filesystem::copy(recorded("waymark") / "save", copy, std::filesystem::copy_options::recursive);
    sync();
    const Rules harder = idle_rules(100, true);
    std::optional<Save> save;
    const double seconds = seconds_of([&] { save = *Save::open(copy, harder); });
    require(save->migration().replayed && !save->migration().goals_lost.empty(), "the migration judged nothing");
    return seconds;
}

double open(const Path& folder) {
    constexpr int times = 50;
    const Rules rules = idle_rules();
    double seconds = 0;
    for (int i = 0; i < times; ++i) {
        std::optional<Save> save;
        seconds += seconds_of([&] { save = *Save::open(folder / "save", rules); });
    }
    return seconds / times;
}

/// The time for one event, with the writer thread working beside the game's.
double event_with_goals(int goals) {
    Save save = *Save::open(empty_place_for("goals"), idle_rules(goals));
    const std::vector<Step>& steps = recording().steps;
    const double seconds = seconds_of([&] {
        for (const Step& step : steps) take(save, step);
        require(save.flush());
    });
    return seconds / static_cast<double>(save.state().seq());
}

}  // namespace

void measure_throughput() {
    const auto timed = [](const std::string& name, int repetitions, const auto& run) {
        measure(name, repetitions, [run] { return Figures{{"seconds", run()}}; });
    };
    for (const std::string store :
         {"waymark", "waymark-file", "sqlite-blobs", "sqlite", "lmdb", "rocksdb", "json", "file"}) {
        measure("record/" + store, 5, [store] { return record(store); });
    }
    for (const std::string store :
         {"waymark", "waymark-file", "sqlite-blobs", "sqlite", "lmdb", "rocksdb", "file", "memory"}) {
        measure("replay/" + store, 15, [store] { return replay(store); });
    }
    timed("migrate", 15, migrate);
    for (const std::string store : {"waymark", "waymark-file"}) {
        timed("open/" + store + "/10M", 5, [store] { return open(recorded(store)); });
        timed("open/" + store + "/1000", 5, [store] {
            record_with_waymark(store, empty_place_for("short"), 1000);
            return open(place_for("short"));
        });
    }
    for (const int goals : {10, 10'000})
        timed("goals/" + std::to_string(goals), 15, [goals] { return event_with_goals(goals); });
}

}  // namespace waymark::bench
