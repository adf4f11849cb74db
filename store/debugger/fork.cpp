#include "store/debugger/fork.hpp"

#include "store/debugger/moment.hpp"
#include "store/log/rebuild.hpp"

namespace waymark::detail {

Status check_apart(const std::filesystem::path& save, const std::filesystem::path& output) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    for (fs::path path = fs::weakly_canonical(fs::absolute(output, ignored), ignored); path.has_relative_path();
         path = path.parent_path()) {
        if (fs::equivalent(path, save, ignored)) {
            return Error{ErrorCode::invalid_input,
                         "writing " + output.string() + " would change the save " + save.string()};
        }
    }
    return {};
}

Status fork(const Archive& archive, const std::filesystem::path& save, Seq seq, const std::filesystem::path& folder) {
    if (seq == 0) return Error{ErrorCode::not_found, "there is no save before the first event"};
    if (const auto state = state_at(archive, seq); !state) return state.error();
    if (Status apart = check_apart(save, folder); !apart) return apart;
    return write_prefix(archive, seq, folder);
}

}  // namespace waymark::detail
