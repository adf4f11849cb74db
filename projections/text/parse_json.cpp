#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "events/limits.hpp"
#include "events/utf8.hpp"
#include "projections/text/canonical.hpp"
#include "projections/text/flat_json.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

constexpr bool starts_number(char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+'; }
constexpr bool is_in_word(char c) { return starts_number(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

/// RapidJSON refuses numbers past 1e308, so it reads a copy in which each is a 0 padded with spaces.
std::string without_numbers(std::string_view source) {
    std::string text(source);
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view token = first_json_token(source.substr(at));
        if (starts_number(token.front()) || (is_in_word(token.front()) && is_non_finite_word(token))) {
            std::fill_n(&text[at], token.size(), ' ');
            text[at] = '0';
        }
        at += token.size();
    }
    return text;
}

Error oversized_value() {
    return {ErrorCode::too_large, "a value is over the limit of " + std::to_string(limits::value_bytes) + " bytes"};
}

const Node* repeated_member(const Node& object) {
    std::vector<const Node*> sorted;
    sorted.reserve(object.children.size());
    for (const Node& member : object.children) sorted.push_back(&member);
    std::ranges::sort(sorted, {}, &Node::key);
    const auto first = std::ranges::adjacent_find(sorted, {}, &Node::key);
    return first == sorted.end() ? nullptr : std::max(first[0], first[1]);
}

enum class JsonForm { tree, lenient_tree, shallow, canonical };

/// Builds a `Node` from RapidJSON's events.
class JsonReader : public waymark_rapidjson::BaseReaderHandler<waymark_rapidjson::UTF8<>, JsonReader> {
public:
    JsonReader(std::string_view source, std::string_view file, JsonForm form)
        : source_(source.substr(source.starts_with("\xEF\xBB\xBF") ? 3 : 0)), file_(file), form_(form) {}

    Result<Node> read() {
        using namespace waymark_rapidjson;
        ParseResult result = Reader().Parse < kParseInsituFlag | kParseNumbersAsStringsFlag > (stream_, *this);
        if (!status_) return status_.error();
        // It takes a zero byte for the end.
        if (!result.IsError() && stream_.Tell() < source_.size())
            result.Set(kParseErrorDocumentRootNotSingular, stream_.Tell());
        if (!result.IsError()) return std::move(root_);
        return error_at(file_, line_at(result.Offset()),
                        "not valid JSON at " + text_ahead(source_.substr(std::min(result.Offset(), source_.size()))) +
                            ": " + GetParseError_En(result.Code()));
    }

    bool Null() { return add(Type::null, ""); }
    bool Bool(bool value) { return add(Type::boolean, value ? "true" : "false"); }
    bool String(const char* text, std::size_t size, bool) {
        return check_text({text, size}) && add(Type::string, {text, size});
    }
    bool Key(const char* text, std::size_t size, bool) {
        key_ = {text, size};
        if (flat_.depth() > 0) flat_.add_key(key_);
        return check_text(key_);
    }
    bool RawNumber(const char* zero, std::size_t, bool) {
        const std::string_view word = first_json_token(source_.substr(zero - text_.data()));
        if (!add(Type::number, form_ == JsonForm::canonical ? canonical_number(word) : word)) return false;
        if (is_json_number(word) || (form_ == JsonForm::lenient_tree && is_non_finite_word(word))) return true;
        const std::string cause = is_non_finite_word(word)
                                      ? " is not a finite number"
                                      : " is not a JSON number; write it like 1500, 0.25 or 1.5e400";
        return fail(line_, (open_.empty() ? "" : pointer() + ": ") + excerpt(word) + cause);
    }
    bool StartArray() { return open(Type::array); }
    bool StartObject() { return open(Type::object); }
    bool EndArray(std::size_t) { return close(); }
    bool EndObject(std::size_t) { return close(); }

private:
    int line_at(std::size_t offset) {
        for (; counted_ < std::min(offset, source_.size()); ++counted_) line_ += source_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    bool check_text(std::string_view text) { return is_utf8(text) || fail(line_at(stream_.Tell()), not_unicode); }

    Node& last() { return open_.empty() ? root_ : open_.back()->children.back(); }

    bool fits() {
        if (flat_.text().size() > limits::value_bytes) status_ = oversized_value();
        return status_.ok();
    }

    bool add(Type type, std::string_view text) {
        if (flat_.depth() > 0) {
            type == Type::string ? flat_.add_string(text) : flat_.add_word(type == Type::null ? "null" : text);
            return fits();
        }
        Node& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
        node.type = type;
        node.text += text;
        node.line = line_at(stream_.Tell());
        if (!open_.empty() && open_.back()->is(Type::object)) node.key += key_;
        return true;
    }

    bool open(Type type) {
        if (open_.size() + flat_.depth() > std::size_t{limits::nesting})
            return fail(line_at(stream_.Tell()),
                        "values are nested more than " + std::to_string(limits::nesting) + " deep");
        if (flat_.depth() == 0) add(type, "");
        if (form_ == JsonForm::canonical || (form_ == JsonForm::shallow && !open_.empty())) {
            flat_.open(type == Type::object);
        } else {
            open_.push_back(&last());
            if (type == Type::object) open_.back()->children.reserve(open_.size() == 1 ? 6 : 4);  // Most have few.
        }
        return fits();
    }

    bool close() {
        const auto repeated = [&](int line, std::string_view key) {
            return fail(line, "the key " + excerpt(key) + " appears twice");
        };
        if (flat_.depth() > 0) {
            if (const auto key = flat_.close()) return repeated(line_, *key);
            if (flat_.depth() == 0) last().text = std::exchange(flat_.text(), {});
            return true;
        }
        const Node* repeat = open_.back()->is(Type::object) ? repeated_member(*open_.back()) : nullptr;
        open_.pop_back();
        return repeat == nullptr || repeated(repeat->line, repeat->key);
    }

    /// Of the value added last.
    [[nodiscard]] std::string pointer() const {
        std::string path;
        for (const Node* parent : open_) {
            path += pointer_step(parent->is(Type::array) ? std::to_string(parent->children.size() - 1)
                                                         : parent->children.back().key);
        }
        return path;
    }

    bool fail(int line, std::string cause) {
        status_ = error_at(file_, line, std::move(cause));
        return false;
    }

    std::string_view source_;
    std::string_view file_;
    std::string text_ = without_numbers(source_);
    waymark_rapidjson::InsituStringStream stream_{text_.data()};
    std::size_t counted_ = 0;  ///< `line_` is the line of this offset.
    int line_ = 1;
    JsonForm form_;
    FlatJson flat_{form_ == JsonForm::canonical};
    std::string_view key_;  ///< In `text_`, which is parsed in place.
    Node root_;
    std::vector<Node*> open_;
    Status status_;
};

}  // namespace

std::string_view first_json_token(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && is_in_word(text[length])) ++length;
    if (text.front() == '"') {
        for (length = 1; length < text.size() && text[length] != '"';) length += text[length] == '\\' ? 2 : 1;
        ++length;
    }
    return text.substr(0, std::max<std::size_t>(length, 1));
}

Result<Node> parse_json(std::string_view text, std::string_view file) {
    return JsonReader(text, file, JsonForm::tree).read();
}

Result<Node> parse_lenient_json(std::string_view text, std::string_view file) {
    return JsonReader(text, file, JsonForm::lenient_tree).read();
}

Result<Node> parse_shallow_json(std::string_view text) { return JsonReader(text, {}, JsonForm::shallow).read(); }

Result<std::string> canonical_json(std::string_view text) {
    auto value = JsonReader(text, {}, JsonForm::canonical).read();
    if (!value) return value.error();
    std::string json = value->is(Type::array) || value->is(Type::object) ? std::move(value->text) : to_json(*value);
    if (json.size() > limits::value_bytes) return oversized_value();
    return json;
}

}  // namespace waymark::detail
