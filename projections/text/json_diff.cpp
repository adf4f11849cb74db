#include "projections/text/json_diff.hpp"

#include <algorithm>
#include <deque>
#include <span>

#include "events/limits.hpp"
#include "projections/text/json_patch.hpp"
#include "projections/text/json_piece.hpp"

namespace waymark::detail {

/// A value, one of its children, or a stretch of children that both sides share.
struct JsonPart {
    /// In quotes. Empty in a list.
    std::string_view key{};
    /// With a `tree`, only its brackets.
    std::string_view text{};
    const JsonValue* tree = nullptr;
    const JsonPiece* shared = nullptr;

    static JsonPart of(const JsonValue& value, std::string_view key = {}) {
        return {key, value.text_, value.root_ ? &value : nullptr};
    }

    [[nodiscard]] std::size_t count() const { return shared != nullptr ? shared->count : 1; }
    [[nodiscard]] std::size_t size() const { return tree != nullptr ? tree->size() : text.size(); }
    [[nodiscard]] std::string json() const { return tree != nullptr ? tree->text() : std::string(text); }
    [[nodiscard]] const JsonPiece* root() const { return tree != nullptr ? tree->root_.get() : nullptr; }

    /// Keys are not compared.
    [[nodiscard]] bool is_like(const JsonPart& other) const {
        if (shared != other.shared || size() != other.size()) return false;
        return root() == other.root() ? text == other.text : json() == other.json();
    }
};

namespace {

using Parts = std::vector<JsonPart>;
using Leaves = std::vector<const JsonPiece*>;

void add_children(std::string_view json, Parts& parts) {
    for (std::size_t at = 1; at + 1 < json.size();) {
        const std::size_t value = json.front() == '{' ? end_of_value(json, at) + 1 : at;
        const std::size_t end = end_of_value(json, value);
        if (end >= json.size()) break;
        parts.push_back({json.substr(at, value == at ? 0 : value - 1 - at), json.substr(value, end - value)});
        at = end + 1;
    }
}

void add_leaves(const JsonPiece* piece, Leaves& leaves) {
    if (piece == nullptr) return;
    if (piece->parts.empty()) leaves.push_back(piece);
    for (const auto& part : piece->parts) add_leaves(part.get(), leaves);
}

Parts children_of(const JsonPart& parent, const JsonPart& other_side) {
    Parts parts;
    add_children(parent.text, parts);
    Leaves own;
    Leaves theirs;
    add_leaves(parent.root(), own);
    add_leaves(other_side.root(), theirs);
    std::ranges::sort(theirs);
    for (const JsonPiece* leaf : own) {
        if (!std::ranges::binary_search(theirs, leaf)) {
            add_children(leaf->run, parts);
            if (!leaf->long_child.empty()) parts.back() = JsonPart::of(leaf->long_child, parts.back().key);
        } else if (parent.text == "[]") {
            parts.push_back({.shared = leaf});
        }
    }
    return parts;
}

std::string step_to(std::string_view key) {
    std::string step = "/";
    for (const char c : key) step += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
    return step;
}

/// A change of one element. It is removed if there is no `after`, and appended if there is no `before`.
struct Edit {
    std::size_t index = 0;
    const JsonPart* before = nullptr;
    const JsonPart* after = nullptr;
};

/// Up to `removals` elements count as removed, where the one that has their place now stood a little later.
/// Nothing if that takes over `most` edits, or an insertion before a shared stretch.
std::optional<std::vector<Edit>> align(const Parts& before, const Parts& after, std::size_t removals,
                                       std::size_t most) {
    constexpr std::size_t farthest = 32;
    std::vector<Edit> edits;
    std::size_t old = 0;
    std::size_t now = 0;
    const auto same = [&](std::size_t left, std::size_t right) {
        return left < before.size() && right < after.size() && before[left].is_like(after[right]);
    };
    const auto was_removed = [&] {
        if (now == after.size() || after[now].shared != nullptr) return true;
        for (std::size_t gap = 1; gap <= std::min(removals, farthest) && !same(old + 1, now + 1); ++gap) {
            if (same(old + gap, now)) return true;
        }
        return false;
    };
    for (std::size_t index = 0; old < before.size(); ++old) {
        if (same(old, now)) {
            index += after[now++].count();
        } else if (before[old].shared != nullptr || edits.size() == most) {
            return std::nullopt;
        } else if (was_removed()) {
            edits.push_back({index, &before[old]});
            removals -= removals > 0 ? 1 : 0;
        } else {
            edits.push_back({index++, &before[old], &after[now++]});
        }
    }
    for (; now < after.size(); ++now) edits.push_back({.after = &after[now]});
    return edits;
}

/// Walks two values together. Each function says whether it could express the change within the limit.
class Differences {
public:
    /// An event costs more than its text, so a value may take only so many.
    explicit Differences(std::size_t value_bytes) : most_(std::max(few, value_bytes / 256)) {}

