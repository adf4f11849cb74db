#pragma once

#include <algorithm>
#include <waymark/journey.hpp>

namespace waymark::detail::journey {

inline Error cancellation() { return {ErrorCode::cancelled, "the search was cancelled"}; }

/// Counts work against a budget. A part has a limit of its own, and counts against its whole too.
class Effort {
public:
    /// `budget` must outlive it.
    explicit Effort(const SearchBudget& budget) : budget_(budget), limit_(budget.states) {}
    Effort(Effort& whole, std::uint64_t limit)
        : budget_(whole.budget_), whole_(&whole), limit_(std::min(limit, whole.left())) {}
    Effort(const Effort&) = delete;
    Effort& operator=(const Effort&) = delete;

    /// Counts `states` for a search that now holds `bytes`. False once it must stop.
    bool spend(std::size_t bytes, std::uint64_t states = 1) {
        count(bytes, states);
        return used_ <= limit_ && bytes <= budget_.bytes && !cancelled();
    }

    [[nodiscard]] std::uint64_t used() const { return used_; }
    [[nodiscard]] std::uint64_t left() const { return cancelled() ? 0 : limit_ - std::min(used_, limit_); }
    [[nodiscard]] bool cancelled() const {
        return budget_.cancel != nullptr && budget_.cancel->load(std::memory_order_relaxed);
    }

private:
    void count(std::size_t bytes, std::uint64_t states) {
        constexpr std::uint64_t report_every = 1024;
        used_ += states;
        if (whole_ != nullptr) {
            whole_->count(bytes, states);
        } else if (used_ >= reported_ + report_every && budget_.on_progress) {
            reported_ = used_;
            budget_.on_progress({used_, bytes});
        }
    }

    const SearchBudget& budget_;
    Effort* whole_ = nullptr;
    std::uint64_t limit_;
    std::uint64_t used_ = 0;
    std::uint64_t reported_ = 0;
};

}  // namespace waymark::detail::journey
