#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "events/codec/head.hpp"
#include "projections/state/state.hpp"
#include "store/platform/disk.hpp"

namespace waymark::detail {

/// The longest unbroken history in a heap of damaged files. Records are found by their frames wherever they lie, so
/// one bad byte costs one record. It throws `Failure`.
class Salvage final : public EventSource {
public:
    /// A table, a second copy, or any other file that holds records as they are.
    void search(std::unique_ptr<File> file);
    /// Links what was found from the first event on. `vouched` is the witness's head, if it has one.
    void assemble(const std::optional<Head>& vouched);

    /// These are for use after `assemble`.
    [[nodiscard]] Status scan(Seq after, const BatchVisitor& visit) const override;
    [[nodiscard]] Seq sealed_seq() const { return sealed_; }
    /// The furthest that any record says the history went.
    [[nodiscard]] const Head& furthest() const { return furthest_; }

private:
    struct Find {
        Position before;
        Seq last;
        GameTime start_time;
        const File* file;
        std::uint64_t offset;
        std::size_t size;
        RecordKind kind;

        [[nodiscard]] Chunk read() const { return decode_chunk(file->read(offset, size), kind); }
    };

    void note(const File& file, std::uint64_t offset, std::string_view record);
    void note(const Head& head);
    void add_run(Position end, const State& state);

    std::vector<std::unique_ptr<File>> files_;
    std::vector<Find> chunks_;
    std::vector<Find> runs_;
    std::vector<Find> chain_;
    Seq sealed_ = 0;
    Head furthest_;
    ColumnUnpacker unpacker_;
};

}  // namespace waymark::detail
