#include "projections/text/json_patch.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// Where the value or key that starts at `at` ends.
std::size_t end_of_value(std::string_view json, std::size_t at) {
    for (int depth = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (depth == 0 && (c == ',' || c == ':' || c == ']' || c == '}')) break;
        depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        if (c != '"') continue;
        for (++at; at < json.size() && json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
    }
    return std::min(at, json.size());
}

std::string unquoted(std::string_view token) {
    if (token.size() >= 2 && token.find('\\') == std::string_view::npos)
        return std::string(token.substr(1, token.size() - 2));
    const auto text = parse_json(token);
    return text ? text->text : "";
}

/// Removes the first step of a pointer. Nothing if it is malformed.
std::optional<std::string> take_step(std::string_view& pointer) {
    if (!pointer.starts_with('/')) return std::nullopt;
    std::string step;
    for (pointer.remove_prefix(1); !pointer.empty() && pointer.front() != '/'; pointer.remove_prefix(1)) {
        const bool is_escape = pointer.front() == '~';
        if (is_escape && !pointer.starts_with("~0") && !pointer.starts_with("~1")) return std::nullopt;
        if (is_escape) pointer.remove_prefix(1);
        step += !is_escape ? pointer.front() : pointer.front() == '0' ? '~' : '/';
    }
    return step;
}

/// A member or an element, or the place where it would be.
struct Child {
    bool exists = false;
    std::size_t start = 0;
    std::size_t value = 0;
    std::size_t end = 0;
};

Child find_child(std::string_view json, std::size_t parent, const std::string& step) {
    const bool is_table = json[parent] == '{';
    std::size_t at = parent + 1;
    for (std::size_t index = 0; at < json.size() && json[at] != ']' && json[at] != '}'; ++index) {
        const std::size_t value = is_table ? end_of_value(json, at) + 1 : at;
        const std::string name = is_table ? unquoted(json.substr(at, value - 1 - at)) : std::to_string(index);
        if (is_table && name > step) break;
        const std::size_t end = end_of_value(json, value);
        if (name == step && value < end) return {true, at, value, end};
        at = end < json.size() && (json[end] == ',' || json[end] == ':') ? end + 1 : end;
    }
    return {false, at};
}

Splice removal(std::string_view json, const Child& child) {
    if (json.substr(child.end).starts_with(',')) return {child.start, child.end + 1 - child.start};
    const std::size_t start = json[child.start - 1] == ',' ? child.start - 1 : child.start;
    return {start, child.end - start};
}

Splice insertion(std::string_view json, std::size_t at, const std::string& text) {
    if (at < json.size() && json[at] != ']' && json[at] != '}') return {at, 0, text + ","};
    return {at, 0, json[at - 1] == '[' || json[at - 1] == '{' ? text : "," + text};
}

struct Part {
    std::string_view key;
    std::string_view value;
};

std::vector<Part> parts_of(std::string_view json) {
    std::vector<Part> parts;
    for (std::size_t at = 1; at + 1 < json.size();) {
        const std::size_t value = json.front() == '{' ? end_of_value(json, at) + 1 : at;
        const std::size_t end = end_of_value(json, value);
        if (end >= json.size()) break;
        parts.push_back({json.substr(at, value == at ? 0 : value - 1 - at), json.substr(value, end - value)});
        at = end + 1;
    }
    return parts;
}

std::string step_to(std::string_view key) {
    std::string step = "/";
    for (const char c : key) step += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
    return step;
}

/// Walks two texts together. Each function says whether it could express the change within the limit.
class Differences {
public:
    std::vector<std::string> patches;

    /// Goes into two tables or two lists, and otherwise replaces the whole.
    bool change(const std::string& pointer, std::string_view before, std::string_view after) {
        if (before == after) return true;
        const std::size_t had = patches.size();
        if (change_parts(pointer, before, after)) return true;
        patches.resize(had);
        return put(pointer, after);
    }

    bool change_parts(const std::string& pointer, std::string_view before, std::string_view after) {
        if (before.front() != after.front()) return false;
        if (after.front() == '{') return change_members(pointer, parts_of(before), parts_of(after));
        return after.front() == '[' && change_elements(pointer, parts_of(before), parts_of(after));
    }

private:
    /// Folding each reads through the value.
    static constexpr std::size_t most_patches = 32;

    bool add(const std::string& pointer, std::string_view value) {
        if (patches.size() == most_patches) return false;
        patches.push_back(make_patch(pointer, value));
        return true;
    }
    /// A patch of null removes, so it cannot put one.
    bool put(const std::string& pointer, std::string_view value) { return value != "null" && add(pointer, value); }

    bool change_members(const std::string& pointer, const std::vector<Part>& before, const std::vector<Part>& after) {
        bool fits = true;
        for (auto old = before.begin(), now = after.begin(); fits && (old != before.end() || now != after.end());) {
            if (old != before.end() && now != after.end() && old->key == now->key) {
                fits =
                    old->value == now->value || change(pointer + step_to(unquoted(now->key)), old->value, now->value);
                ++old;
                ++now;
            } else if (now == after.end() || (old != before.end() && unquoted(old->key) < unquoted(now->key))) {
                fits = add(pointer + step_to(unquoted(old++->key)), "null");
            } else {
                fits = put(pointer + step_to(unquoted(now->key)), now->value);
                ++now;
            }
        }
        return fits;
    }

    /// An element counts as removed if the one that has its place now stood a little later.
    bool change_elements(const std::string& pointer, const std::vector<Part>& before, const std::vector<Part>& after) {
        bool fits = true;
        std::size_t old = 0;
        std::size_t now = 0;
        const auto same = [&](std::size_t left, std::size_t right) {
            return left < before.size() && right < after.size() && before[left].value == after[right].value;
        };
        const auto was_removed = [&] {
            if (now == after.size()) return true;
            for (std::size_t gap = 1; gap <= most_patches && !same(old + 1, now + 1); ++gap) {
                if (same(old + gap, now)) return true;
            }
            return false;
        };
        for (; fits && old < before.size(); ++old) {
            if (same(old, now)) {
                ++now;
            } else if (const std::string element = pointer + "/" + std::to_string(now); was_removed()) {
                fits = add(element, "null");
            } else {
                fits = change(element, before[old].value, after[now++].value);
            }
        }
        for (; fits && now < after.size(); ++now) fits = put(pointer + "/-", after[now].value);
        return fits;
    }
};

}  // namespace

