#include "tools/replay/budget.hpp"

#include <algorithm>
#include <utility>

namespace waymark::replay {

std::string embeddable(const detail::Node& value) {
    std::string json;
    for (const char c : detail::to_json(value)) {
        if (c == '<') {
            json += "\\u003c";
        } else {
            json += c;
        }
    }
    return json;
}

void Budget::share_rest(Budget& one, Budget& other) {
    if (overrun()) return;
    one.gift_ = other.gift_ = (bytes_ - used_) / 2;
    bytes_ = used_;
}

bool Budget::next_pass() {
    const bool tighter = overrun() && allowance_ != 1;
    bytes_ += std::exchange(gift_, 0);
    if (tighter) {
        const std::uint64_t fitted = items_ * bytes_ / used_;
        allowance_ = std::max<std::uint64_t>(1, (allowance_ == 0 ? fitted : std::min(fitted, allowance_)) * 4 / 5);
    }
    used_ = 0;
    items_ = 0;
    return tighter;
}

bool Sampler::next_pass() {
    const bool tighter = budget.next_pass();
    if (tighter) {
        // The largest share for a group at which all of them together fit.
        std::vector<std::uint64_t> sizes = seen_;
        std::ranges::sort(sizes);
        std::uint64_t left = budget.allowance();
        std::size_t whole = 0;
        while (whole + 1 < sizes.size() && sizes[whole] <= left / (sizes.size() - whole)) left -= sizes[whole++];
        const std::uint64_t share = std::max<std::uint64_t>(1, left / (sizes.size() - whole));
        for (std::size_t i = 0; i < seen_.size(); ++i)
            strides_[i] = std::max<std::uint64_t>(1, (seen_[i] + share - 1) / share);
    }
    std::ranges::fill(seen_, 0);
    return tighter;
}

}  // namespace waymark::replay
