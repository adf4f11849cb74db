#include "projections/journey/last_winnable.hpp"

#include <waymark/last_winnable.hpp>

#include "store/log/archive.hpp"

namespace waymark {

Result<std::optional<Seq>> last_winnable(const std::filesystem::path& save, const SearchBudget& budget) {
    const auto archive = detail::Archive::open(save);
    if (!archive) return archive.error();
    return detail::journey::last_winnable(**archive, budget);
}

}  // namespace waymark
