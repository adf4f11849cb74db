#pragma once

#include "store/recovery/claimants.hpp"

/// Moving and deleting a whole save, with all that lies beside it. Everything throws `Failure`.
namespace waymark::detail {

/// Whether opening it would give a game that has been begun.
[[nodiscard]] bool is_taken(const Backend& save);

/// A save that nobody else can open for as long as this lasts.
class HeldSave {
public:
    /// Fails with `not_found` or `in_use`.
    explicit HeldSave(const Path& path, const Storage& storage = {});

    [[nodiscard]] const Backend& backend() const { return *save_; }
    /// Fails with `already_exists` rather than replace a save. If it is interrupted, a sound save is whole under one
    /// of the two names.
    void move_to(const Path& path);
    void remove_forever();

private:
    void move_claimants(const Path& root);

    std::unique_ptr<Backend> save_;
    /// Null if it has no files of its own.
    Lock lock_;
    std::vector<Claimant> claimants_;
    std::vector<Lock> claimants_locks_;
};

}  // namespace waymark::detail
