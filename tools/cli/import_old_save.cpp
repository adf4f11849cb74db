#include "tools/cli/import_old_save.hpp"

#include <array>
#include <cstdio>
#include <waymark/safekeeping.hpp>

#include "events/limits.hpp"
#include "migrate/reports.hpp"
#include "tools/cli/adopting.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/store_option.hpp"

namespace waymark::cli {

Result<std::string> read_standard_input() {
    std::string bytes;
    std::array<char, 16384> block{};
    while (std::feof(stdin) == 0 && bytes.size() <= detail::limits::text_file_bytes) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stdin));
        if (std::ferror(stdin) != 0) return Error{ErrorCode::io, "standard input cannot be read"};
    }
    return bytes;
}

int import_old_save(const Arguments& arguments) {
    const bool is_piped = arguments.text("FILE") == "-";
    const std::string file = is_piped ? "<stdin>" : arguments.text("FILE");
    const std::string folder = arguments.text("SAVE");
    if (!arguments.has("--rules"))
        return fail({ErrorCode::invalid_input, "--map needs --rules, the game's rules file"});
    for (const std::string option : {"--keep", "--restore"}) {
        if (arguments.has(option))
            return fail({ErrorCode::invalid_input,
                         option + " is for an exported file: an old JSON save only ever starts a new save"});
    }
    OpenOptions options{.store = chosen_store(arguments)};
    OldSave& old_save = options.old_save.emplace(OldSave{utf8_path(file), arguments.path("--map")});
    if (is_piped) {
        auto bytes = read_standard_input();
        if (!bytes) return fail(bytes.error());
        old_save.text = std::move(*bytes);
    } else if (!std::filesystem::exists(utf8_path(file))) {
        // Opening would start a new game.
        return fail({ErrorCode::not_found, file + ": there is no such file"});
    }
    Adopter adopter(Rules::load(arguments.path("--rules")), std::move(options));
    const auto created = adopter.create(folder);
    if (!created) return fail(created.error());

    const MigrationReport& report = *created;
    warn(report.warnings);
    if (!report.fields_left_out.empty()) warn({"the map leaves out " + joined(report.fields_left_out), file});
    if (arguments.json()) {
        print_json(detail::Node::object(
            {{"outcome", name_of(ImportOutcome::created)}, {"migration", detail::report_of(report)}}));
    } else {
        print(folder + ": created from " + file + ", with " + counted(report.goals_gained.size(), "goal") +
              " completed");
    }
    return exit_done;
}

}  // namespace waymark::cli
