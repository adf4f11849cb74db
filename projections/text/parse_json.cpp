#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <optional>

#include "events/limits.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/stray_text.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' || c == '-' || c == '+' ||
           c == '_';
}

bool is_json_number(std::string_view word) {
    const auto take = [&](char c) { return word.starts_with(c) && (word.remove_prefix(1), true); };
    const auto take_digits = [&] {
        const auto count = std::ranges::find_if_not(word, is_digit) - word.begin();
        word.remove_prefix(count);
        return count > 0;
    };
    take('-');
    if (!take('0') && !take_digits()) return false;
    if (take('.') && !take_digits()) return false;
    if (take('e') || take('E')) {
        if (!take('+')) take('-');
        if (!take_digits()) return false;
    }
    return word.empty();
}

/// The parser would round a number to a double, or refuse it. So it is given a copy of the text in which each is
/// a 0 padded with spaces, and the spellings are kept here in order. So is a word that only starts like a number.
struct Shielded {
    std::string text;
    std::vector<std::string_view> numbers;

    explicit Shielded(std::string_view source) : text(source) {
        numbers.reserve(4);
        for (std::size_t at = 0; at < source.size();) {
            if (source[at] == '"') {
                for (++at; at < source.size() && source[at] != '"';) at += source[at] == '\\' ? 2 : 1;
                ++at;
            } else if (is_word_character(source[at])) {
                const std::size_t start = at;
                while (at < source.size() && is_word_character(source[at])) ++at;
                shield(source.substr(start, at - start), start);
            } else {
                if (source[at] == '\0') text[at] = '\1';  // The parser takes a zero byte for the end.
                ++at;
            }
        }
    }

    void shield(std::string_view word, std::size_t start) {
        if (word.front() > '9' && !is_non_finite_word(word)) return;
        numbers.push_back(word);
        std::fill_n(&text[start], word.size(), ' ');
        text[start] = '0';
    }
};

/// An input iterator that shows how far the parser has read.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** position;

    reference operator*() const { return **position; }
    Cursor& operator++() { return ++*position, *this; }
    bool operator==(const Cursor& other) const { return *position == *other.position; }
};

const Node* repeated_member(const Node& object) {
    const auto& members = object.children;
    if (members.size() <= 8) {
        for (auto member = members.begin(); member != members.end(); ++member) {
            if (std::ranges::find(members.begin(), member, member->key, &Node::key) != member) return &*member;
        }
        return nullptr;
    }
    std::vector<const Node*> sorted;
    sorted.reserve(members.size());
    for (const Node& member : members) sorted.push_back(&member);
    std::ranges::stable_sort(sorted, {}, &Node::key);
    const auto first = std::ranges::adjacent_find(sorted, {}, &Node::key);
    return first == sorted.end() ? nullptr : *std::next(first);
}

/// What other formats allow and JSON does not, if that is what stands at `at`.
std::string name_habit(std::string_view source, std::size_t at) {
    const std::string_view rest = source.substr(at);
    const std::string_view before = source.substr(0, source.substr(0, at).find_last_not_of(" \t\n") + 1);
    if (std::ranges::count(before, '"') % 2 != 0) return "";  // Probably inside a string.
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) return "comments are not allowed";
    if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']')))
        return "a trailing comma is not allowed";
    if (rest.starts_with('\'')) return "text goes in double quotes";
    return name_stray_text(rest);
}

/// Some whole characters of the line, on both sides of `at`.
std::string_view text_around(std::string_view source, std::size_t at) {
    const std::size_t line_start = source.substr(0, at).rfind('\n') + 1;
    std::size_t from = std::max(line_start, at - std::min<std::size_t>(at, 30));
    std::size_t to = std::min({source.find('\n', at), source.size(), at + 10});
    const auto continues = [&](std::size_t i) { return i < source.size() && (source[i] & 0xC0) == 0x80; };
    while (from < to && (continues(from) || source[from] == ' ')) ++from;
    while (from < to && continues(to)) --to;
    return source.substr(from, to - from);
}

/// Builds a `Node` from the parser's events.
class JsonReader {
public:
    JsonReader(std::string_view source, std::string_view file, int first_line, bool lenient)
        : source_(source), file_(file), shielded_(source), line_(first_line), lenient_(lenient) {}

