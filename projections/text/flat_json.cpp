#include "projections/text/flat_json.hpp"

#include <algorithm>

namespace waymark::detail {

void FlatJson::add(Node value) {
    if (!open_.empty()) {
        Container& parent = open_.back();
        if (!parent.members.empty()) parent.members.back().end = static_cast<std::uint32_t>(text_.size());
        if (text_.size() > parent.start) text_ += ',';
        if (parent.is_table) {
            const auto start = static_cast<std::uint32_t>(text_.size());
            text_.append(in_quotes(value.key)).append(":");
            parent.members.push_back({std::move(value.key), start});
        }
    }
    if (value.is(Node::Type::array) || value.is(Node::Type::object)) {
        text_ += value.is(Node::Type::array) ? '[' : '{';
        open_.push_back({value.is(Node::Type::object), text_.size()});
    } else {
        text_ += to_json(value);
    }
}

std::optional<std::string> FlatJson::close() {
    auto [is_table, start, members] = std::move(open_.back());
    open_.pop_back();
    if (!members.empty()) members.back().end = static_cast<std::uint32_t>(text_.size());
    std::ranges::sort(members, {}, &Member::key);
    const auto repeat = std::ranges::adjacent_find(members, {}, &Member::key);
    if (repeat != members.end()) return repeat->key;
    if (sorted_ && !std::ranges::is_sorted(members, {}, &Member::start)) {
        std::string inside;
        for (const Member& member : members)
            inside.append(inside.empty() ? "" : ",").append(text_, member.start, member.end - member.start);
        text_.replace(start, inside.size(), inside);
    }
    text_ += is_table ? '}' : ']';
    return std::nullopt;
}

}  // namespace waymark::detail
