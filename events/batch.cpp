#include "events/batch.hpp"

#include "events/quick_hash.hpp"

namespace waymark::detail {

TextRef TextTable::add_filled(std::string_view text) {
    TextRef& recent = recent_[quick_hash(text) % recent_.size()];
    if (recent >= size() || (*this)[recent] != text) {
        bytes_.resize(ends_.empty() ? 0 : ends_.back());  // In case memory ran out between the next two lines.
        bytes_.append(text);
        ends_.push_back(bytes_.size());
        recent = static_cast<TextRef>(ends_.size());
    }
    return recent;
}

TextRef TextTable::add_blank(std::size_t bytes) {
    bytes_.resize(ends_.empty() ? 0 : ends_.back());
    bytes_.append(bytes, '\0');
    ends_.push_back(bytes_.size());
    return static_cast<TextRef>(ends_.size());
}

void EventBatch::append(std::span<const Event> more, const TextTable& their_texts) {
    for (const Event& event : more) {
        Event& copy = events.emplace_back(event);
        if ((event.why | event.name | event.data) == 0) continue;
        copy.why = texts.add(their_texts[event.why]);
        copy.name = texts.add(their_texts[event.name]);
        copy.data = texts.add(their_texts[event.data]);
    }
}

Status MemorySource::scan(Seq after, const BatchVisitor& visit) const {
    if (after < batch.size()) visit(std::span{batch.events}.subspan(after), batch.texts, after + 1);
    return {};
}

}  // namespace waymark::detail
