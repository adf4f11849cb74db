#include "migrate/past_notes.hpp"

#include <algorithm>
#include <map>

#include "events/codec/history_hash.hpp"
#include "migrate/pending_history.hpp"
#include "migrate/walk.hpp"

namespace waymark::detail {
namespace {

/// Cuts the notes of one sum into stretches, each with the hash of the history at its first note as its writer. They
/// grow longer, so that a million notes make some 400. Copies that parted inside one count only the larger side of it.
class Stretches {
public:
    void reach(const Amount& value, HistoryHash hash) {
        constexpr std::uint64_t growth = 32;
        const Amount level = std::max(value, Amount());
        if (level < end_of(ends_.size())) {
            while (!ends_.empty() && end_of(ends_.size() - 1) >= level) ends_.pop_back();
            if (!ends_.empty()) ends_.back().amount = level;
            cut();
        } else if (level > end_of(ends_.size())) {
            if (room_ == 0) {
                ends_.push_back({hash});
                room_ = notes_ / growth + 1;
            }
            ends_.back().amount = level;
            --room_;
            ++notes_;
        }
    }
    void cut() { room_ = 0; }

    [[nodiscard]] std::vector<Contribution> contributions() const {
        std::vector<Contribution> parts = ends_;
        for (std::size_t index = 0; index < parts.size(); ++index) parts[index].amount -= end_of(index);
        std::ranges::sort(parts, {}, &Contribution::writer);
        return parts;
    }

private:
    [[nodiscard]] Amount end_of(std::size_t count) const { return count == 0 ? Amount() : ends_[count - 1].amount; }

    /// Each has the sum at its end.
    std::vector<Contribution> ends_;
    std::uint64_t notes_ = 0;
    std::uint64_t room_ = 0;
};

HistoryHash hash_of_moment(const State& state) {
    return writer_named("event " + std::to_string(state.seq) + " at " + std::to_string(state.time));
}

struct NoteFinder : Visitor {
    State state{};
    HistoryHash hash = 0;
    std::map<Ordinal, Stretches> sums{};

    bool after(const Event& event, const TextTable& texts) {
        hash = extend_hash(hash, {&event, 1}, texts);
        const auto sum = subject_kind(event.type) == Kind::stat ? sums.find(event.subject) : sums.end();
        if (sum != sums.end()) sum->second.reach(state.stats[event.subject].value_or(0), hash);
        return true;
    }

    void after_gap(const Skipped&) {
        hash = hash_of_moment(state);
        for (auto& [stat, stretches] : sums) {
            stretches.cut();
            if (stat < state.stats.size()) stretches.reach(state.stats[stat].value_or(0), hash);
        }
    }
};

void emit_credit(Game& game, Ordinal stat, std::span<const Contribution> parts) {
    game.emit({.type = EventType::stat_credited,
               .subject = stat,
               .data = game.text(contributions_text(parts)),
               .amount = uncredited(game.state(), stat)});
}

/// For a sum that was shared once before.
void credit_the_rest(Game& game, Ordinal stat) {
    const Contribution rest{hash_of_moment(game.state()), uncredited(game.state(), stat)};
    if (rest.amount > 0) return emit_credit(game, stat, {&rest, 1});
    game.emit({.type = EventType::stat_set, .subject = stat, .amount = game.state().sharing.sums.at(stat).credited});
}

}  // namespace

void credit_past_notes(Game& game, const EventSource& history, std::vector<Ordinal> sums) {
    const State& now = game.state();
    std::erase_if(sums, [&](Ordinal stat) { return uncredited(now, stat).is_zero(); });
    NoteFinder finder;
    for (const Ordinal stat : sums) {
        if (now.sharing.sums.contains(stat)) {
            credit_the_rest(game, stat);
        } else {
            finder.sums.try_emplace(stat);
        }
    }
    if (finder.sums.empty()) return;
    game.cut_run();
    AsRecorded lens{finder.state};
    // Whatever damage keeps it from seeing goes into the last stretch.
    (void)walk(PendingHistory(history, game), lens, finder);
    for (auto& [stat, stretches] : finder.sums) {
        stretches.reach(now.stat(stat).value_or(0), finder.hash + 1);
        emit_credit(game, stat, stretches.contributions());
    }
}

}  // namespace waymark::detail