std::optional<std::vector<std::string>> find_patches(std::string_view before, std::string_view after) {
    Differences found;
    if (before.empty() || after.empty() || !found.change_parts("", before, after)) return std::nullopt;
    // An action that changes nothing is still recorded: as the removal of what is not there.
    if (found.patches.empty()) found.patches.push_back(make_patch("/-", "null"));
    std::size_t bytes = 0;
    for (const std::string& patch : found.patches) bytes += patch.size();
    if (bytes > after.size() / 4) return std::nullopt;
    // This also turns down the rare patches that pass the size limit on the way, or that hit a key named "-".
    std::string patched(before);
    for (const std::string& patch : found.patches) {
        const auto splice = find_splice(patched, patch);
        if (!splice || patched.replace(splice->start, splice->size, splice->text).size() > limits::value_bytes)
            return std::nullopt;
    }
    return patched == after ? std::optional(std::move(found.patches)) : std::nullopt;
}

std::string make_patch(std::string_view pointer, std::string_view value) {
    return in_quotes(pointer).append(":").append(value);
}

std::pair<std::string, std::string_view> split_patch(std::string_view patch) {
    const std::size_t colon = end_of_value(patch, 0);
    return {unquoted(patch.substr(0, colon)), patch.substr(std::min(colon + 1, patch.size()))};
}

Result<Splice> find_splice(std::string_view json, std::string_view patch) {
    const auto parts = split_patch(patch);
    const std::string& pointer = parts.first;
    const std::string value(parts.second);
    if (value.empty()) return invalid_input("the patch has no value");
    std::size_t parent = 0;
    for (std::string_view rest = pointer;;) {
        const std::string_view reached(pointer.data(), pointer.size() - rest.size());
        const auto refusal = [&](const char* cause) {
            return Error{ErrorCode::not_found, (reached.empty() ? "the value" : excerpt(reached)) + cause};
        };
        const auto step = take_step(rest);
        if (!step) return invalid_input(R"(it is no JSON Pointer such as "/party/0/name")");
        if (parent >= json.size()) return refusal(" is missing");
        if (json[parent] != '{' && json[parent] != '[') return refusal(" is neither a table nor a list");
        const Child child = find_child(json, parent, *step);
        if (!rest.empty()) {
            parent = child.exists ? child.value : json.size();
            continue;
        }
        if (child.exists)
            return value == "null" ? removal(json, child) : Splice{child.value, child.end - child.value, value};
        if (json[parent] == '[' && *step != "-") return refusal(R"( is a list without that element; "-" appends)");
        if (value == "null") return Splice{};
        return insertion(json, child.start, json[parent] == '[' ? value : in_quotes(*step) + ":" + value);
    }
}

}  // namespace waymark::detail