    Result<Node> read() {
        const char* end = position_ + shielded_.text.size();
        if (!nlohmann::json::sax_parse(Cursor{&position_}, Cursor{&end}, this)) return std::move(*error_);
        return std::move(root_);
    }

    bool null() { return add(Type::null), true; }
    bool boolean(bool value) { return add(Type::boolean).text = value ? "true" : "false", true; }
    bool string(std::string& value) { return add(Type::string).text = value, true; }
    bool key(std::string& name) { return key_ = name, true; }
    bool number_unsigned(std::uint64_t) {
        const std::string_view word = shielded_.numbers.at(numbers_read_++);
        add(Type::number).text = word;
        if (is_json_number(word) || (lenient_ && is_non_finite_word(word))) return true;
        const std::string cause = is_non_finite_word(word)
                                      ? " is not a finite number"
                                      : " is not a JSON number; write it like 1500, 0.25 or 1.5e400";
        return fail(line_, (open_.empty() ? "" : pointer() + ": ") + excerpt(word) + cause);
    }
    // Shielding leaves none of these.
    bool number_integer(std::int64_t) { return number_unsigned(0); }
    bool number_float(double, const std::string&) { return number_unsigned(0); }
    bool binary(nlohmann::json::binary_t&) { return null(); }

    bool start_array(std::size_t) { return open(Type::array); }
    bool start_object(std::size_t) { return open(Type::object); }
    bool end_array() { return open_.pop_back(), true; }
    bool end_object() {
        const Node* repeat = repeated_member(*open_.back());
        open_.pop_back();
        return repeat == nullptr || fail(repeat->line, "the key " + excerpt(repeat->key) + " appears twice");
    }

    bool parse_error(std::size_t, const std::string&, const std::exception& error) {
        return fail(current_line(), "not valid JSON: " + diagnose(error.what()));
    }

private:
    /// The line of the last character read, which may be one past a number.
    int current_line() {
        const char* last = position_ > counted_ ? position_ - 1 : counted_;
        line_ += static_cast<int>(std::count(counted_, last, '\n'));
        counted_ = last;
        return line_;
    }

    Node& add(Type type) {
        Node& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
        if (!open_.empty() && open_.back()->is(Type::object)) node.key = std::move(key_);
        node.type = type;
        node.line = current_line();
        return node;
    }

    bool open(Type type) {
        if (std::ssize(open_) > limits::nesting) {
            return fail(current_line(), "values are nested more than " + std::to_string(limits::nesting) + " deep");
        }
        open_.push_back(&add(type));
        if (open_.size() == 1) root_.children.reserve(6);  // Enough for an action line.
        return true;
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

    [[nodiscard]] std::string diagnose(std::string_view message) const {
        if (source_.find_first_not_of(" \t\n\r") == std::string_view::npos) return "it is empty";
        if (numbers_read_ > 0 && !open_.empty() && open_.back()->is(Type::object)) {
            const std::string_view last_number = shielded_.numbers[numbers_read_ - 1];
            std::string comma = comma_in_number(source_.substr(last_number.data() - source_.data()));
            if (!comma.empty()) return comma;
        }
        const auto stopped_at = static_cast<std::size_t>(position_ - shielded_.text.data()) - 1;
        if (std::string habit = name_habit(source_, stopped_at); !habit.empty()) return habit;
        if (const auto cause = message.find(" - "); cause != std::string_view::npos) message.remove_prefix(cause + 3);
        // What the parser quotes is the shielded text, so quote the source instead.
        return std::string(message.substr(0, message.find("; last read"))) +
               ", near: " + std::string(text_around(source_, stopped_at));
    }

    bool fail(int line, std::string cause) {
        error_ = error_at(file_, line, std::move(cause));
        return false;
    }

    std::string_view source_;
    std::string_view file_;
    Shielded shielded_;
    const char* position_ = shielded_.text.data();
    const char* counted_ = position_;
    int line_;
    bool lenient_;
    std::size_t numbers_read_ = 0;
    std::string key_;
    Node root_;
    std::vector<Node*> open_;
    std::optional<Error> error_;
};

}  // namespace

Result<Node> parse_json(std::string_view text, std::string_view file, int first_line) {
    return JsonReader(text, file, first_line, false).read();
}

Result<Node> parse_lenient_json(std::string_view text, std::string_view file) {
    return JsonReader(text, file, 1, true).read();
}

}  // namespace waymark::detail
