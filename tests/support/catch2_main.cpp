// Catch2 2.13 is one header, and needs its main() compiled once.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
