#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <tuple>

#include "projections/text/node.hpp"
#include "projections/text/spelling.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/streams.hpp"

namespace waymark::cli {

std::vector<Command>& commands() {
    static std::vector<Command> all;
    return all;
}

namespace {

std::string check_whole_number(const std::string& word) {
    std::int64_t value = -1;
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), value);
    const bool good = failure == std::errc{} && end == word.data() + word.size() && value >= 0;
    return good ? "" : "\"" + word + "\" is not a whole number of 0 or more";
}

std::string check_path(const std::string& word) {
    if (word == "-") return "a stream will not do here; for a file or folder called -, write ./-";
    return word.empty() ? "the path is empty" : "";
}

void declare(CLI::App& app, const Parameter& parameter) {
    using Form = Parameter::Form;
    if (parameter.form == Form::flag) {
        app.add_flag(parameter.names)->description(parameter.help);
        return;
    }
    CLI::Option* option = app.add_option(parameter.names)->description(parameter.help)->required(parameter.required);
    if (parameter.form == Form::number) option->check(check_whole_number)->type_name("N");
    if (parameter.form == Form::path) option->check(check_path);
    if (!parameter.choices.empty()) option->check(CLI::IsMember(parameter.choices));
    if (parameter.form == Form::several) option->take_all();
    if (parameter.form == Form::several && option->get_positional()) option->expected(1, -1)->allow_extra_args();
    if (parameter.form != Form::number && !option->get_positional()) {
        option->type_name(parameter.form == Form::path ? "PATH" : "TEXT");
    }
}

void declare(CLI::App& app, Command& command) {
    static constexpr std::array headings{"Saves", "Safekeeping", "Debugging", "Designing"};
    command.parameters.push_back({"--json", "Print JSON instead of text", Parameter::Form::flag});
    CLI::App* sub = app.add_subcommand(command.name, command.summary);
    sub->group(headings.at(static_cast<std::size_t>(command.topic)));
    for (const Parameter& parameter : command.parameters) declare(*sub, parameter);
    std::string footer = "Examples:";
    for (const std::string& example : command.examples) footer += "\n  waymark " + example;
    sub->footer(footer);
}

Arguments collect(const CLI::App& app, const Command& command) {
    Arguments arguments;
    for (const Parameter& parameter : command.parameters) {
        const std::string name = parameter.names.substr(parameter.names.rfind(',') + 1);
        arguments.given[name] = app.get_option(name)->results();
    }
    return arguments;
}

/// The first word must be a command, or an option of `waymark` itself.
Status check_first_word(const std::string& word) {
    std::vector<std::string> names;
    for (const Command& command : commands()) names.push_back(command.name);
    if (word.starts_with('-') || std::ranges::count(names, word) > 0) return {};
    const std::string suggestion = detail::did_you_mean(word, names);
    return Error{ErrorCode::invalid_input,
                 "unknown command " + detail::in_quotes(word) + (suggestion.empty() ? " (see --help)" : suggestion)};
}

int run(std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    if (const Status known = words.empty() ? Status{} : check_first_word(words.front()); !known) {
        return fail(known.error());
    }

    CLI::App app("Waymark: an event-sourced save and progression store for games.", "waymark");
    app.allow_windows_style_options(false);  // A word that starts with a slash is a path.
    app.set_version_flag("--version", "waymark " WAYMARK_VERSION);
    app.require_subcommand(0, 1);
    std::ranges::sort(commands(), {}, [](const Command& command) { return std::tie(command.topic, command.name); });
    for (Command& command : commands()) declare(app, command);
    app.footer(
        "Examples:\n"
        "  waymark record my.save --rules rules.toml play.jsonl\n"
        "  waymark state my.save\n"
        "  waymark migrate saves/* --rules next.toml --dry-run\n\n"
        "Exit status: 0 done, 1 the answer is no, 2 could not run.");
    try {
        std::ranges::reverse(words);  // CLI11 takes them from the back.
        app.parse(words);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return fail({ErrorCode::invalid_input, std::string(error.what()) + " (see --help)"});
    }
    for (const Command& command : commands()) {
        const CLI::App* sub = app.get_subcommand(command.name);
        if (sub->parsed()) return command.run(collect(*sub, command));
    }
    std::fputs(app.help().c_str(), stderr);
    return exit_cannot_run;
}

}  // namespace
}  // namespace waymark::cli

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
#else
int main(int argc, char** argv) {
#endif
    using namespace waymark;
    try {
        cli::use_binary_streams();
        std::vector<std::string> words;
        for (int i = 1; i < argc; ++i) words.push_back(cli::utf8_of(argv[i]));
        const int status = cli::run(std::move(words));
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        return cli::fail({ErrorCode::io, "the output could not be written"});
    } catch (const std::exception& failure) {
        return cli::fail({ErrorCode::io, failure.what()});
    }
}
