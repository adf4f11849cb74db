#pragma once

#include <memory>
#include <vector>

#include "store/log/packer.hpp"
#include "store/log/stored_history.hpp"

/// Making a history smaller, by a gap in the place of its oldest events. Everything throws `Failure`.
namespace waymark::detail {

/// What is done where even the present alone is larger than the limit.
enum class Overflow { refuse, accept };

/// The present and as much of the newest history as fits in a file of `limit` bytes, in memory. Null if the history
/// is to stay as it is. The limit 0 asks for the present alone, whatever its size.
[[nodiscard]] std::shared_ptr<const Records> trimmed_to(const StoredHistory& history, std::uint64_t limit,
                                                        Overflow overflow = Overflow::refuse);

/// A history that has gaps, up to the end of an action whose state is known. That must be sealed.
[[nodiscard]] std::shared_ptr<const Records> history_until(const StoredHistory& history, Seq seq);

/// The snapshot of the last sealed event as trimming would leave it, with only so many marks, and no checkpoint or
/// tally.
[[nodiscard]] std::string present_snapshot(const StoredHistory& history, std::size_t marks);

/// How large an export of a history is, as the history grows.
class HistorySize {
public:
    explicit HistorySize(const Records& records);

    void add(const Commit& commit);
    [[nodiscard]] std::uint64_t bytes() const;

private:
    std::uint64_t packed_ = file_header_bytes;
    std::vector<std::size_t> loose_;
    /// Of the run and the head.
    std::size_t end_ = 0;
};

}  // namespace waymark::detail
