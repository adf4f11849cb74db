#include "store/recovery/joining.hpp"

#include <atomic>

#include "projections/rules/refs.hpp"
#include "projections/text/node.hpp"
#include "store/log/committer.hpp"
#include "store/log/compare.hpp"
#include "store/log/new_history.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// Without rules if they share nothing, or that moment is gone.
State common_state(const StoredHistory& winner, const StoredHistory& loser) {
    const auto parting = action_start(winner, compare_histories(loser, winner).common_seq + 1);
    auto state = parting ? winner.state_at(*parting - 1) : parting.error();
    return state ? std::move(*state) : State();
}

}  // namespace

std::optional<State> present_state(const StoredHistory& history) {
    auto state = history.state_at(history.last_seq());
    return state ? std::optional(std::move(*state)) : std::nullopt;
}

bool is_profile(const StoredHistory& history) {
    const auto state = present_state(history);
    return state && state->sharing.is_profile;
}

JoinedHistory::~JoinedHistory() {
    joined_.reset();
    if (!folder_.empty()) (void)guarded([&] { remove_tree(default_disk(), folder_); });
}

void JoinedHistory::join(const StoredHistory& loser, const std::string& name, std::optional<Preferred> preferred) {
    if (loser.head().headline.game_id != winner_.head().headline.game_id) return;
    if (!game_) {
        auto own = present_state(winner_);
        if (!own) return;
        game_.emplace(std::move(*own), winner_.open_run());
    }
    auto theirs = present_state(loser);
    if (!theirs) return;
    Game other(std::move(*theirs), loser.open_run());
    join_fork({*game_, winner_}, {other, loser}, "from the other side of a fork, " + in_quotes(name));
    if (preferred && game_->state().sharing.is_profile && other.state().sharing.is_profile)
        join_values(*game_, other.state(), common_state(winner_, loser), *preferred);
}

const StoredHistory& JoinedHistory::history() {
    if (!has_gained()) return winner_;
    static std::atomic<unsigned> count = 0;
    folder_ = Path(":memory:") / ("joining " + std::to_string(++count));
    const auto save = backend_at(folder_ / "save");
    Committer committer(*save, save->create(commits_of(winner_, save->storage())));
    const Queue::Buffer gained{game_->recorded(), game_->open_run()};
    committer.commit([&]() -> const Queue::Buffer& { return gained; }, Reach::rest);
    joined_ = open_history(save->root());
    return *joined_;
}

}  // namespace waymark::detail
