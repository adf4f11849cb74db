#pragma once

#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/notices.hpp"

struct waymark_save {
    waymark::detail::c::Notices notices;
    waymark::Save save;
};

namespace waymark::detail::c {

auto& save_of(auto* handle) { return required(handle, "save").save; }

}  // namespace waymark::detail::c
