#include "tools/replay/event_list.hpp"
#include "events/utf8.hpp"

namespace waymark::replay {

using detail::Node;
using detail::shortened;

void EventList::add(const detail::DecodedEvent& decoded, Mark mark, Budget& budget) {
    const PastEvent& past = decoded.past;
    const std::string text = embeddable(Node::array(std::array<Node, 4>{
        static_cast<int>(mark), past.type, shortened(decoded.details(), 300), shortened(past.why, 200)}));
    const auto [entry, is_new] = numbers_.try_emplace(text, numbers_.size());
    const bool adjoins = past.seq == seq_ + 1 && past.time == time_;
    const std::string step = std::to_string(past.seq - seq_) + "," + std::to_string(past.time - time_) + ",";
    const std::string row = adjoins ? "-" + std::to_string(entry->second + 1) : step + std::to_string(entry->second);
    budget.spend(append_element(rows_, row) + (is_new ? append_element(texts_, text) : 0));
    seq_ = past.seq;
    time_ = past.time;
    ++size_;
}

}  // namespace waymark::replay
