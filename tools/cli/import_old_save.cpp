#include "tools/cli/import_old_save.hpp"

#include <waymark/safekeeping.hpp>

#include "migrate/report.hpp"
#include "tools/cli/adopting.hpp"
#include "tools/cli/console.hpp"

namespace waymark::cli {

int import_old_save(const Arguments& arguments) {
    const std::string file = arguments.text("FILE");
    const std::string folder = arguments.text("SAVE");
    if (!arguments.has("--rules"))
        return fail({ErrorCode::invalid_input, "--map needs --rules, the game's rules file"});
    if (arguments.has("--keep"))
        return fail(
            {ErrorCode::invalid_input, "--keep is for an exported file: an old JSON save only ever starts a new save"});
    // Without the file, opening would start a new game.
    if (!std::filesystem::exists(file)) return fail({ErrorCode::not_found, file + ": there is no such file"});
    Adopter adopter(Rules::load(arguments.text("--rules")), {.old_save = OldSave{file, arguments.text("--map")}});
    const auto created = adopter.create(folder);
    if (!created) return fail(created.error());

    const MigrationReport& report = *created;
    warn(report.warnings);
    if (!report.fields_left_out.empty()) warn({"the map leaves out " + joined(report.fields_left_out), file});
    if (arguments.json()) {
        print_json(detail::Node::object(
            {{"outcome", name_of(ImportOutcome::created)}, {"migration", detail::report_to_node(report)}}));
    } else {
        print(folder + ": created from " + file + ", with " + counted(report.goals_gained.size(), "goal") +
              " completed");
    }
    return exit_done;
}

}  // namespace waymark::cli
