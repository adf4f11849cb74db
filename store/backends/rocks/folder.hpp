#pragma once

#include <string>
#include <vector>

#include "store/log/backend.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {

/// A save that is a folder: a RocksDB log, a second copy and a witness.
///
/// The log and the second copy carry the number of a generation, and the witness names the one that counts. So a
/// whole history is replaced in one atomic step, by replacing the witness.
class Folder final : public Backend {
public:
    explicit Folder(const Path& path, const Storage& storage = {}) : Backend(path, anchored(path), storage) {}

    [[nodiscard]] Path witness() const { return root() / "witness"; }
    [[nodiscard]] Path witness_draft() const { return root() / "witness.new"; }
    [[nodiscard]] Path log(std::uint32_t generation) const { return root() / ("log-" + std::to_string(generation)); }
    [[nodiscard]] Path copy(std::uint32_t generation) const { return root() / ("copy-" + std::to_string(generation)); }
    /// While it exists, a generation that does not count is an unfinished replacement, and not another device's.
    [[nodiscard]] Path staging() const { return root() / "staging"; }
    [[nodiscard]] Path set_aside() const override { return root() / "set-aside"; }
    /// Where the files go that a generation replaced.
    [[nodiscard]] Path before(std::uint32_t generation) const {
        return set_aside() / ("before-" + std::to_string(generation));
    }

    [[nodiscard]] Store store() const override { return Store::folder; }

    [[nodiscard]] Holds holds() const override;
    [[nodiscard]] std::shared_ptr<const Records> read() const override;
    [[nodiscard]] Head head() const override;
    [[nodiscard]] std::vector<std::string> check(const Audit& audit) const override;
    [[nodiscard]] Lock lock() const override { return require_lock(try_lock(root())); }
    [[nodiscard]] std::unique_ptr<Writer> open(Lock lock) const override;
    Lock create(const Commits& history) const override;
    Path replace(const Commits& history, Replaced old_files) const override;
    [[nodiscard]] Remains remains() const override;
    void remove() const override;

    /// Those with a log or a second copy here, in rising order.
    [[nodiscard]] std::vector<std::uint32_t> generations() const;
    /// Sets the other generations aside, and removes an unfinished one.
    void tidy(std::uint32_t generation) const;
    /// Moves something of this folder's among the files that a generation replaced.
    void move_aside(const Path& entry, std::uint32_t generation) const;

private:
    [[nodiscard]] const char* obstacle() const override {
        return " is a folder with other things in it. A new save needs an empty one";
    }
};

}  // namespace waymark::detail
