// No parameter or variable of the library hides the globals of the README's example. MSVC warns of that in a
// template even if the global is declared later. Here they come first, so that -Wshadow finds it too.

extern int frames;
extern int stepper;
extern int world;

#include <evenstep/evenstep.hpp>
#include <evenstep/limiter.hpp>
#include <evenstep/testing.hpp>
