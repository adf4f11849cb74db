#pragma once

#include <optional>

#include "migrate/join.hpp"
#include "store/log/backend.hpp"

/// Everything throws `Failure`.
namespace waymark::detail {

/// The state at its end, unless that cannot be had.
[[nodiscard]] std::optional<State> present_state(const StoredHistory& history);
[[nodiscard]] bool is_profile(const StoredHistory& history);

/// The history that wins a fork, followed by what it gains from the sides that lose. It is put together in memory, so
/// that one replacement decides the fork and joins it, whenever that is interrupted.
class JoinedHistory {
public:
    /// `winner` must outlast it.
    explicit JoinedHistory(const StoredHistory& winner) : winner_(winner) {}
    JoinedHistory(const JoinedHistory&) = delete;
    JoinedHistory& operator=(const JoinedHistory&) = delete;
    ~JoinedHistory();

    /// `name` is for the debugger. Two profiles also join their values, if one is `preferred`.
    void join(const StoredHistory& loser, const std::string& name, std::optional<Preferred> preferred);
    [[nodiscard]] bool has_gained() { return game_ && !game_->recorded().empty(); }
    /// Call once, after all joins.
    [[nodiscard]] const StoredHistory& history();

private:
    const StoredHistory& winner_;
    std::optional<Game> game_;
    Path folder_;
    std::unique_ptr<StoredHistory> joined_;
};

}  // namespace waymark::detail
