#ifndef EVENSTEP_TESTS_GUEST_ENGINE_MACROS_HPP
#define EVENSTEP_TESTS_GUEST_ENGINE_MACROS_HPP

// Names that Unreal, Qt, Windows and Apple's headers define. Any use of one fails to compile.
// NOLINTBEGIN(readability-identifier-naming)
#define check(condition) a macro clash
#define ensure(condition) a macro clash
#define require(condition) a macro clash
#define verify(condition) a macro clash
#define PI a macro clash
#define near a macro clash
#define far a macro clash
#define small a macro clash
#define signals a macro clash
#define slots a macro clash
// NOLINTEND(readability-identifier-naming)

#endif
