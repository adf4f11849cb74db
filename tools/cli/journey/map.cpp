#include <waymark/overview.hpp>

#include "tools/cli/command.hpp"
#include "tools/cli/journey/graphviz.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"
#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

int map(const Arguments& arguments) {
    const std::string file = arguments.text("--output");
    if (!file.ends_with(".svg") && !file.ends_with(".dot") && !file.ends_with(".mmd")) {
        return fail({ErrorCode::invalid_input, file + ": the name must end in .svg, .dot or .mmd"});
    }
    const Rules rules = load_rules(arguments);
    if (arguments.has("--goal") && arguments.text("--goal").empty())
        return fail({ErrorCode::unknown_id, R"(the rules have no goal "")"});
    const auto drawn = draw_map(rules, {arguments.text("--goal"), arguments.has("--full"), Search(arguments).budget()});
    if (!drawn) return fail(drawn.error());
    warn(drawn->warnings);

    Result<std::string> text = file.ends_with(".mmd") ? drawn->mermaid : drawn->dot;
    if (file.ends_with(".svg")) text = render_svg(*text);
    if (!text) return fail(text.error());
    if (const Status written = write_output(utf8_path(file), *text); !written) return fail(written.error());
    if (arguments.json()) {
        print_json(Node::object(
            {{"file", file}, {"nodes", drawn->nodes}, {"arrows", drawn->arrows}, {"abridged", drawn->abridged}}));
    } else {
        print("Wrote " + counted(drawn->nodes, "node") + " and " + counted(drawn->arrows, "arrow") + " to " + file +
              (drawn->abridged ? ". It is abridged (see --goal and --full)." : "."));
    }
    return exit_done;
}

const Registration map_command({
    "map",
    Topic::designing,
    "Draw what depends on what: chapters, their steps, alternatives and cycles",
    with_budget({rules_parameter(),
                 {"-o,--output", "The file to write: .svg (needs Graphviz), .dot or .mmd (Mermaid)",
                  Parameter::Form::text, true},
                 {"--goal", "Draw only what this goal needs"},
                 {"--full", "Do not abridge a large map", Parameter::Form::flag}}),
    {"map rules.toml -o map.svg", "map rules.toml --goal open_vault -o vault.svg"},
    map,
});

}  // namespace
}  // namespace waymark::cli
