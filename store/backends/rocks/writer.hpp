#pragma once

#include <memory>
#include <optional>

#include "store/backends/rocks/reading.hpp"
#include "store/backends/rocks/second_copy.hpp"
#include "store/backends/rocks/witness.hpp"

namespace waymark::detail {

/// Puts commits into a save folder whose lock the caller holds: the database, then the witness, then the second
/// copy. It touches no file before the first commit. After a `Failure`, the same call may be made again.
class Writer {
public:
    Writer(Folder folder, const CheckedLog& log);

    /// Whether the folder is as a clean close leaves it.
    [[nodiscard]] bool at_rest() const { return at_rest_; }
    /// The end of what is on disk.
    [[nodiscard]] const Head& head() const { return witness_.head; }

    void write(const Commit& commit);
    /// Completes the second copy and marks the save as closed.
    void close();

private:
    /// Whether an interrupted import or repair has left a second history in the folder.
    [[nodiscard]] bool has_leftovers() const;
    void connect();
    void tell_witness();

    Folder folder_;
    Witness witness_;
    bool at_rest_;
    SecondCopy copy_;
    std::unique_ptr<Database> database_;
    std::optional<WitnessWriter> witness_file_;
};

}  // namespace waymark::detail
