#include "store/recovery/sides.hpp"

#include <algorithm>
#include <tuple>

#include "store/log/compare.hpp"

namespace waymark::detail {
namespace {

/// Some games stamp their events with the date, so time counts last.
auto amount_of_play(const Head& head) { return std::tie(head.headline.chapters_completed, head.last.seq, head.time); }

bool beats(const StoredHistory& other, const StoredHistory& first) {
    if (other.head().headline.game_id != first.head().headline.game_id || has_all_play_of(first, other)) return false;
    return has_all_play_of(other, first) ||
           (amount_of_play(other.head()) > amount_of_play(first.head()) && !share_play(other, first));
}

}  // namespace

Sides::Sides(const Salvage& salvage, std::vector<Branch> branches, AtGap at_gap)
    : salvage_(salvage), branches_(std::move(branches)) {
    for (const Branch& branch : branches_) {
        const bool is_own = &branch == &branches_.front();
        auto part = branch.usable_part(salvage.runs_and_snapshots(), salvage.furthest_of(branch, branches_.size() == 1),
                                       !is_own || at_gap == AtGap::keep_present);
        if (is_own) {
            own_ = part;
        } else if (!part || part->head().sealed < branch.end().seq) {
            broken_.push_back({branch.end().seq});
        }
        if (part) usable_.push_back(std::move(part));
    }
}

bool Sides::has_end(const Head& head) const {
    return std::ranges::any_of(usable_, [&](const auto& side) { return side->head().last == head.last; });
}

void Sides::add_end(const Head& head, bool before_own) {
    if (head.last.seq == head.sealed || has_end(head)) return;
    if (auto side = salvage_.history_at(head)) usable_.insert(before_own ? usable_.begin() : usable_.end(), side);
}

std::shared_ptr<const Records> Sides::choose() const {
    if (usable_.empty()) return nullptr;
    auto winner = usable_.front();
    for (std::size_t round = 1; round < usable_.size(); ++round) {
        const auto better = std::ranges::find_if(usable_, [&](const auto& side) {
            return side != winner && beats(StoredHistory(side), StoredHistory(winner));
        });
        if (better == usable_.end()) break;
        winner = *better;
    }
    return winner;
}

std::vector<std::shared_ptr<const Records>> Sides::better_paid_than(const StoredHistory& winner) const {
    auto sides = usable_;
    std::erase_if(sides, [&](const auto& side) {
        const StoredHistory other(side);
        return side->head().last == winner.head().last || !has_all_play_of(winner, other) ||
               !lacks_reward_of(winner, other);
    });
    return sides;
}

std::vector<Fork> Sides::losers(const StoredHistory& winner,
                                const std::function<Path(const StoredHistory&)>& keep) const {
    auto left = usable_;
    std::erase_if(left, [&](const auto& side) { return has_all_play_of(winner, StoredHistory(side)); });
    std::vector<Fork> forks;
    for (auto side = left.begin(); side != left.end();) {
        const StoredHistory loser(*side);
        const auto covers = [&](const auto& other) {
            return other != *side && has_all_play_of(StoredHistory(other), loser);
        };
        if (std::ranges::any_of(left, covers)) {
            side = left.erase(side);
            continue;
        }
        forks.push_back({loser.last_seq(), keep(loser)});
        ++side;
    }
    forks.insert(forks.end(), broken_.begin(), broken_.end());
    // Of another history, a head may be all that is left.
    for (const Head& head : salvage_.heads()) {
        const auto is_known = [&](const Branch& branch) { return branch.passes(head.last); };
        if (head.last.seq != head.sealed || head.sealed > winner.sealed_seq() || winner.may_pass(head.last)) continue;
        if (forks.empty() && std::ranges::none_of(branches_, is_known)) forks.push_back({head.sealed});
    }
    return forks;
}

}  // namespace waymark::detail
