#pragma once

#include <algorithm>
#include <waymark/journey.hpp>

namespace waymark::detail::journey {

inline Error cancellation() { return {ErrorCode::cancelled, "the search was cancelled"}; }

/// Counts work against a budget. A part has a limit of its own, and counts against its whole too.
class Budget {
public:
    /// `limits` must outlive it.
    explicit Budget(const SearchBudget& limits) : limits_(limits), limit_(limits.states) {}
    Budget(Budget& whole, std::uint64_t limit)
        : limits_(whole.limits_), whole_(&whole), limit_(std::min(limit, whole.left())) {}
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    /// Counts `states` for a search that now holds `bytes`. False once it must stop.
    bool spend(std::size_t bytes, std::uint64_t states = 1) {
        count(bytes, states);
        return used_ <= limit_ && bytes <= limits_.bytes && !cancelled();
    }

    [[nodiscard]] std::uint64_t left() const { return cancelled() ? 0 : limit_ - std::min(used_, limit_); }
    [[nodiscard]] bool cancelled() const {
        return limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed);
    }

private:
    void count(std::size_t bytes, std::uint64_t states) {
        constexpr std::uint64_t report_every = 1024;
        used_ += states;
        if (whole_ != nullptr) {
            whole_->count(bytes, states);
        } else if (used_ >= reported_ + report_every && limits_.on_progress) {
            reported_ = used_;
            limits_.on_progress({used_, bytes});
        }
    }

    const SearchBudget& limits_;
    Budget* whole_ = nullptr;
    std::uint64_t limit_;
    std::uint64_t used_ = 0;
    std::uint64_t reported_ = 0;
};

}  // namespace waymark::detail::journey
