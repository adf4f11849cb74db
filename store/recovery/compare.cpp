#include <array>

#include "store/recovery/recovery.hpp"

namespace waymark {

std::string_view name_of(Relation relation) {
    static constexpr std::array<std::string_view, 4> names{"same", "file_ahead", "file_behind", "forked"};
    return names.at(static_cast<std::size_t>(relation));
}

Result<Comparison> compare_saves(const std::filesystem::path& file, const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] { return compare_histories(*open_history(file), *open_history(save)); });
}

Result<Comparison> compare_bytes(std::string_view bytes, const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] { return compare_histories(*history_in(bytes), *open_history(save)); });
}

}  // namespace waymark
