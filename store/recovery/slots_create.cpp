#include <waymark/save.hpp>
#include <waymark/slots.hpp>

#include "store/backends/rocks/folder.hpp"

namespace waymark {

// Apart from the rest of `Slots`, which thus needs nothing of a running game.
Status Slots::create(std::string_view name, const Rules& rules) const {
    using namespace detail;
    return guarded([&] {
        const Path folder = or_throw(path(name));
        Folder(folder).require_room();
        or_throw(or_throw(Save::open(folder, rules)).close());
    });
}

}  // namespace waymark
