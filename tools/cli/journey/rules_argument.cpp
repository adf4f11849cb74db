#include "tools/cli/journey/rules_argument.hpp"

#include "tools/cli/console.hpp"

namespace waymark::cli {

Parameter rules_parameter() { return {"RULES", "The rules file", Parameter::Form::path, true}; }

Rules load_rules(const Arguments& arguments) {
    Rules rules = Rules::load(arguments.path("RULES"));
    if (rules.status()) warn(rules.warnings());
    return rules;
}

}  // namespace waymark::cli
