# Script: writes OUTPUT, a C++ file that holds the sources under FOLDER as text.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.cpp ${FOLDER}/*.h ${FOLDER}/*.py)
set(entries "")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"agent/environment/runner_sources.h\"
std::vector<jetbench::agent::SourceFile> jetbench::agent::runnerSources() { return {\n${entries}}; }\n")
