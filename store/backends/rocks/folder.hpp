#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/log/storage.hpp"
#include "store/log/stored_history.hpp"

namespace waymark::detail {

/// A save's folder: what is where in it. Everything throws `Failure`.
///
/// The log and the second copy carry the number of a generation, and the witness names the one that counts. So a
/// whole history is replaced in one atomic step, by replacing the witness.
class Folder {
public:
    enum class Holds {
        nothing,  ///< No folder, an empty one, or the remains of a creation that never finished.
        save,     ///< In whatever condition.
        other,
    };

    explicit Folder(const Path& path, const Storage& storage = {});

    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] Disk& disk() const { return *storage_.disk; }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] Path witness() const { return root_ / "witness"; }
    [[nodiscard]] Path witness_draft() const { return root_ / "witness.new"; }
    [[nodiscard]] Path log(std::uint32_t generation) const { return root_ / ("log-" + std::to_string(generation)); }
    [[nodiscard]] Path copy(std::uint32_t generation) const { return root_ / ("copy-" + std::to_string(generation)); }
    [[nodiscard]] Path staging() const { return root_ / "staging"; }
    [[nodiscard]] Path set_aside() const { return root_ / "set-aside"; }
    /// Where the files go that a generation replaced.
    [[nodiscard]] Path before(std::uint32_t generation) const {
        return set_aside() / ("before-" + std::to_string(generation));
    }

    [[nodiscard]] Holds holds() const;
    /// Fails with `not_found` unless it holds a save.
    void require_save() const;
    /// Fails with `already_exists` unless it holds nothing.
    void require_room() const;
    /// The one writer's lock, or the failure `in_use`. The folder must exist.
    [[nodiscard]] FolderLock lock() const;
    /// Those with a log or a second copy here, in rising order.
    [[nodiscard]] std::vector<std::uint32_t> generations() const;
    /// Sets the other generations aside, and removes an unfinished one.
    void tidy(std::uint32_t generation) const;

private:
    Storage storage_;
    Path root_;
    Subject subject_;
};

}  // namespace waymark::detail
