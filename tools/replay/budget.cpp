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

std::uint64_t Sampler::fair_share() const {
    std::vector<std::uint64_t> sizes;
    sizes.reserve(groups_.size());
    for (const auto& [key, group] : groups_) sizes.push_back(group.seen);
    std::ranges::sort(sizes);
    std::uint64_t left = budget.allowance();
    std::size_t whole = 0;
    while (whole + 1 < sizes.size() && sizes[whole] <= left / (sizes.size() - whole)) left -= sizes[whole++];
    return std::max<std::uint64_t>(1, left / (sizes.size() - whole));
}

bool Sampler::next_pass() {
    const bool tighter = budget.next_pass();
    const std::uint64_t share = tighter ? fair_share() : 0;
    for (auto& [key, group] : groups_) {
        if (share != 0) group.stride = (group.seen + share - 1) / share;
        group.stride = std::max<std::uint64_t>(group.stride, 1);
        group.seen = 0;
    }
    // With one item a group there is nothing more to leave out.
    const bool was_at_floor = std::exchange(at_floor_, at_floor_ || share == 1);
    return tighter && !was_at_floor;
}

}  // namespace waymark::replay
