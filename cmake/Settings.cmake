set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

if(JETBENCH_SANITIZERS)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
    add_compile_options(-fsanitize=${JETBENCH_SANITIZERS} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${JETBENCH_SANITIZERS})
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # ccache passes over files that use a precompiled header unless it is allowed this slack.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

add_library(jetbench_settings INTERFACE)
target_include_directories(jetbench_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(jetbench_settings INTERFACE
    JETBENCH_VERSION="${PROJECT_VERSION}" QT_NO_NARROWING_CONVERSIONS_IN_CONNECT)
target_compile_options(jetbench_settings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
    -Wno-missing-field-initializers # Designated initialisers leave defaults out on purpose.
    # GCC 12 raises these falsely inside std::optional and std::string. clang-tidy covers the same ground.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-array-bounds;-Wno-restrict;-Wno-stringop-overflow>"
    $<$<BOOL:${JETBENCH_WARNINGS_AS_ERRORS}>:-Werror>)

# jetbench_library(NAME SOURCES ... [USES ...] [PRECOMPILE ...])
function(jetbench_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRECOMPILE")
    add_library(${name} STATIC ${arg_SOURCES})
    target_link_libraries(${name} PUBLIC jetbench_settings ${arg_USES})
    if(arg_PRECOMPILE)
        target_precompile_headers(${name} PRIVATE ${arg_PRECOMPILE})
    endif()
endfunction()
