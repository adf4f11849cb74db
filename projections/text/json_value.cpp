#include "projections/text/json_value.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include "events/limits.hpp"
#include "projections/text/json_patch.hpp"
#include "projections/text/json_piece.hpp"
#include "projections/text/packed_value.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {

/// The text may come from a damaged save. What is malformed or nested too deeply stays as it is, in one piece.
struct JsonTree {
    /// Text up to this size is not divided. Longer text is cut into runs of half of it, which leaves them room to grow.
    static constexpr std::size_t short_bytes = 768;
    static constexpr std::size_t most_parts = 16;

    static std::string_view brackets_of(std::string_view json) {
        return json.starts_with('[') ? "[]" : json.starts_with('{') ? "{}" : "";
    }

    static JsonPiece leaf(std::string_view brackets, std::string_view children, std::size_t count) {
        JsonPiece piece{children.size() + 1, count};
        if (brackets == "{}") piece.first_key = unquoted(children.substr(0, end_of_value(children, 0)));
        piece.run.reserve(children.size() + 2);
        piece.run.append(1, brackets.front()).append(children).append(1, brackets.back());
        return piece;
    }

    static JsonPiece with_long_child(JsonPiece piece, JsonValue child) {
        piece.bytes = piece.run.size() - 2 + child.size();
        piece.long_child = std::move(child);
        return piece;
    }

    static void add(JsonPieces& pieces, JsonPiece piece) {
        pieces.push_back(std::make_shared<const JsonPiece>(std::move(piece)));
    }

    /// As few branches as can hold them, of about equal size.
    static JsonPieces branches_over(std::span<std::shared_ptr<const JsonPiece>> pieces) {
        JsonPieces branches;
        for (std::size_t left = (pieces.size() + most_parts - 1) / most_parts; left > 0; --left) {
            JsonPiece branch{.first_key = pieces.front()->first_key};
            branch.parts.reserve(pieces.size() / left);
            for (auto& part : pieces.first(pieces.size() / left)) {
                branch.bytes += part->bytes;
                branch.count += part->count;
                branch.parts.push_back(std::move(part));
            }
            pieces = pieces.subspan(branch.parts.size());
            add(branches, std::move(branch));
        }
        return branches;
    }

    static JsonValue joined(std::string_view brackets, JsonPieces pieces) {
        while (pieces.size() > 1) pieces = branches_over(pieces);
        JsonValue value;
        value.text_ = brackets;
        if (!pieces.empty()) value.root_ = std::move(pieces.front());
        while (value.root_ && value.root_->parts.size() == 1) value.root_ = std::shared_ptr(value.root_->parts.front());
        return value;
    }

    /// The leaves of the list or table that `json` starts with, and takes that off.
    static std::optional<JsonPieces> read_leaves(std::string_view& json, int depth) {
        const std::string_view brackets = brackets_of(json);
        if (brackets.empty() || depth > limits::nesting) return std::nullopt;
        const std::size_t run_bytes = json.size() > short_bytes ? short_bytes / 2 : short_bytes;
        JsonPieces leaves;
        std::size_t start = 1;
        std::size_t count = 0;
        const auto end_run = [&](std::size_t next) {
            if (count > 0) add(leaves, leaf(brackets, json.substr(start, next - 1 - start), count));
            start = next;
            count = 0;
        };
        std::size_t at = json.starts_with(brackets) ? 2 : 1;
        while (json[at - 1] != brackets.back()) {
            const std::size_t value = brackets == "{}" ? end_of_value(json, at) + 1 : at;
            if (value >= json.size()) return std::nullopt;
            std::string_view rest = json.substr(value);
            std::size_t end = value + end_of_value(rest.substr(0, short_bytes), 0);
            if (end - value < short_bytes) {
                ++count;
            } else {
                end_run(at);
                auto child = read_long(rest, depth + 1);
                if (!child) return std::nullopt;
                const std::string stand_in = std::string(json.substr(at, value - at)) + "0";
                add(leaves, with_long_child(leaf(brackets, stand_in, 1), std::move(*child)));
                end = json.size() - rest.size();
                start = end + 1;
            }
            if (end == value || end >= json.size() || (json[end] != ',' && json[end] != brackets.back()))
                return std::nullopt;
            at = end + 1;
            if (at - start > run_bytes) end_run(at);
        }
        end_run(at);
        json.remove_prefix(at);
        return leaves;
    }

    /// The value that `json` starts with, and takes that off.
    static std::optional<JsonValue> read_long(std::string_view& json, int depth) {
        if (const std::string_view brackets = brackets_of(json); !brackets.empty()) {
            auto leaves = read_leaves(json, depth);
            return leaves ? std::optional(joined(brackets, std::move(*leaves))) : std::nullopt;
        }
        JsonValue scalar;
        scalar.text_ = json.substr(0, end_of_value(json, 0));
        json.remove_prefix(scalar.text_.size());
        return scalar;
    }

    static JsonValue of(std::string_view json, int depth) {
        std::string_view rest = json;
        if (json.size() > short_bytes && !brackets_of(json).empty()) {
            if (auto tree = read_long(rest, depth); tree && rest.empty()) return std::move(*tree);
        }
        JsonValue whole;
        whole.text_ = json;
        return whole;
    }

