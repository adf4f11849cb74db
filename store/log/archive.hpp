#pragma once

#include <filesystem>
#include <memory>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// A save folder or an exported file, read-only and as it was when opened. It takes no lock and changes no file.
/// Its events include the open run of income, as a last action.
class Archive : public EventSource {
public:
    [[nodiscard]] static Result<std::unique_ptr<Archive>> open(const std::filesystem::path& save);

    [[nodiscard]] virtual Seq last_seq() const = 0;
    /// The last event that is final. Those after it are the open run, which a running game may still replace.
    [[nodiscard]] virtual Seq sealed_seq() const = 0;
    /// The event up to which its gaps were meant.
    [[nodiscard]] virtual Seq trimmed() const { return 0; }
    /// The latest snapshot with a seq of at most `seq` and a time of at most `time`, or else the empty state.
    [[nodiscard]] virtual Result<State> snapshot(Seq seq, GameTime time = INT64_MAX) const = 0;

    /// The state at the end of the action that holds event `seq`, from a snapshot and a short tail.
    [[nodiscard]] Result<State> state_at(Seq seq) const;
};

/// The first event of the action that holds event `seq`, which must be in the history.
[[nodiscard]] Result<Seq> action_start(const Archive& archive, Seq seq);

}  // namespace waymark::detail
