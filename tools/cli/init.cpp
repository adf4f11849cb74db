#include <waymark/rules.hpp>

#include "projections/rules/write.hpp"
#include "projections/state/handles.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view starter = R"(# Waymark rules: what the game has, and what unlocks what.
# After each edit, `waymark check` on this file reports any mistakes.

[game]
id = "my_game"       # Choose it before the first save: saves refuse rules with another id.
version = "0.1.0"    # Raise it with each release. Old saves adopt the new rules when they open.

[[currency]]
id = "gold"
name = "Gold"        # What players see. Any entry may have one.
start = 0            # Amounts may be as large as you like: 1500, 0.25, 1.5e400.
# was = ["coins"]    # After a rename, list the old ids here and saves will follow.

[[generator]]
id = "mine"

[[generator]]
id = "mint"
starts_unlocked = false    # It cannot be bought until a goal unlocks it.
starts_available = false

[[flag]]
id = "shop"          # An id such as "chest_*" declares a whole family of flags.

# A goal completes the moment all it requires holds, and then stays completed.
[[goal]]
id = "open_shop"
name = "Open the shop"
chapter = true
requires = [{ currency = "gold", amount = 50, measure = "earned" }]    # Without measure: the balance.
unlocks = { flags = ["shop"] }

[[goal]]
id = "found_mint"
name = "Found the mint"
chapter = true
requires = [{ goal = "open_shop" }, { generator = "mine", owned = 10 }]
unlocks = { generators = ["mint"] }

# Other conditions:
#   { flag = "shop" }    { value = "best_score", at_least = 100 }    { any = [...] }    { all = [...] }

# Prestige: what the "reset" action takes back.
[[reset]]
id = "start_over"
currencies = ["gold"]
generators = ["mine", "mint"]
goals = ["found_mint"]

# A game with a world also has [world], [[place]], [[route]], [[item]] and [[recipe]]: see docs/rules.md.
)";

int init(const Arguments& arguments) {
    std::error_code ignored;
    fs::path file = arguments.path("FILE");
    if (is_standard_output(file)) {
        print_file(starter);
        return exit_done;
    }
    if (!file.has_filename() || fs::is_directory(file, ignored)) file /= "rules.toml";
    if (fs::exists(fs::symlink_status(file, ignored))) {
        return fail({ErrorCode::already_exists, utf8_of(file) + " exists already; name another file"});
    }
    const bool as_json = file.extension() == ".json";
    const Status written =
        write_output(file, as_json ? rules_to_json(detail::inside(Rules::parse(starter)).rules) : std::string(starter));
    if (!written) return fail(written.error());
    if (arguments.json()) {
        print_json(detail::Node::object({{"file", utf8_of(file)}}));
    } else {
        print("Wrote " + utf8_of(file) + ". Edit it, then run: waymark check " + utf8_of(file));
    }
    return exit_done;
}

const Registration init_command({
    "init",
    Topic::designing,
    "Write a commented rules file to start from",
    {{"FILE", "The new file, or its folder, or - for standard output; rules.toml if left out"}},
    {"init", "init data/progression.toml"},
    init,
});

}  // namespace
}  // namespace waymark::cli
