#include <__verbose_abort>
#include <cstdlib>

/// libc++ lets a program replace this. Its own prints a message that nothing shows, and so brings in all of `printf`.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { std::abort(); }
