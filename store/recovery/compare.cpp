#include <algorithm>
#include <array>

#include "projections/play/game.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {
namespace {

/// The last event that both have. A hash covers all that came before it, so this bisects.
Seq last_common_event(const StoredHistory& left, const StoredHistory& right) {
    Seq low = 0;
    Seq high = std::min(left.last_seq(), right.last_seq());
    for (Seq guess = high; low < high; guess = low + (high - low + 1) / 2) {
        if (left.hash_at(guess) == right.hash_at(guess)) {
            low = guess;
        } else {
            high = guess - 1;
        }
    }
    return low;
}

/// So many events after `after`, or as many as there are.
std::vector<Event> events_after(const StoredHistory& history, Seq after, std::size_t count) {
    std::vector<Event> found;
    or_throw(history.scan(after, [&](std::span<const Event> events, const TextTable& /*texts*/, Seq /*first*/) {
        events = events.first(std::min(events.size(), count - found.size()));
        found.insert(found.end(), events.begin(), events.end());
        return found.size() < count;
    }));
    return found;
}

/// Whether `longer` has all of `shorter`. An open run is replaced as it grows, so it is enough that each of its
/// events has been carried at least as far.
bool contains(const StoredHistory& longer, const StoredHistory& shorter, Seq common) {
    if (common < shorter.sealed_seq() || longer.sealed_seq() < shorter.sealed_seq()) return false;
    const auto& run = shorter.open_run().events;
    const auto carried_on = [](const Event& early, const Event& late) {
        return late.type == EventType::accrued && late.subject == early.subject && late.time >= early.time &&
               late.time / run_length == early.time / run_length && late.amount >= early.amount &&
               late.total >= early.total;
    };
    return run.empty() || std::ranges::equal(run, events_after(longer, shorter.sealed_seq(), run.size()), carried_on);
}

}  // namespace

Comparison compare_histories(const StoredHistory& file, const StoredHistory& save) {
    const Seq common = last_common_event(file, save);
    Comparison found{Relation::forked, common, 0, summary_of(file.head()), summary_of(save.head())};
    if (common > 0) found.common_time = events_after(file, common - 1, 1).at(0).time;
    if (file.head().last == save.head().last) {
        found.relation = Relation::same;
    } else if (contains(save, file, common)) {
        found.relation = Relation::file_behind;
    } else if (contains(file, save, common)) {
        found.relation = Relation::file_ahead;
    }
    return found;
}

}  // namespace detail

std::string_view name_of(Relation relation) {
    static constexpr std::array<std::string_view, 4> names{"same", "file_ahead", "file_behind", "forked"};
    return names.at(static_cast<std::size_t>(relation));
}

Result<Comparison> compare_saves(const std::filesystem::path& file, const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] { return compare_histories(*open_history(file), *open_history(save)); });
}

}  // namespace waymark
