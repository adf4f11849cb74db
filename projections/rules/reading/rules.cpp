#include <waymark/rules.hpp>

#include "events/paths.hpp"
#include "projections/rules/reading/loader.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/text_file.hpp"

namespace waymark {
namespace {

Rules unusable(std::string_view file, const Error& error) {
    return detail::Handles::wrap<Rules>(
        std::make_shared<detail::LoadedRules>(detail::LoadedRules{.file = std::string(file), .status = error}));
}

}  // namespace

Rules Rules::load(const std::filesystem::path& file) {
    const auto text = detail::read_text_file(file);
    return text ? parse(*text, detail::utf8_of(file)) : unusable(detail::utf8_of(file), text.error());
}

Rules Rules::parse(std::string_view text, std::string_view file) {
    const auto document = detail::parse_toml_or_json(text, file);
    if (!document) return unusable(file, document.error());
    return detail::Handles::wrap<Rules>(std::make_shared<detail::LoadedRules>(detail::load_rules(*document, file)));
}

const Status& Rules::status() const { return loaded_->status; }
const std::vector<Warning>& Rules::warnings() const { return loaded_->warnings; }
const std::string& Rules::game_id() const { return loaded_->rules.game_id; }
const std::string& Rules::version() const { return loaded_->rules.version; }

}  // namespace waymark