    /// Each of these two stops soon after `out` has `most` bytes.
    static void write(const JsonValue& value, std::size_t most, std::string& out) {
        if (!value.root_) return void(out.append(value.text_, 0, most));
        out += value.text_.front();
        write(*value.root_, most, out);
        out.back() = value.text_.back();
    }

    static void write(const JsonPiece& piece, std::size_t most, std::string& out) {
        if (out.size() > most) return;
        for (const auto& part : piece.parts) write(*part, most, out);
        if (!piece.parts.empty()) return;
        out.append(piece.run, 1, piece.run.size() - (piece.long_child.empty() ? 2 : 3));
        write(piece.long_child, most, out);
        out += ',';
    }

    /// One step of a patch, in the list or table that it has reached.
    struct Step {
        const Patch& patch;
        int depth;
        std::string_view brackets;
        std::string key{};
        /// Past the end if it names no element.
        std::size_t index = SIZE_MAX;
        std::string_view rest = patch.rest;

        [[nodiscard]] bool is_before(const JsonPiece& piece, std::size_t first_index) const {
            return brackets == "{}" ? key < piece.first_key : index < first_index;
        }
    };

    static Result<JsonValue> patched(const JsonValue& value, const Patch& patch, int depth) {
        if (!value.root_) {
            const auto json = spliced(value.text_, patch, 0);
            return json ? Result(of(*json, depth)) : json.error();
        }
        Step step{patch, depth, value.text_};
        step.key = take_step(step.rest).value_or("");
        std::from_chars(step.key.data(), step.key.data() + step.key.size(), step.index);
        if (std::to_string(step.index) != step.key) step.index = SIZE_MAX;
        auto pieces = patched(value.root_, 0, step);
        return pieces ? Result(joined(value.text_, std::move(*pieces))) : pieces.error();
    }

    static Result<std::string> spliced(std::string json, const Patch& patch, std::size_t first_index) {
        const auto splice = find_splice(json, patch, first_index);
        if (!splice) return splice.error();
        json.replace(splice->start, splice->size, splice->text);
        return json;
    }

    /// These give what takes the place of a piece.
    static Result<JsonPieces> patched_run(std::string_view run, std::size_t first_index, const Step& step) {
        const auto json = spliced(std::string(run), step.patch, first_index);
        if (!json) return json.error();
        std::string_view rest = *json;
        auto leaves = read_leaves(rest, step.depth);
        return leaves && rest.empty() ? Result(std::move(*leaves)) : invalid_input("the value is nested too deeply");
    }

    static Result<JsonPieces> patched_long_child(const std::shared_ptr<const JsonPiece>& piece, std::size_t index,
                                                 const Step& step) {
        if (step.brackets == "{}" ? step.key != piece->first_key : step.index != index) {
            auto beside = patched_run(step.brackets, 0, step);
            if (beside) beside->insert(step.is_before(*piece, index) ? beside->end() : beside->begin(), piece);
            return beside;
        }
        if (!step.rest.starts_with('/')) return patched_run(piece->run, index, step);
        auto child = patched(piece->long_child, {step.patch.pointer, step.rest, step.patch.value}, step.depth + 1);
        if (!child) return child.error();
        JsonPieces pieces;
        add(pieces, with_long_child({.count = 1, .first_key = piece->first_key, .run = piece->run}, std::move(*child)));
        return pieces;
    }

    static Result<JsonPieces> patched(const std::shared_ptr<const JsonPiece>& piece, std::size_t first_index,
                                      const Step& step) {
        if (!piece->long_child.empty()) return patched_long_child(piece, first_index, step);
        if (piece->parts.empty()) return patched_run(piece->run, first_index, step);
        const JsonPieces& parts = piece->parts;
        auto part = parts.begin();
        for (; part + 1 != parts.end() && !step.is_before(*part[1], first_index + (*part)->count); ++part)
            first_index += (*part)->count;
        auto pieces = patched(*part, first_index, step);
        if (!pieces) return pieces;
        pieces->reserve(pieces->size() + parts.size());
        pieces->insert(pieces->begin(), parts.begin(), part);
        pieces->insert(pieces->end(), part + 1, parts.end());
        return branches_over(*pieces);
    }
};

JsonValue::JsonValue(std::string_view canonical) : JsonValue(JsonTree::of(canonical, 0)) {}

std::size_t JsonValue::size() const {
    return packed_ ? packed_->bytes.size() : root_ ? root_->bytes + 1 : text_.size();
}

std::string JsonValue::stored() const { return packed_ ? stored_form(packed_->encoding, packed_->bytes) : text(); }

std::string JsonValue::text(std::size_t most) const {
    if (packed_) return json_view(*packed_).substr(0, most);
    std::string out;
    out.reserve(std::min(size(), most));
    JsonTree::write(*this, most, out);
    out.resize(std::min(out.size(), most));
    return out;
}

Result<JsonValue> JsonValue::patched(std::string_view patch) const {
    if (packed_ && packed_->encoding != Encoding::json)
        return Error{ErrorCode::not_allowed, "the game stored this value as bytes, so only the whole can be replaced"};
    if (packed_) return unpacked().patched(patch);
    const auto [pointer, value] = split_patch(patch);
    return JsonTree::patched(*this, {pointer, pointer, value}, 0);
}

}  // namespace waymark::detail