    std::vector<std::string> patches;

    [[nodiscard]] std::size_t bytes_from(std::size_t first) const {
        std::size_t bytes = 0;
        for (const std::string& patch : std::span(patches).subspan(first)) bytes += patch.size();
        return bytes;
    }

    bool change_parts(const std::string& pointer, const JsonPart& before, const JsonPart& after) {
        const char bracket = after.text.empty() ? ' ' : after.text.front();
        if ((bracket != '{' && bracket != '[') || !before.text.starts_with(bracket)) return false;
        const Parts old = children_of(before, after);
        const Parts now = children_of(after, before);
        return bracket == '{' ? change_members(pointer, old, now) : change_elements(pointer, old, now);
    }

private:
    static constexpr std::size_t few = 32;

    /// Goes into two tables or two lists, and otherwise replaces the whole.
    bool change(const std::string& pointer, const JsonPart& before, const JsonPart& after) {
        const std::size_t had = patches.size();
        if (change_parts(pointer, before, after) && (patches.size() - had <= few || bytes_from(had) < after.size()))
            return true;
        patches.resize(had);
        return put(pointer, after);
    }

    bool add(const std::string& pointer, std::string_view value) {
        if (patches.size() == most_) return false;
        patches.push_back(make_patch(pointer, value));
        return true;
    }
    /// A patch of null removes, so it cannot put one.
    bool put(const std::string& pointer, const JsonPart& part) {
        return part.text != "null" && add(pointer, part.json());
    }

    bool change_members(const std::string& pointer, const Parts& before, const Parts& after) {
        bool fits = true;
        for (auto old = before.begin(), now = after.begin(); fits && (old != before.end() || now != after.end());) {
            if (old != before.end() && now != after.end() && old->key == now->key) {
                fits = old->is_like(*now) || change(pointer + step_to(unquoted(now->key)), *old, *now);
                ++old;
                ++now;
            } else if (now == after.end() || (old != before.end() && unquoted(old->key) < unquoted(now->key))) {
                fits = add(pointer + step_to(unquoted(old++->key)), "null");
            } else {
                fits = put(pointer + step_to(unquoted(now->key)), *now);
                ++now;
            }
        }
        return fits;
    }

    /// In a list with repeats, a change can look like a removal. So it is also tried with as few of those as can be.
    bool change_elements(const std::string& pointer, const Parts& before, const Parts& after) {
        auto edits = align(before, after, SIZE_MAX, most_);
        const std::size_t surplus = before.size() - std::min(before.size(), after.size());
        auto plain = align(before, after, surplus, edits ? edits->size() : most_);
        if (plain && (!edits || plain->size() < edits->size())) edits = std::move(plain);
        return edits && std::ranges::all_of(*edits, [&](const Edit& edit) {
                   if (edit.before == nullptr) return put(pointer + "/-", *edit.after);
                   const std::string element = pointer + "/" + std::to_string(edit.index);
                   return edit.after == nullptr ? add(element, "null") : change(element, *edit.before, *edit.after);
               });
    }

    std::size_t most_;
};

/// A text that is taken apart from one end, only as far as it must be.
class Rope {
public:
    explicit Rope(const JsonValue& value) { add(value, spans_); }

