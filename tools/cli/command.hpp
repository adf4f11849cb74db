#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

#include "events/paths.hpp"

/// Commands describe themselves as data, so that only main.cpp pays for compiling CLI11.
namespace waymark::cli {

using detail::utf8_of;
using detail::utf8_path;

inline constexpr int exit_done = 0;
inline constexpr int exit_no = 1;
inline constexpr int exit_cannot_run = 2;

struct Parameter {
    enum class Form {
        flag,     ///< Present or not.
        text,     ///< One word.
        path,     ///< One file or folder, for which `-` cannot stand.
        number,   ///< One whole number, 0 or more.
        several,  ///< Any number of words; an option is repeated for each.
    };

    /// "SAVE" for a positional, "--rules" or "-o,--output" for an option.
    std::string names;
    std::string help;
    Form form = Form::text;
    bool required = false;
    /// If there are any, the word must be one of these.
    std::vector<std::string> choices{};
};

/// What was given, under each parameter's last name: "SAVE", "--rules", "--output".
class Arguments {
public:
    [[nodiscard]] bool has(std::string_view name) const { return !list(name).empty(); }
    /// Empty if it was not given.
    [[nodiscard]] std::string text(std::string_view name) const { return has(name) ? list(name).back() : ""; }
    [[nodiscard]] std::filesystem::path path(std::string_view name) const { return utf8_path(text(name)); }
    [[nodiscard]] std::int64_t number(std::string_view name, std::int64_t otherwise = 0) const {
        return has(name) ? std::stoll(text(name)) : otherwise;
    }
    [[nodiscard]] const std::vector<std::string>& list(std::string_view name) const {
        return given.at(std::string(name));
    }
    /// Every command has `--json`.
    [[nodiscard]] bool json() const { return has("--json"); }

    std::map<std::string, std::vector<std::string>> given;
};

/// The headings of `waymark --help`, in order.
enum class Topic { playing, safekeeping, debugging, designing };

struct Command {
    std::string name;
    Topic topic;
    std::string summary;
    std::vector<Parameter> parameters;
    /// Each without the leading "waymark ".
    std::vector<std::string> examples;
    /// Returns the exit status.
    int (*run)(const Arguments&);
};

std::vector<Command>& commands();

/// Define one at namespace scope beside a command's code to add the command.
struct Registration {
    explicit Registration(Command command) { commands().push_back(std::move(command)); }
};

}  // namespace waymark::cli
