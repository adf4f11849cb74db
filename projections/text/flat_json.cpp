#include "projections/text/flat_json.hpp"

#include <algorithm>
#include <span>

#include "projections/text/quoted.hpp"

namespace waymark::detail {

void FlatJson::add_key(std::string_view key) {
    if (members_.size() > open_.back().first_member) {
        members_.back().end = static_cast<std::uint32_t>(text_.size());
        text_ += ',';
    }
    members_.push_back({key, static_cast<std::uint32_t>(text_.size())});
    append_quoted(text_, key);
    text_ += ':';
}

void FlatJson::start_value() {
    if (!open_.empty() && !open_.back().is_table && text_.size() > open_.back().start) text_ += ',';
}

void FlatJson::add_word(std::string_view word) {
    start_value();
    text_ += word;
}

void FlatJson::add_string(std::string_view text) {
    start_value();
    append_quoted(text_, text);
}

void FlatJson::open(bool is_table) {
    start_value();
    text_ += is_table ? '{' : '[';
    open_.push_back({is_table, text_.size(), members_.size()});
}

std::optional<std::string_view> FlatJson::close() {
    const auto [is_table, start, first_member] = open_.back();
    open_.pop_back();
    const auto members = std::span(members_).subspan(first_member);
    if (!members.empty()) members.back().end = static_cast<std::uint32_t>(text_.size());
    std::ranges::sort(members, {}, &Member::key);
    const auto repeat = std::ranges::adjacent_find(members, {}, &Member::key);
    if (repeat != members.end()) return repeat->key;
    if (sorted_ && !std::ranges::is_sorted(members, {}, &Member::start)) {
        reordered_.clear();
        for (const Member& member : members) reordered_.append(text_, member.start, member.end - member.start) += ',';
        reordered_.copy(&text_[start], text_.size() - start);
    }
    members_.resize(first_member);
    text_ += is_table ? '}' : ']';
    return std::nullopt;
}

}  // namespace waymark::detail
