#include "store/bindings/c/calls.hpp"

namespace waymark::detail::c {

OptionalParts optional_parts(const OpenOptions& options) { return parts_for(options); }

}  // namespace waymark::detail::c
