#pragma once

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <string>
#include <string_view>
#include <vector>

/// What the writers of all languages share.
namespace waymark::declare {

/// For the first line of each file that is written.
inline constexpr std::string_view notice = "Written by `tools/dev declare` from the tables. Do not edit.";

inline std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + separator.size();
    }
    return parts;
}

/// What `write` gives for each of some things, between commas.
std::string listed(const auto& things, const auto& write) {
    std::string text;
    for (const auto& thing : things) text += (text.empty() ? "" : ", ") + write(thing);
    return text;
}

/// "file_ahead" is "FileAhead".
inline std::string pascal_case(std::string_view name) {
    std::string text;
    for (const std::string& word : split(name, "_")) text += boost::to_upper_copy(word.substr(0, 1)) + word.substr(1);
    return text;
}

/// "file_ahead" is "fileAhead".
inline std::string camel_case(std::string_view name) { return name.front() + pascal_case(name).substr(1); }

/// Lines of up to 120 columns, broken after a `separator`. The first starts with `first`, and the others with `next`.
inline std::string wrapped(std::string_view text, std::string_view first, std::string_view next,
                           std::string_view separator = " ") {
    std::string lines(first);
    std::size_t line_start = 0;
    bool is_first = true;
    for (const std::string& part : split(text, separator)) {
        if (!std::exchange(is_first, false)) {
            lines += separator;
            if (lines.size() - line_start + part.size() + separator.size() > 121) {
                lines.back() = '\n';
                line_start = lines.size();
                lines += next;
            }
        }
        lines += part;
    }
    return lines + "\n";
}

/// `/** help */`, or nothing without help.
inline std::string doc_comment(const std::string& help, const std::string& indent = "") {
    return help.empty() ? "" : wrapped(help + " */", indent + "/** ", indent + " * ");
}

}  // namespace waymark::declare
