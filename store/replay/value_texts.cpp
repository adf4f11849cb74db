#include "store/replay/value_texts.hpp"

#include <algorithm>

#include "events/utf8.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

/// For all the values that the game set as a whole together, before packing.
constexpr std::size_t all_values_bytes = 128'000'000;

/// More makes the page larger, and less makes it slower to put a text together.
std::size_t credit_for(const TextChange& splice) { return 8 * (100 + splice.text.size()); }

}  // namespace

ValueTexts::ValueTexts(const Survey& survey)
    : survey_(survey), most_bytes_(std::max<std::size_t>(200, all_values_bytes / (survey.values_set + 1))) {}

void ValueTexts::notice(const State& state, const Event* event, Ordinal value) {
    const JsonValue json = state.values[value].json.unpacked();
    Written& written = written_[value];
    if (const auto opening = survey_.opening_values.find(value);
        opening != survey_.opening_values.end() && state.seq < opening->second)
        return;

    const bool is_patch =
        event != nullptr && (event->type == EventType::value_patched || event->type == EventType::value_edited);
    if (is_patch && written.seq >= survey_.first.seq && !written.json.empty()) {
        TextChange splice = find_text_change(written.json, json);
        const std::size_t credit = written.credit + credit_for(splice);
        if (credit < json.size()) {
            written = {json, state.seq, std::move(splice), written.seq, credit};
            return;
        }
    }
    const bool is_cut = event != nullptr && !is_patch && json.size() > most_bytes_;
    has_cut_ = has_cut_ || is_cut;
    written = {is_cut ? JsonValue() : json,
               state.seq,
               {.text = is_cut ? shortened(json.text(most_bytes_ + 1), most_bytes_) : json.text()}};
}

void ValueTexts::add_to(Ordinal value, Node& status) const {
    const Written& written = written_.at(value);
    status.add("text", written.splice.text);
    if (written.base == 0) return;
    status.add("splice",
               Node::object({{"base", written.base}, {"front", written.splice.front}, {"back", written.splice.back}}));
}

}  // namespace waymark::replay
