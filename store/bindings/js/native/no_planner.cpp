// The page's module has this in place of c/optional_parts.cpp. Searches are the worker's.
#include "store/bindings/c/calls.hpp"

namespace waymark::detail::c {

OptionalParts optional_parts(const OpenOptions& /*options*/) { return {.importer = import_into}; }

}  // namespace waymark::detail::c
