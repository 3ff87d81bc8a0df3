// Only for Catch2 version 2, which is one header.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
