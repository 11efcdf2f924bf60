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
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

add_library(jetbench_settings INTERFACE)
target_include_directories(jetbench_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(jetbench_settings INTERFACE
    JETBENCH_VERSION="${PROJECT_VERSION}" QT_NO_NARROWING_CONVERSIONS_IN_CONNECT)
target_compile_options(jetbench_settings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
    -Wno-missing-field-initializers # Designated initialisers leave defaults out on purpose.
    # GCC 12 raises these falsely inside std::optional and std::string. clang-tidy covers the same ground.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-array-bounds;-Wno-restrict;-Wno-stringop-overflow;-Wno-stringop-overread>"
    $<$<BOOL:${JETBENCH_WARNINGS_AS_ERRORS}>:-Werror>)

# jetbench_sources(TARGET GROUP...) adds every source in the groups' folders, such as "base+protocol". Each group is
# compiled as one file, so that headers are parsed once. Names in anonymous namespaces must be unique within it.
function(jetbench_sources target)
    foreach(group IN LISTS ARGN)
        string(REPLACE + ";" folders ${group})
        list(GET folders 0 first)
        # Clang's analyzer checks included .cpp files only under this name.
        string(MAKE_C_IDENTIFIER "UnifiedSource_${first}" name)
        foreach(folder IN LISTS folders)
            file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
            set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
            target_sources(${target} PRIVATE ${sources})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${JETBENCH_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
endfunction()

# jetbench_library(NAME FOLDERS ... [USES ...] [OPTIONS ...])
function(jetbench_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES;OPTIONS")
    add_library(${name} STATIC)
    jetbench_sources(${name} ${arg_FOLDERS})
    target_link_libraries(${name} PUBLIC jetbench_settings ${arg_USES})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS})
endfunction()

# jetbench_embed(TARGET NAME FILE...) makes a library that has each file's bytes from jetbench_NAME_begin to
# jetbench_NAME_end. Qt's resources would take half a minute to compile, and the agent has no Qt.
function(jetbench_embed target)
    while(ARGN)
        list(POP_FRONT ARGN name file)
        set(symbol jetbench_${name})
        string(APPEND lines ".global ${symbol}_begin, ${symbol}_end\n${symbol}_begin:\n.incbin \"${file}\"\n${symbol}_end:\n")
        list(APPEND files ${file})
    endwhile()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "asm(R\"(.pushsection .rodata\n@lines@.popsection)\");\n" @ONLY)
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}")
    add_library(${target} STATIC ${source})
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "") # ccache would miss a new file.
endfunction()
