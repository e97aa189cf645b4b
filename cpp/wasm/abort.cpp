#include <__verbose_abort>
#include <cstdlib>

/// libc++ lets a program replace this. Its own prints a message that nothing shows, and so brings in all of `printf`.
// NOLINTNEXTLINE(modernize-avoid-variadic-functions): the signature is libc++'s.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { std::abort(); }
