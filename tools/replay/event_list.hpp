#pragma once

#include <string>
#include <unordered_map>

#include "tools/replay/budget.hpp"
#include "tools/replay/marks.hpp"

namespace waymark::replay {

/// Some of a history's events, packed for the page: `EventList` in page/data.js.
class EventList {
public:
    void add(const detail::DecodedEvent& decoded, Mark mark, Budget& budget);
    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::string to_json() const { return R"({"texts":[)" + texts_ + R"(],"rows":[)" + rows_ + "]}"; }

private:
    std::unordered_map<std::string, std::size_t> numbers_;
    std::string texts_;
    std::string rows_;
    std::uint64_t size_ = 0;
    Seq seq_ = 0;
    GameTime time_ = 0;
};

}  // namespace waymark::replay