    /// Takes what both have at one end off them, and returns its size.
    static std::size_t trim(Rope& one, Rope& other, bool at_front) {
        std::size_t trimmed = 0;
        while (!one.spans_.empty() && !other.spans_.empty()) {
            Span& own = one.end(at_front);
            Span& theirs = other.end(at_front);
            if (own.piece != theirs.piece) {
                (own.piece_bytes() > theirs.piece_bytes() ? one : other).open(at_front);
                continue;
            }
            const std::size_t same = own.piece != nullptr ? own.piece_bytes() : common(own.text, theirs.text, at_front);
            if (same == 0) break;
            trimmed += same;
            one.drop(same, at_front);
            other.drop(same, at_front);
        }
        return trimmed;
    }

    [[nodiscard]] std::string take_text() {
        std::string text;
        while (!spans_.empty()) {
            if (spans_.front().piece != nullptr) {
                open(true);
            } else {
                text += spans_.front().text;
                spans_.pop_front();
            }
        }
        return text;
    }

private:
    /// Text that is not empty, or else a piece without its last comma.
    struct Span {
        std::string_view text{};
        const JsonPiece* piece = nullptr;
        [[nodiscard]] std::size_t piece_bytes() const { return piece != nullptr ? piece->bytes - 1 : 0; }
    };

    static void add(const JsonValue& value, std::deque<Span>& spans) {
        const JsonPart part = JsonPart::of(value);
        if (part.root() != nullptr) {
            spans.insert(spans.end(), {{part.text.substr(0, 1)}, {{}, part.root()}, {part.text.substr(1)}});
        } else if (!part.text.empty()) {
            spans.push_back({part.text});
        }
    }

    static std::size_t common(std::string_view one, std::string_view other, bool at_front) {
        const auto is_inside_character = [&](std::size_t at) { return at < one.size() && (one[at] & 0xC0) == 0x80; };
        auto count = static_cast<std::size_t>(
            at_front ? std::ranges::mismatch(one, other).in1 - one.begin()
                     : std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin());
        while (count > 0 && is_inside_character(at_front ? count : one.size() - count)) --count;
        return count;
    }

    Span& end(bool at_front) { return at_front ? spans_.front() : spans_.back(); }

    void drop(std::size_t bytes, bool at_front) {
        std::string_view& text = end(at_front).text;
        if (bytes < text.size()) return at_front ? text.remove_prefix(bytes) : text.remove_suffix(bytes);
        at_front ? spans_.pop_front() : spans_.pop_back();
    }

    void open(bool at_front) {
        const JsonPiece& piece = *end(at_front).piece;
        drop(piece.bytes, at_front);
        std::deque<Span> inside;
        for (const auto& part : piece.parts) {
            if (!inside.empty()) inside.push_back({","});
            inside.push_back({{}, part.get()});
        }
        const std::size_t around = piece.long_child.empty() ? 2 : 3;
        if (piece.run.size() > around)
            inside.push_back({std::string_view(piece.run).substr(1, piece.run.size() - around)});
        add(piece.long_child, inside);
        spans_.insert(at_front ? spans_.begin() : spans_.end(), inside.begin(), inside.end());
    }

    std::deque<Span> spans_;
};

}  // namespace

TextChange find_text_change(const JsonValue& before, const JsonValue& after) {
    Rope old(before);
    Rope now(after);
    const std::size_t front = Rope::trim(old, now, true);
    const std::size_t back = Rope::trim(old, now, false);
    return {front, back, now.take_text()};
}

std::optional<std::vector<std::string>> find_patches(const JsonValue& before, const JsonValue& after) {
    if (before.packed() != nullptr || after.packed() != nullptr) return std::nullopt;
    Differences found(after.size());
    if (!found.change_parts("", JsonPart::of(before), JsonPart::of(after))) return std::nullopt;
    // An action that changes nothing is still recorded: as the removal of what is not there.
    if (found.patches.empty()) found.patches.push_back(make_patch("/-", "null"));
    if (found.bytes_from(0) > after.size() / 4) return std::nullopt;
    // This also turns down the rare patches that pass the size limit on the way, or that hit a key named "-".
    JsonValue value = before;
    for (const std::string& patch : found.patches) {
        auto next = value.patched(patch);
        if (!next || next->size() > limits::value_bytes) return std::nullopt;
        value = std::move(*next);
    }
    return value == after ? std::optional(std::move(found.patches)) : std::nullopt;
}

}  // namespace waymark::detail
