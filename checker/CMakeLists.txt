find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

# In a file as large as a whole folder GCC stops inlining, and these, through which every table runs, slow down.
set_source_files_properties(language/evaluator.cpp language/natives.cpp language/value.cpp claims/json.cpp claims/table.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Otherwise the JSON lexer makes two calls for each byte, while all other threads wait.
set_source_files_properties(claims/json.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:--param=early-inlining-insns=60>)
referee_library(referee_language language Boost::headers Threads::Threads)
referee_library(referee_logic logic referee_language)
referee_library(referee_claims claims referee_logic nlohmann_json::nlohmann_json)
referee_library(referee_cli cli referee_claims CLI11::CLI11)
target_compile_definitions(referee_cli PRIVATE REFEREE_VERSION="${PROJECT_VERSION}")

add_executable(referee cli/main.cpp)
target_link_libraries(referee PRIVATE referee_cli)
referee_install_program(referee checker)

# The library that is installed: one archive, which needs none of the packages that it was built with.
add_library(referee_api STATIC api/referee.cpp)
foreach(part language logic claims cli)
  target_sources(referee_api PRIVATE $<TARGET_OBJECTS:referee_${part}>)
endforeach()
target_include_directories(referee_api PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(referee_api PRIVATE Threads::Threads)
target_compile_features(referee_api INTERFACE cxx_std_17)
set_target_properties(referee_api PROPERTIES OUTPUT_NAME referee EXPORT_NAME referee)
install(TARGETS referee_api EXPORT RefereeTargets COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES api/referee.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/referee COMPONENT dev)
