#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/action.hpp>

#include "projections/text/decoder.hpp"

namespace waymark::detail {

/// One line that is not blank.
struct ActionLine {
    /// From 1, counting blank lines too.
    std::int64_t number = 0;
    /// An error names no file or line. If its code is `io`, the input has ended.
    Result<Action> action;
    /// Unknown keys, with this `line` but no `file`.
    std::vector<Warning> warnings{};
};

/// Reads action lines in any encoding that `TextDecoder` knows, in bounded memory. It asks for more input only when
/// it has no whole line, so a writer at the other end of a pipe can wait for an answer to each.
class ActionLines {
public:
    /// Waits for some bytes, puts them in the buffer and says how many; 0 at the end of the input.
    using Source = std::function<Result<std::size_t>(std::span<char>)>;

    explicit ActionLines(Source source) : source_(std::move(source)) {}

    /// Nothing at the end of the input. Reading may go on after a bad line.
    [[nodiscard]] std::optional<ActionLine> next();
    /// Whether `next` can give a line without waiting for input.
    [[nodiscard]] bool has_line_ready() const;

private:
    [[nodiscard]] Status fill();
    [[nodiscard]] std::optional<ActionLine> take_line(std::size_t end);

    Source source_;
    TextDecoder decoder_;
    std::vector<char> block_ = std::vector<char>(std::size_t{64} << 10U);
    std::string text_;
    std::size_t start_ = 0;     ///< Of the next line in `text_`.
    std::size_t searched_ = 0;  ///< No line ends between `start_` and here.
    std::int64_t lines_read_ = 0;
    bool overlong_ = false;  ///< The start of the next line was dropped.
    bool ended_ = false;
};

}  // namespace waymark::detail
